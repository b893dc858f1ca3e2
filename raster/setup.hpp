// What a walk across a tile needs to know of a triangle, worked out for a lane of them at a time.
#pragma once

#include "raster/bins.hpp"
#include "raster/depth_stencil.hpp"
#include "raster/edges.hpp"

namespace assay {
inline namespace ASSAY_ISA {

struct Setup {
  struct EdgeSetup {
    /// The low 32 bits of the value at the tile's first pixel, and of its change for each pixel.
    PerLane<Int> origin, right, down;
    /// A pixel is inside where the value is above this.
    PerLane<float> least;
    /// Depth is `base` plus each edge's value times this.
    PerLane<float> depth_gain;
  };

  std::array<EdgeSetup, 3> edges;
  PerLane<float> base;
  /// In the tile.
  PixelBox<PerLane<Int>> box;
  /// A bit for each lane. A large triangle is worth narrowing down to less than its box.
  unsigned large;
  unsigned front;

  [[nodiscard]] PixelBox<Int> box_of(int lane) const {
    return {box.left[lane], box.top[lane], box.right[lane], box.bottom[lane]};
  }
};

ASSAY_INLINE Setup set_up(const Corners& corners, const Pass& pass, const DrawState& state,
                          const Viewport& tile) {
  const Lanes area = corners.area();
  const std::array<Edge, 3> edges = corners.inward_edges(area);
  // From the least depth, every term is positive, so none cancels another.
  Lanes base = min(min(corners.z[0], corners.z[1]), corners.z[2]);

  Setup setup;
  Vec2<Lanes> slope{0.0F, 0.0F};
  for (int i = 0; i < 3; ++i) {
    const Edge& edge = edges[i];
    const Lanes gain = (corners.z[i] - base) / abs(area);
    setup.edges[i] = {spill(edge.low_bits(pixel_centre(tile.x), pixel_centre(tile.y))),
                      spill(-edge.dy << position_bits), spill(edge.dx << position_bits),
                      spill(select(edge.inclusive(), Lanes(-1.0F), Lanes(0.0F))), spill(gain)};
    slope = {slope.x + to_float(edge.dy) * gain, slope.y + to_float(edge.dx) * gain};
  }
  if (state.depth_bias.constant != 0 || state.depth_bias.slope != 0) {
    const Lanes steepest = max(abs(slope.x), abs(slope.y)) * to_float(pixel_units);
    const Lanes unit = bias_unit(max(max(corners.z[0], corners.z[1]), corners.z[2]), pass);
    base = base + (steepest * state.depth_bias.slope + unit * state.depth_bias.constant);
  }
  setup.base = spill(base);

  const PixelBox<Ints> bounds = corners.bounds();
  const PixelBox<Ints> box = crop(bounds, tile);
  setup.box = {spill(box.left), spill(box.top), spill(box.right), spill(box.bottom)};
  setup.large =
      mask_bits(bounds_are_wide(bounds) | ((box.right - box.left) * (box.bottom - box.top) > 400));
  setup.front = mask_bits(is_front(area, state.front_face));
  return setup;
}

}  // namespace ASSAY_ISA
}  // namespace assay
