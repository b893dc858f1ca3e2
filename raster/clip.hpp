// Sutherland and Hodgman, "Reentrant polygon clipping", 1974.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "raster/screen.hpp"

namespace assay {

/// One of the triangles that clipping leaves of another.
struct Piece {
  std::array<ScreenVertex, 3> corners;
  /// At each corner, the weights of the whole triangle's second and third vertex.
  std::array<Vec2f, 3> weights;
  /// The whole triangle's index in its draw.
  std::uint32_t triangle;
};

/// Six planes leave nine corners at most.
inline constexpr int max_pieces = 7;

/// Appends what lies between the near and far planes and inside the guard band.
void clip_triangle(const RasterDraw& draw, std::uint32_t triangle, const ScreenMapping& mapping,
                   std::vector<Piece>& pieces);

}  // namespace assay
