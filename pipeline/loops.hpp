// Loops over the screen and over vertices, a vector at a time, shared among the workers.
#pragma once

#include <algorithm>

#include "core/image_rows.hpp"
#include "pipeline/stages.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// Calls `visit(x, y)` for `lane_count` pixels of a row. The last may run into the row's padding.
template <class Visit>
void for_each_span(const StageContext& context, Visit visit) {
  constexpr int band = 8;
  const Size size = context.frame.size;
  context.workers.for_each((size.height + band - 1) / band, [&](std::size_t index) {
    const int top = static_cast<int>(index) * band;
    for (int y = top; y < std::min(top + band, size.height); ++y) {
      for (int x = 0; x < size.width; x += lane_count) visit(x, y);
    }
  });
}

/// The centres of a span's pixels, from 0 to 1 across the screen.
inline Vec2<Lanes> span_uv(int x, int y, Size size) {
  return {(to_float(lane_indices() + x) + 0.5F) / to_float(size.width),
          (to_float(y) + 0.5F) / to_float(size.height)};
}

/// Calls `visit(draw, first)` for `lane_count` vertices, of the `counts[draw]` that each draw has.
template <class Visit>
void for_each_vertex(const Workers& workers, std::span<const std::size_t> counts, Visit visit) {
  constexpr std::size_t batch = 4096;
  std::vector<std::pair<std::size_t, std::size_t>> jobs;
  for (std::size_t draw = 0; draw < counts.size(); ++draw) {
    for (std::size_t first = 0; first < counts[draw]; first += batch) jobs.emplace_back(draw, first);
  }
  workers.for_each(jobs.size(), [&](std::size_t job) {
    const auto [draw, begin] = jobs[job];
    const std::size_t end = std::min(begin + batch, counts[draw]);
    for (std::size_t first = begin; first < end; first += lane_count) visit(draw, first);
  });
}

inline void store_points(std::span<Vec4f> points, std::size_t first, const Vec3<Lanes>& p) {
  store_vectors(points, first, {p.x, p.y, p.z, 0.0F});
}

}  // namespace ASSAY_ISA
}  // namespace assay
