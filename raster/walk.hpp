// Two ways across the pixels that a triangle may cover in a tile. Each calls `visit(x, y, values)`
// for vectors of quads, with the three edges' values there.
#pragma once

#include "raster/setup.hpp"
#include "raster/tile.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// The low 32 bits of one triangle's edge values, and their change for each pixel.
struct EdgeSteps {
  Vec3<Ints> origin, right, down;

  ASSAY_INLINE EdgeSteps(const Setup& setup, int lane) {
    const auto& [a, b, c] = setup.edges;
    origin = {a.origin[lane], b.origin[lane], c.origin[lane]};
    right = {a.right[lane], b.right[lane], c.right[lane]};
    down = {a.down[lane], b.down[lane], c.down[lane]};
  }

  /// For the vector of quads that starts at this pixel of the tile.
  [[nodiscard]] ASSAY_INLINE Vec3<Ints> at(int x, int y) const {
    const Ints columns = lane_columns() + x;
    const Ints rows = lane_rows() + y;
    return origin + right * Vec3<Ints>{columns, columns, columns} +
           down * Vec3<Ints>{rows, rows, rows};
  }

  [[nodiscard]] Vec3<Ints> vector_right() const {
    return each(right,
                [](const Ints& step) { return step << std::countr_zero(0U + vector_width); });
  }
  [[nodiscard]] Vec3<Ints> vector_down() const { return down + down; }
};

ASSAY_INLINE Vec3<Lanes> to_floats(const Vec3<Ints>& low) {
  return {to_float(low.x), to_float(low.y), to_float(low.z)};
}

/// All of a box, for a triangle that is not `Setup::large`.
template <class Visit>
ASSAY_INLINE void walk_box(const EdgeSteps& steps, const PixelBox<Int> box, Visit visit) {
  const int left = box.left & -vector_width;
  const int top = box.top & -2;
  const Vec3<Ints> right = steps.vector_right();
  const Vec3<Ints> down = steps.vector_down();
  Vec3<Ints> row = steps.at(left, top);
  for (int y = top; y <= box.bottom; y += 2, row = row + down) {
    Vec3<Ints> low = row;
    for (int x = left; x <= box.right; x += vector_width, low = low + right) {
      visit(x, y, to_floats(low));
    }
  }
}

/// The columns that a triangle may cover in each strip of a tile's rows.
class Strips {
 public:
  static constexpr int rows = 4;

  /// The triangle is the same in every lane.
  ASSAY_INLINE Strips(const Corners& corners, const PixelBox<Int>& box, const Viewport& tile)
      : first_(box.top / rows), last_(box.bottom / rows) {
    const Lanes area = corners.area();
    const std::array<Edge, 3> edges = corners.inward_edges(area);
    // A walk overshoots an edge by less than a strip's height and a vector's width. The three
    // values add up to the area, so that bounds each from above too.
    Lanes greatest = abs(area);
    for (const Edge& edge : edges) {
      greatest = greatest + (abs(to_float(edge.dx)) * to_float(rows * pixel_units) +
                             abs(to_float(edge.dy)) * to_float((vector_width + 1) * pixel_units));
    }
    wide_ = any(greatest > 0x1.fp30F);
    for (int strip = first_ & -lane_count; strip <= last_; strip += lane_count) {
      bound(edges, box, tile, strip);
    }
    if (!wide_) return;
    const Ints x = pixel_centre(lane_columns() + tile.x);
    const Ints y = pixel_centre(lane_rows() + tile.y);
    const auto& [a, b, c] = edges;
    origin_ = {a.value(x, y), b.value(x, y), c.value(x, y)};
    right_ = to_floats({a.dy, b.dy, c.dy}) * Lanes(to_float(-pixel_units));
    down_ = to_floats({a.dx, b.dx, c.dx}) * Lanes(to_float(pixel_units));
  }

  template <class Visit>
  ASSAY_INLINE void walk(const EdgeSteps& steps, Visit visit) const {
    wide_ ? walk<true>(steps, visit) : walk<false>(steps, visit);
  }

 private:
  ASSAY_INLINE void bound(const std::array<Edge, 3>& edges, const PixelBox<Int>& box,
                          const Viewport& tile, int strip) {
    const Ints top = (lane_indices() + strip) * rows + tile.y;
    Lanes left = to_float(box.left);
    Lanes right = to_float(box.right);
    for (const Edge& edge : edges) {
      const Lanes best = edge.value(pixel_centre(tile.x),
                                    pixel_centre(select(edge.dx > 0, top + (rows - 1), top)));
      // Within the tile, its error is far below the margin.
      const Lanes crossing = best / (to_float(edge.dy) * to_float(pixel_units));
      constexpr float margin = 0x1p-8F;
      left = select(edge.dy < 0, max(crossing - margin, left), left);
      right = select(edge.dy > 0, min(crossing + margin, right), right);
      right = select((edge.dy == 0) & (best < 0.0F), Lanes(-1.0F), right);
    }
    const Ints from = -to_int(floor(-min(left, Lanes(to_float(tile_side)))));
    const Ints to = to_int(floor(max(right, Lanes(-1.0F))));
    store_words(&lefts_[strip], from & -vector_width);
    store_words(&rights_[strip], select(from > to, Ints(-1), to));
  }

  template <bool Wide, class Visit>
  ASSAY_INLINE void walk(const EdgeSteps& steps, Visit visit) const {
    const Vec3<Ints> right = steps.vector_right();
    const Vec3<Ints> down = steps.vector_down();
    const auto values = [&](const Vec3<Ints>& low, const Vec3<Lanes>& estimate) {
      if constexpr (!Wide) return to_floats(low);
      return Vec3<Lanes>{join_estimate(low.x, estimate.x), join_estimate(low.y, estimate.y),
                         join_estimate(low.z, estimate.z)};
    };
    for (int strip = first_, last = last_; strip <= last; ++strip) {
      const int y = strip * rows;
      const int end = rights_[strip];
      int x = lefts_[strip];
      for (Vec3<Ints> low = steps.at(x, y); x <= end; x += vector_width, low = low + right) {
        Vec3<Lanes> upper{};
        Vec3<Lanes> lower{};
        if constexpr (Wide) {
          upper = origin_ + (down_ * Lanes(to_float(y)) + right_ * Lanes(to_float(x)));
          lower = upper + down_ * Lanes(2.0F);
        }
        visit(x, y, values(low, upper));
        visit(x, y + 2, values(low + down, lower));
      }
    }
  }

  int first_;
  int last_;
  /// Whether the values may not fit 32 bits.
  bool wide_;
  std::array<Int, tile_side / rows> lefts_;
  std::array<Int, tile_side / rows> rights_;
  /// If so, what estimates them. With that of `origin_`, the errors add up to 5 * 2^28 at most.
  Vec3<Lanes> origin_{};
  Vec3<Lanes> right_{};
  Vec3<Lanes> down_{};
};

}  // namespace ASSAY_ISA
}  // namespace assay
