// Ear clipping. After Meisters, "Polygons have ears", 1975.

#include "assets/triangulate.hpp"

#include <algorithm>
#include <numeric>

namespace assay {
namespace {

/// Positive if the three points turn as the polygon does.
double turn(const Vec3d& a, const Vec3d& b, const Vec3d& c, const Vec3d& normal) {
  return dot(cross(b - a, c - a), normal);
}

bool is_ear(std::span<const Vec3d> corners, std::span<const std::uint32_t> left,
            const Triangle& ear, const Vec3d& normal) {
  const Vec3d& a = corners[ear[0]];
  const Vec3d& b = corners[ear[1]];
  const Vec3d& c = corners[ear[2]];
  return turn(a, b, c, normal) > 0 && std::ranges::none_of(left, [&](std::uint32_t index) {
           const Vec3d& p = corners[index];
           // By position, as a doubled edge repeats two corners.
           const bool own = length(p - a) == 0 || length(p - b) == 0 || length(p - c) == 0;
           return !own && turn(a, b, p, normal) >= 0 && turn(b, c, p, normal) >= 0 &&
                  turn(c, a, p, normal) >= 0;
         });
}

}  // namespace

Vec3d polygon_area(std::span<const Vec3d> corners) {
  Vec3d sum{0, 0, 0};
  // From a corner, and not from the origin, which may be far away.
  for (std::size_t i = 2; i < corners.size(); ++i) {
    sum = sum + cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  }
  return sum;
}

std::vector<Triangle> triangulate(std::span<const Vec3d> corners) {
  const Vec3d normal = polygon_area(corners);
  std::vector<std::uint32_t> left(corners.size());
  std::iota(left.begin(), left.end(), 0);
  const auto ear_at = [&](std::size_t i) {
    return Triangle{left[i - 1], left[i % left.size()], left[(i + 1) % left.size()]};
  };
  std::vector<Triangle> triangles;
  while (left.size() > 3) {
    std::size_t tip = 1;
    while (tip <= left.size() && !is_ear(corners, left, ear_at(tip), normal)) ++tip;
    // Only a polygon with no area, or one that crosses itself, has no ear.
    if (tip > left.size()) tip = 1;
    triangles.push_back(ear_at(tip));
    left.erase(left.begin() + static_cast<std::ptrdiff_t>(tip % left.size()));
  }
  triangles.push_back(ear_at(1));
  return triangles;
}

}  // namespace assay
