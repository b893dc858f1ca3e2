// Rotations in double precision, without the C library.
#pragma once

#include "core/matrix.hpp"

namespace assay {

Matrix translation_matrix(const Vec3d& offset);
Vec3d origin_of(const Matrix& m);

/// `axis` has length 1.
Matrix rotation_about(const Vec3d& axis, double degrees);

/// The least rotation that takes one direction to the other. None if either is zero.
Matrix rotation_between(const Vec3d& from, const Vec3d& to);

struct Decomposed {
  Quaternion rotation;
  Vec3d scale;
};

/// The inverse of `compose`, but for shear, which is lost.
Decomposed decompose(const Matrix& m);

}  // namespace assay
