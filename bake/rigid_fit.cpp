#include "bake/rigid_fit.hpp"

#include <Eigen/Geometry>
#include <Eigen/SVD>
#include <numeric>

#include "core/rotation.hpp"

namespace assay {

Vec3d centroid(std::span<const Vec3d> points) {
  return std::accumulate(points.begin(), points.end(), Vec3d{0, 0, 0}) *
         (1 / static_cast<double>(points.size()));
}

RigidFit fit_rigid(std::span<const Vec3d> from, std::span<const Vec3d> to, bool may_turn) {
  const Vec3d from_centre = centroid(from);
  const Vec3d to_centre = centroid(to);
  // Summed here, since Eigen's large products add in an order that depends on the CPU's caches.
  Eigen::Matrix3d covariance = Eigen::Matrix3d::Zero();
  double spread = 0;
  for (std::size_t i = 0; i < from.size(); ++i) {
    const Vec3d a = from[i] - from_centre;
    const Vec3d b = to[i] - to_centre;
    covariance += Eigen::Vector3d(b.x, b.y, b.z) * Eigen::RowVector3d(a.x, a.y, a.z);
    spread += dot(a, a);
  }
  Eigen::Matrix3d turn = Eigen::Matrix3d::Identity();
  if (may_turn) {
    const Eigen::JacobiSVD<Eigen::Matrix3d> svd(covariance,
                                                Eigen::ComputeFullU | Eigen::ComputeFullV);
    Eigen::Matrix3d u = svd.matrixU();
    if (u.determinant() * svd.matrixV().determinant() < 0) u.col(2) *= -1;
    turn = u * svd.matrixV().transpose();
  }
  const Eigen::Quaterniond q(turn);
  RigidFit fit{{q.x(), q.y(), q.z(), q.w()},
               spread > 0 ? turn.cwiseProduct(covariance).sum() / spread : 1,
               {}};
  fit.matrix = compose(to_centre, fit.rotation, grey(fit.scale)) * translation_matrix(-from_centre);
  return fit;
}

}  // namespace assay
