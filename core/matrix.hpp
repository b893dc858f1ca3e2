// Transforms in double precision, for composing scenes and cameras before they round to float.
#pragma once

#include <array>

#include "core/vec.hpp"

namespace assay {

/// A rotation as x, y, z, w.
using Quaternion = Vec4<double>;

/// Applied to column vectors. The identity by default.
struct Matrix {
  std::array<std::array<double, 4>, 4> rows{
      {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
};

Matrix operator*(const Matrix& a, const Matrix& b);

/// Not finite if `m` is singular.
Matrix inverse(const Matrix& m);

/// Of the upper 3x3 part: negative for a mirroring.
double determinant(const Matrix& m);

/// What carries normals as `m` carries points, up to a positive scale. `m` may be singular.
Matrix normal_matrix(const Matrix& m);

/// Scales, then rotates, then translates.
Matrix compose(const Vec3d& translation, const Quaternion& rotation, const Vec3d& scale);

/// Turns about x, then y, then z, by angles in degrees. Right angles are exact.
Matrix euler_rotation(const Vec3d& degrees);

/// Looks down -z from `eye`, with y towards `up`.
Matrix look_at(const Vec3d& eye, const Vec3d& target, const Vec3d& up);

Vec3d transform_point(const Matrix& m, const Vec3d& point);
Vec3d transform_direction(const Matrix& m, const Vec3d& direction);

Matrix to_doubles(const Mat4f& m);
Mat4f to_floats(const Matrix& m);
bool is_finite(const Mat4f& m);

/// The sine and cosine of an angle in degrees, to double precision and without the C library.
Vec2<double> sin_cos_degrees(double degrees);

}  // namespace assay
