// Loops over the screen and over vertices, a vector at a time, shared among the workers.
#pragma once

#include <algorithm>

#include "core/image_rows.hpp"
#include "pipeline/stages.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// Some rows of the screen, which one thread works on.
class Band {
 public:
  Band(const StageContext& context, int first_row, int rows)
      : top_(first_row),
        bottom_(std::min(top_ + rows, context.frame.size.height)),
        width_(context.frame.size.width),
        stopwatch_(context.workers.meter()) {}

  [[nodiscard]] int top() const { return top_; }
  /// Not included.
  [[nodiscard]] int bottom() const { return bottom_; }

  /// Calls `visit(x, trace)` for each `lane_count` pixels of a row. The last may run into the row's
  /// padding.
  template <class Visit>
  ASSAY_INLINE void walk_row(Visit visit) {
    for (int left = 0; left < width_; left += tile_side) {
      const int right = std::min(left + tile_side, width_);
      Tracer<Lanes> trace;
      for (int x = left; x < right; x += lane_count) visit(x, trace);
      stopwatch_.charge(Meter::shared, {.texture_reads = trace.reads * lane_count});
      stopwatch_.place(left, top_);
    }
  }

 private:
  int top_;
  int bottom_;
  int width_;
  Stopwatch stopwatch_;
};

template <class Visit>
void for_each_band(const StageContext& context, Visit visit) {
  // A filter decodes two more rows for each band, but each thread needs many to finish together.
  const int height = context.frame.size.height;
  const auto rows = static_cast<int>(std::bit_floor<unsigned>(
      std::clamp(height / (16 * context.workers.threads()), 8, tile_side)));
  const int count = (height + rows - 1) / rows;
  context.workers.for_each("rows", count, [&](std::size_t index) ASSAY_FLATTEN {
    Band band(context, static_cast<int>(index) * rows, rows);
    visit(band);
  });
}

/// Calls `visit(x, y, trace)` for each span of `lane_count` pixels.
template <class Visit>
void for_each_span(const StageContext& context, Visit visit) {
  for_each_band(context, [&](Band& band) {
    for (int y = band.top(); y < band.bottom(); ++y) {
      band.walk_row([&](int x, Tracer<Lanes>& trace) { visit(x, y, trace); });
    }
  });
}

/// Between two images of the frame's size and of one format.
inline void copy_image(const StageContext& context, const Image& from, Image& to) {
  for_each_band(context, [&](const Band& band) {
    std::copy_n(from.texel(0, band.top()), from.pitch() * (band.bottom() - band.top()),
                to.texel(0, band.top()));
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
  context.workers.for_each("vertices", jobs.size(), [&](std::size_t job) ASSAY_FLATTEN {
    Stopwatch stopwatch(context.workers.meter());
    const auto [draw, begin] = jobs[job];
    const std::size_t end = std::min(begin + batch, count(draw));
    for (std::size_t first = begin; first < end; first += lane_count) visit(draw, first);
    stopwatch.charge(draw);
  });
}

inline void store_points(std::span<Vec4f> points, std::size_t first, const Vec3<Lanes>& p) {
  store_vectors(points, first, {p.x, p.y, p.z, 0.0F});
}

}  // namespace ASSAY_ISA
}  // namespace assay
