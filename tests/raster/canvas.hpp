// Runs the rasterizer with a program that only writes down what it is given.
#pragma once

#include <vector>

#include "core/isa.hpp"
#include "core/workers.hpp"
#include "raster/pass.hpp"

namespace assay {
struct PixelHistory;
}

namespace assay::test {

struct TestDraw {
  std::vector<Vec4f> positions;
  std::vector<Vec4f> varyings;
  std::vector<Triangle> triangles;
  DrawState state;
  Shading shading = Shading::last;
  /// Drops the fragments for which `x + y + triangle` is a multiple of 4.
  bool discards = false;

  void add(const std::array<Vec4f, 3>& corners) {
    const auto first = static_cast<std::uint32_t>(positions.size());
    positions.insert(positions.end(), corners.begin(), corners.end());
    varyings.insert(varyings.end(), corners.begin(), corners.end());
    triangles.push_back({first, first + 1, first + 2});
  }
};

struct Canvas {
  explicit Canvas(Size size, Format depth_format = Format::d32)
      : depth(depth_format, size),
        stencil(Format::s8, size),
        id(Format::rgba8, size),
        varying(Format::rg32ui, size),
        slope(Format::rg32ui, size) {}

  Image depth, stencil;
  /// `fragment_id`. A draw that shades in order adds it to 31 times what was there.
  Image id;
  /// Two floats each: the varying's x and y, and ddx and ddy of its x.
  Image varying, slope;
};

constexpr Int fragment_id(std::size_t draw, Int triangle) {
  return static_cast<Int>(draw << 16) + triangle + 1;
}

template <Isa Which>
void draw_on(Canvas& canvas, std::span<const TestDraw> draws, const Profile& profile,
             const Workers& workers);

/// Clears depth to 1 and all else to 0, and draws.
void draw_on(Canvas& canvas, std::span<const TestDraw> draws, Isa isa,
             const Profile& profile = neutral_profile);

template <Isa Which>
void redraw_on(Canvas& canvas, std::span<const TestDraw> draws);

/// Draws for depth alone, and then again where the depth is equal.
void redraw_on(Canvas& canvas, std::span<const TestDraw> draws, Isa isa);

/// Of the pass that `draw_on` draws.
PixelHistory history_on(Canvas& canvas, std::span<const TestDraw> draws, Vec2<int> pixel);

inline DrawState equal_depth(const DrawState& state) {
  return {state.cull, state.front_face, Compare::equal, false, {}, {}, {}};
}

/// Counts the triangles over each pixel in the stencil.
inline DrawState counting() {
  DrawState state;
  state.front_stencil = state.back_stencil = {.depth_fail = StencilOp::increment_wrap,
                                              .pass = StencilOp::increment_wrap};
  return state;
}

}  // namespace assay::test
