#include "core/rotation.hpp"

#include <Eigen/Geometry>

namespace assay {
namespace {

Vec3d any_perpendicular(const Vec3d& v) {
  return normalize(cross(v, std::abs(v.x) < 0.5 ? Vec3d{1, 0, 0} : Vec3d{0, 1, 0}));
}

Matrix from_quaternion(const Vec3d& v, double w) {
  return compose({0, 0, 0}, {v.x, v.y, v.z, w}, {1, 1, 1});
}

}  // namespace

Matrix translation_matrix(const Vec3d& offset) { return compose(offset, {0, 0, 0, 1}, {1, 1, 1}); }

Vec3d origin_of(const Matrix& m) { return {m.rows[0][3], m.rows[1][3], m.rows[2][3]}; }

Matrix rotation_about(const Vec3d& axis, double degrees) {
  const auto [sine, cosine] = sin_cos_degrees(degrees / 2);
  return from_quaternion(axis * sine, cosine);
}

Matrix rotation_between(const Vec3d& from, const Vec3d& to) {
  const Vec3d a = normalize(from);
  const Vec3d b = normalize(to);
  const double w = 1 + dot(a, b);
  return w > 1e-12 ? from_quaternion(cross(a, b), w) : from_quaternion(any_perpendicular(a), 0);
}

Decomposed decompose(const Matrix& m) {
  const Vec3d own_x = transform_direction(m, {1, 0, 0});
  const Vec3d own_y = transform_direction(m, {0, 1, 0});
  const Vec3d own_z = transform_direction(m, {0, 0, 1});
  // An axis that is scaled to nothing follows from the other two.
  Vec3d x = normalize(length(own_x) > 0 ? own_x : cross(own_y, own_z));
  if (length(x) == 0) x = {1, 0, 0};
  Vec3d z = normalize(cross(x, length(own_y) > 0 ? own_y : cross(own_z, x)));
  if (length(z) == 0) z = any_perpendicular(x);
  const Vec3d y = cross(z, x);
  Eigen::Matrix3d turn;
  turn << x.x, y.x, z.x, x.y, y.y, z.y, x.z, y.z, z.z;
  const Eigen::Quaterniond q(turn);
  return {{q.x(), q.y(), q.z(), q.w()}, {dot(own_x, x), dot(own_y, y), dot(own_z, z)}};
}

}  // namespace assay
