// Loops over the screen and over vertices, a vector at a time, shared among the workers.
#pragma once

#include <algorithm>

#include "core/image_rows.hpp"
#include "pipeline/stages.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// Calls `visit(top, bottom)` for bands of rows. `bottom` is not included.
template <class Visit>
void for_each_band(const StageContext& context, Visit visit) {
  constexpr int rows = 16;
  const int height = context.frame.size.height;
  context.workers.for_each((height + rows - 1) / rows, [&](std::size_t band) {
    const int top = static_cast<int>(band) * rows;
    visit(top, std::min(top + rows, height));
  });
}

/// Calls `visit(x, y)` for `lane_count` pixels of a row. The last may run into the row's padding.
template <class Visit>
void for_each_span(const StageContext& context, Visit visit) {
  const int width = context.frame.size.width;
  for_each_band(context, [&](int top, int bottom) {
    for (int y = top; y < bottom; ++y) {
      for (int x = 0; x < width; x += lane_count) visit(x, y);
    }
  });
}

/// Between two images of the frame's size and of one format.
inline void copy_image(const StageContext& context, const Image& from, Image& to) {
  for_each_band(context, [&](int top, int bottom) {
    std::copy_n(from.texel(0, top), from.pitch() * (bottom - top), to.texel(0, top));
  });
}

/// The centres of a span's pixels, from 0 to 1 across the screen.
template <Number T>
Vec2<T> span_uv(int x, int y, Size size) {
  return {T(to_float(lane_indices() + x) + 0.5F) / to_float(size.width),
          T(to_float(y) + 0.5F) / to_float(size.height)};
}

/// From the camera to what lies at this place and depth on the screen.
template <Number T>
Vec3<T> unproject(const Camera& camera, const Vec2<T>& uv, const T& depth) {
  const Vec4<T> point = transform_point(camera.clip_to_relative,
                                        Vec3<T>{uv.x * 2.0F - 1.0F, uv.y * 2.0F - 1.0F, depth});
  return point.xyz() * select(point.w == 0.0F, T(0.0F), 1.0F / point.w);
}

/// Calls `visit(draw, first)` for `lane_count` vertices of each of these draws.
template <class Visit>
void for_each_vertex(const StageContext& context, std::span<const std::size_t> draws, Visit visit) {
  constexpr std::size_t batch = 4096;
  const auto count = [&](std::size_t draw) { return context.memory.vertices[draw].world.size(); };
  std::vector<std::pair<std::size_t, std::size_t>> jobs;
  for (const std::size_t draw : draws) {
    for (std::size_t first = 0; first < count(draw); first += batch) jobs.emplace_back(draw, first);
  }
  context.workers.for_each(jobs.size(), [&](std::size_t job) {
    const auto [draw, begin] = jobs[job];
    const std::size_t end = std::min(begin + batch, count(draw));
    for (std::size_t first = begin; first < end; first += lane_count) visit(draw, first);
  });
}

inline void store_points(std::span<Vec4f> points, std::size_t first, const Vec3<Lanes>& p) {
  store_vectors(points, first, {p.x, p.y, p.z, 0.0F});
}

}  // namespace ASSAY_ISA
}  // namespace assay
