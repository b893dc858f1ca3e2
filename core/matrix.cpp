#include "core/matrix.hpp"

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>
#include <numbers>

namespace assay {
namespace {

using RowMajor = Eigen::Matrix<double, 4, 4, Eigen::RowMajor>;

RowMajor to_eigen(const Matrix& m) {
  return RowMajor(std::bit_cast<std::array<double, 16>>(m).data());
}

Matrix from_eigen(const RowMajor& m) {
  Matrix result;
  for (int row = 0; row < 4; ++row) std::copy_n(m.row(row).data(), 4, result.rows[row].begin());
  return result;
}

Vec3d linear_row(const Matrix& m, int row) {
  return {m.rows[row][0], m.rows[row][1], m.rows[row][2]};
}

Matrix from_rows(const Vec3d& x, const Vec3d& y, const Vec3d& z, const Vec3d& offset = {}) {
  return {{{{x.x, x.y, x.z, offset.x},
            {y.x, y.y, y.z, offset.y},
            {z.x, z.y, z.z, offset.z},
            {0, 0, 0, 1}}}};
}

}  // namespace

Matrix operator*(const Matrix& a, const Matrix& b) { return from_eigen(to_eigen(a) * to_eigen(b)); }

Matrix inverse(const Matrix& m) { return from_eigen(to_eigen(m).inverse()); }

double determinant(const Matrix& m) {
  return dot(linear_row(m, 0), cross(linear_row(m, 1), linear_row(m, 2)));
}

Matrix normal_matrix(const Matrix& m) {
  // The cofactors are the inverse transpose times the determinant.
  const Vec3d x = cross(linear_row(m, 1), linear_row(m, 2));
  const Vec3d y = cross(linear_row(m, 2), linear_row(m, 0));
  const Vec3d z = cross(linear_row(m, 0), linear_row(m, 1));
  const double largest = std::max({length(x), length(y), length(z)});
  const double scale = (determinant(m) < 0 ? -1 : 1) / (largest > 0 ? largest : 1);
  return from_rows(x * scale, y * scale, z * scale);
}

Matrix compose(const Vec3d& translation, const Quaternion& rotation, const Vec3d& scale) {
  Eigen::Affine3d affine = Eigen::Affine3d::Identity();
  affine.translate(Eigen::Vector3d(translation.x, translation.y, translation.z));
  affine.rotate(Eigen::Quaterniond(rotation.w, rotation.x, rotation.y, rotation.z).normalized());
  affine.scale(Eigen::Vector3d(scale.x, scale.y, scale.z));
  return from_eigen(affine.matrix());
}

Matrix euler_rotation(const Vec3d& degrees) {
  const auto [sx, cx] = sin_cos_degrees(degrees.x);
  const auto [sy, cy] = sin_cos_degrees(degrees.y);
  const auto [sz, cz] = sin_cos_degrees(degrees.z);
  return from_rows({cz, -sz, 0}, {sz, cz, 0}, {0, 0, 1}) *
         from_rows({cy, 0, sy}, {0, 1, 0}, {-sy, 0, cy}) *
         from_rows({1, 0, 0}, {0, cx, -sx}, {0, sx, cx});
}

Matrix look_at(const Vec3d& eye, const Vec3d& target, const Vec3d& up) {
  const Vec3d z = normalize(eye - target);
  const Vec3d x = normalize(cross(up, z));
  const Vec3d y = cross(z, x);
  return from_rows(x, y, z, {-dot(x, eye), -dot(y, eye), -dot(z, eye)});
}

Vec3d transform_direction(const Matrix& m, const Vec3d& direction) {
  return {dot(linear_row(m, 0), direction), dot(linear_row(m, 1), direction),
          dot(linear_row(m, 2), direction)};
}

Vec3d transform_point(const Matrix& m, const Vec3d& point) {
  return transform_direction(m, point) + Vec3d{m.rows[0][3], m.rows[1][3], m.rows[2][3]};
}

Matrix to_doubles(const Mat4f& m) {
  Matrix result;
  for (std::size_t row = 0; row < m.size(); ++row) {
    std::ranges::copy(std::bit_cast<std::array<float, 4>>(m[row]), result.rows[row].begin());
  }
  return result;
}

Mat4f to_floats(const Matrix& m) {
  Mat4f result;
  std::transform(m.rows.begin(), m.rows.end(), result.begin(), [](const auto& row) {
    return Vec4f{static_cast<float>(row[0]), static_cast<float>(row[1]), static_cast<float>(row[2]),
                 static_cast<float>(row[3])};
  });
  return result;
}

bool is_finite(const Mat4f& m) {
  const auto numbers = std::bit_cast<std::array<float, 16>>(m);
  return std::all_of(numbers.begin(), numbers.end(), [](float x) { return std::isfinite(x); });
}

Vec2<double> sin_cos_degrees(double degrees) {
  // fmod is exact.
  const double wrapped = std::fmod(degrees, 360.0);
  const double turns = std::rint(wrapped / 90);
  const double x = (wrapped - 90 * turns) * (std::numbers::pi / 180);
  double sine = 1;
  double cosine = 1;
  for (int k = 18; k > 0; k -= 2) {
    sine = 1 - sine * x * x / (k * (k + 1));
    cosine = 1 - cosine * x * x / (k * (k - 1));
  }
  sine *= x;
  switch (static_cast<int>(turns) & 3) {
    case 0: return {sine, cosine};
    case 1: return {cosine, -sine};
    case 2: return {-sine, -cosine};
    default: return {-cosine, sine};
  }
}

}  // namespace assay
