#include "raster/clip.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace assay {
namespace {

/// x, y, z, w, and the weights of the second and third vertex.
using Corner = std::array<double, 6>;

struct Polygon {
  std::array<Corner, max_pieces + 2> corners;
  std::size_t size = 0;

  /// Only a degenerate polygon, which rounding has bent, can have more corners than fit.
  void add(const Corner& corner) {
    if (size < corners.size()) corners[size++] = corner;
  }
};

double distance(const Vec4<double>& plane, const Corner& c) {
  return plane.x * c[0] + plane.y * c[1] + plane.z * c[2] + plane.w * c[3];
}

/// Always measured from the inside, so that two triangles cut their shared edge at one point.
Corner crossing(const Vec4<double>& plane, const Corner& inside, const Corner& outside) {
  const double depth = distance(plane, inside);
  const double share = depth / (depth - distance(plane, outside));
  Corner corner;
  std::transform(inside.begin(), inside.end(), outside.begin(), corner.begin(),
                 [&](double from, double to) { return lerp(from, to, share); });
  return corner;
}

Polygon cut(const Polygon& polygon, const Vec4<double>& plane) {
  Polygon kept;
  for (std::size_t i = 0; i < polygon.size; ++i) {
    const Corner& from = polygon.corners[i];
    const Corner& to = polygon.corners[(i + 1) % polygon.size];
    const bool from_inside = distance(plane, from) >= 0;
    if (from_inside) kept.add(from);
    if (from_inside != (distance(plane, to) >= 0)) {
      kept.add(from_inside ? crossing(plane, from, to) : crossing(plane, to, from));
    }
  }
  return kept;
}

}  // namespace

void clip_triangle(const RasterDraw& draw, std::uint32_t triangle, const ScreenMapping& mapping,
                   std::vector<Piece>& pieces) {
  Polygon polygon;
  for (const std::uint32_t index : draw.triangles[triangle]) {
    const Vec4f& p = draw.positions[index];
    Corner corner{0, 0, 0, 0, polygon.size == 1 ? 1.0 : 0.0, polygon.size == 2 ? 1.0 : 0.0};
    std::ranges::copy(std::array{p.x, p.y, p.z, p.w}, corner.begin());
    if (!std::ranges::all_of(corner, [](double x) { return std::isfinite(x); })) return;
    polygon.add(corner);
  }

  const auto band = static_cast<double>(mapping.guard_band());
  const std::array<Vec4<double>, 6> planes{{{0, 0, 1, 0},
                                            {0, 0, -1, 1},
                                            {1, 0, 0, band},
                                            {-1, 0, 0, band},
                                            {0, 1, 0, band},
                                            {0, -1, 0, band}}};
  for (const Vec4<double>& plane : planes) polygon = cut(polygon, plane);

  std::array<ScreenVertex, max_pieces + 2> corners{};
  std::array<Vec2f, max_pieces + 2> weights{};
  for (std::size_t i = 0; i < polygon.size; ++i) {
    const auto at = [&](int part) { return static_cast<float>(polygon.corners[i][part]); };
    // A triangle through the eye is seen edge on.
    if (at(3) < std::numeric_limits<float>::min()) return;
    corners[i] = std::bit_cast<ScreenVertex>(mapping.project(Vec4f{at(0), at(1), at(2), at(3)}));
    weights[i] = {at(4), at(5)};
  }
  for (std::size_t i = 2; i < polygon.size; ++i) {
    pieces.push_back({{corners[0], corners[i - 1], corners[i]},
                      {weights[0], weights[i - 1], weights[i]},
                      triangle});
  }
}

}  // namespace assay
