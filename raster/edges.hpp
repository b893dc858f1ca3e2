// Edge functions on snapped vertices, for a triangle in each lane. After Pineda, "A parallel
// algorithm for polygon rasterization", 1988.
#pragma once

#include "core/lanes.hpp"
#include "raster/screen.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// A whole number from its low 32 bits and an estimate within 2^31 of it. The sign is exact, the
/// value is within one ulp, and neither depends on the estimate's error.
ASSAY_INLINE Lanes join_estimate(const Ints& low_bits, const Lanes& estimate) {
  const Lanes low = to_float(low_bits);
  // Floats near this are 2^32 apart, so adding it rounds to the high word.
  constexpr float coarse = 0x1.8p55F;
  return estimate - low + coarse - coarse + low;
}

ASSAY_INLINE Ints pixel_centre(const Ints& pixel) {
  return (pixel << position_bits) + pixel_units / 2;
}

struct Edge {
  Ints x, y;
  Ints dx, dy;

  [[nodiscard]] Ints low_bits(const Ints& px, const Ints& py) const {
    return dx * (py - y) - dy * (px - x);
  }

  /// Twice the area between the edge and a point, positive to the right of its direction on the
  /// screen. With spans up to 2^26, the estimate's eight roundings add up to 2^30 at most.
  [[nodiscard]] ASSAY_INLINE Lanes value(const Ints& px, const Ints& py) const {
    return join_estimate(low_bits(px, py),
                         to_float(dx) * to_float(py - y) - to_float(dy) * to_float(px - x));
  }

  [[nodiscard]] Edge reversed(const Mask& where) const {
    return {x, y, select(where, -dx, dx), select(where, -dy, dy)};
  }

  /// The top-left rule: whether pixel centres on the edge itself are inside.
  [[nodiscard]] Mask inclusive() const { return (dy < 0) | ((dy == 0) & (dx > 0)); }
};

/// Pixels, both ends included.
template <class I>
struct PixelBox {
  I left, top, right, bottom;
};

struct Corners {
  std::array<Ints, 3> x, y;
  std::array<Lanes, 3> z, inverse_w;

  /// `load(corner)` gives the four words of that `ScreenVertex`.
  template <class Load>
  ASSAY_INLINE static Corners from(Load load) {
    const std::array<Ints, 4> a = load(0);
    const std::array<Ints, 4> b = load(1);
    const std::array<Ints, 4> c = load(2);
    return {{a[0], b[0], c[0]},
            {a[1], b[1], c[1]},
            {from_bits(a[2]), from_bits(b[2]), from_bits(c[2])},
            {from_bits(a[3]), from_bits(b[3]), from_bits(c[3])}};
  }

  /// The same triangle in every lane.
  static Corners of(const std::array<const ScreenVertex*, 3>& corners) {
    return from([&](int i) { return spread(load_quads([&](int) { return corners[i]; })); });
  }

  /// Edge i is opposite corner i, so its value is that corner's weight.
  [[nodiscard]] ASSAY_INLINE std::array<Edge, 3> edges() const {
    const auto edge = [&](int a, int b) { return Edge{x[a], y[a], x[b] - x[a], y[b] - y[a]}; };
    return {edge(1, 2), edge(2, 0), edge(0, 1)};
  }

  /// Doubled, and positive for corners that go clockwise on the screen.
  [[nodiscard]] ASSAY_INLINE Lanes area() const { return edges()[0].value(x[0], y[0]); }

  /// Edges whose values are positive inside.
  [[nodiscard]] ASSAY_INLINE std::array<Edge, 3> inward_edges(const Lanes& signed_area) const {
    const Mask flip = signed_area < 0.0F;
    const std::array<Edge, 3> all = edges();
    return {all[0].reversed(flip), all[1].reversed(flip), all[2].reversed(flip)};
  }

  /// The pixels whose centres lie between the corners. There may be none.
  [[nodiscard]] ASSAY_INLINE PixelBox<Ints> bounds() const {
    const auto first = [](const std::array<Ints, 3>& v) {
      return (min(min(v[0], v[1]), v[2]) + (pixel_units / 2 - 1)) >> position_bits;
    };
    const auto last = [](const std::array<Ints, 3>& v) {
      return (max(max(v[0], v[1]), v[2]) - pixel_units / 2) >> position_bits;
    };
    return {first(x), first(y), last(x), last(y)};
  }
};

/// Otherwise a triangle's edge values fit 32 bits, as far as a vector of quads can reach past its
/// bounds: 2 * (118 * 256) * (128 * 256) < 2^31.
ASSAY_INLINE Mask bounds_are_wide(const PixelBox<Ints>& bounds) {
  return max(bounds.right - bounds.left, bounds.bottom - bounds.top) > 115;
}

/// The part of `box` inside an area, counted from that area's top left.
ASSAY_INLINE PixelBox<Ints> crop(const PixelBox<Ints>& box, const Viewport& area) {
  return {max(box.left - area.x, Ints(0)), max(box.top - area.y, Ints(0)),
          min(box.right - area.x, Ints(area.size.width - 1)),
          min(box.bottom - area.y, Ints(area.size.height - 1))};
}

inline Mask is_front(const Lanes& area, FrontFace front_face) {
  return front_face == FrontFace::clockwise ? area > 0.0F : area < 0.0F;
}

/// False where a square of pixels lies wholly outside one of the inward edges.
inline Mask may_touch(const std::array<Edge, 3>& edges, const Ints& left, const Ints& top,
                      int side) {
  const auto reaches = [&](const Edge& edge) {
    return edge.value(pixel_centre(select(edge.dy < 0, left + (side - 1), left)),
                      pixel_centre(select(edge.dx > 0, top + (side - 1), top))) >= 0.0F;
  };
  return reaches(edges[0]) & reaches(edges[1]) & reaches(edges[2]);
}

}  // namespace ASSAY_ISA
}  // namespace assay
