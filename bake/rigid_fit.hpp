// The turn, scale and move that best take some points to others. After Umeyama, "Least-squares
// estimation of transformation parameters between two point patterns", 1991.
#pragma once

#include <span>

#include "core/matrix.hpp"

namespace assay {

struct RigidFit {
  Quaternion rotation;
  double scale;
  Matrix matrix;
};

Vec3d centroid(std::span<const Vec3d> points);

RigidFit fit_rigid(std::span<const Vec3d> from, std::span<const Vec3d> to, bool may_turn);

}  // namespace assay
