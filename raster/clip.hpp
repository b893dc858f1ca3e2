// Sutherland and Hodgman, "Reentrant polygon clipping", 1974.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "raster/screen.hpp"

namespace assay {

/// How lavapipe came by a piece's corners, which it repeats on every varying.
struct Cuts {
  /// Points 0 to 2 are the triangle's vertices, and each step adds one.
  struct Step {
    std::uint8_t from;
    std::uint8_t to;
    float share;
  };

  /// Two for each plane.
  std::array<Step, 12> steps;
  std::uint8_t step_count = 0;
  std::array<std::uint8_t, 3> corners;

  /// From the values at the triangle's vertices to those at the piece's corners.
  [[nodiscard]] std::array<Vec4f, 3> apply(const std::array<Vec4f, 3>& vertices) const;
};

/// One of the triangles that clipping leaves of another.
struct Piece {
  std::array<ScreenVertex, 3> corners;
  /// At each corner, the weights of the whole triangle's second and third vertex.
  std::array<Vec2f, 3> weights;
  /// The whole triangle's index in its draw.
  std::uint32_t triangle;
  /// For lavapipe alone.
  std::optional<Cuts> cuts{};
  std::array<Vec4f, 3> windows{};
};

/// Six planes leave nine corners at most.
inline constexpr int max_pieces = 7;

/// Appends what lies between the near and far planes and inside the guard band.
void clip_triangle(const RasterDraw& draw, std::uint32_t triangle, const ScreenMapping& mapping,
                   std::vector<Piece>& pieces);

}  // namespace assay
