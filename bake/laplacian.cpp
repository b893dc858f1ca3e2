#include "bake/laplacian.hpp"

#include <Eigen/SparseCholesky>
#include <cmath>
#include <set>

#include "core/error.hpp"

namespace assay {

/// Minimises |free * x + held * moves|^2 + trust * |x - moves|^2.
struct LaplacianRepair::System {
  using Sparse = Eigen::SparseMatrix<double>;

  std::vector<int> free_points;
  /// The Laplacian's columns for the free points, and the same with only those of the others.
  Sparse free;
  Sparse held;
  Eigen::SimplicialLDLT<Sparse> solver;
};

LaplacianRepair::LaplacianRepair(std::span<const Triangle> triangles, std::vector<double> trust)
    : trust_(std::move(trust)), system_(std::make_unique<System>()) {
  const auto count = static_cast<int>(trust_.size());
  std::vector<std::set<std::uint32_t>> neighbours(count);
  for (const Triangle& triangle : triangles) {
    for (const std::uint32_t corner : triangle) {
      neighbours[corner].insert(triangle.begin(), triangle.end());
    }
  }
  std::vector<int>& points = system_->free_points;
  std::vector<int> column(count, -1);
  for (int i = 0; i < count; ++i) {
    if (std::isinf(trust_[i])) continue;
    column[i] = static_cast<int>(points.size());
    points.push_back(i);
  }
  if (points.empty()) return;

  std::vector<Eigen::Triplet<double>> free;
  std::vector<Eigen::Triplet<double>> held;
  for (int i = 0; i < count; ++i) {
    // Each set holds the point itself too.
    for (const std::uint32_t j : neighbours[i]) {
      const double weight =
          std::cmp_equal(i, j) ? 1 : -1 / static_cast<double>(neighbours[i].size() - 1);
      column[j] < 0 ? held.emplace_back(i, j, weight) : free.emplace_back(i, column[j], weight);
    }
  }
  system_->free.resize(count, std::ssize(points));
  system_->free.setFromTriplets(free.begin(), free.end());
  system_->held.resize(count, count);
  system_->held.setFromTriplets(held.begin(), held.end());

  System::Sparse normal = system_->free.transpose() * system_->free;
  for (const int point : points) normal.coeffRef(column[point], column[point]) += trust_[point];
  if (system_->solver.compute(normal).info() != Eigen::Success) {
    fail("the region cannot be solved for");
  }
}

LaplacianRepair::~LaplacianRepair() = default;

void LaplacianRepair::repair(std::span<Vec3d> moves) const {
  const std::vector<int>& points = system_->free_points;
  if (points.empty()) return;
  for (const auto axis : {&Vec3d::x, &Vec3d::y, &Vec3d::z}) {
    Eigen::VectorXd given(moves.size());
    for (int i = 0; i < given.size(); ++i) given[i] = moves[i].*axis;
    const Eigen::VectorXd pull = system_->held * given;
    Eigen::VectorXd right = -(system_->free.transpose() * pull);
    for (int i = 0; i < right.size(); ++i) right[i] += trust_[points[i]] * given[points[i]];
    const Eigen::VectorXd solved = system_->solver.solve(right);
    for (int i = 0; i < solved.size(); ++i) moves[points[i]].*axis = solved[i];
  }
}

}  // namespace assay
