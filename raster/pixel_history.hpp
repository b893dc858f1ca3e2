// What became of each triangle of a pass at one pixel.
#pragma once

#include <map>
#include <vector>

#include "core/workers.hpp"
#include "raster/program.hpp"

namespace assay {

/// In the order that they can befall a fragment.
enum class Fate { clipped, culled, discarded, stencil_test, depth_test, passed };

struct DepthStencil {
  /// A code, as `depth_code` gives it.
  Int depth;
  Int stencil;
};

struct Touch {
  Fate fate;
  /// Only the pixel's lane is live. Its offset is in a tile that covers the history's `area`.
  Fragments fragments;
  /// The code that it came with. If it was clipped, the bits of its depth as a float.
  Int depth;
  DepthStencil before, after;
};

struct PixelHistory {
  Viewport area;
  /// The pixel's place in its quad.
  int lane;
  /// In submission order.
  std::vector<Touch> touches;
  /// By draw: the triangles, wherever they would have been, with a corner that is not finite.
  std::map<std::size_t, std::size_t> dropped;
};

/// Runs the rasterizer's own coverage on each triangle near the pixel. It asks the program which
/// fragments survive, but shades none and changes no image.
PixelHistory pixel_history(const Pass& pass, const Program& program, Vec2<int> pixel,
                           const Workers& workers);

}  // namespace assay
