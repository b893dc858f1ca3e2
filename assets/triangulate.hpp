#pragma once

#include <span>
#include <vector>

#include "core/mesh.hpp"

namespace assay {

/// Twice the area, along the normal. It holds for concave polygons too.
Vec3d polygon_area(std::span<const Vec3d> corners);

/// Always two fewer triangles than corners, wound as the polygon is. A convex one becomes a fan
/// from its first corner. Holes that are joined to the outline by a doubled edge stay open.
std::vector<Triangle> triangulate(std::span<const Vec3d> corners);

}  // namespace assay
