#include "bake/nnls.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numeric>

namespace assay {
namespace {

double inner(std::span<const double> a, std::span<const double> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

}  // namespace

NonNegativeFit::NonNegativeFit(std::vector<std::vector<double>> columns)
    : columns_(std::move(columns)), gram_(columns_.size(), std::vector<double>(columns_.size())) {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      gram_[i][j] = gram_[j][i] = inner(columns_[i], columns_[j]);
    }
  }
}

std::vector<double> NonNegativeFit::solve_free(const std::vector<std::size_t>& free,
                                               std::span<const double> projections) const {
  const Eigen::Index count = std::ssize(free);
  Eigen::MatrixXd gram(count, count);
  Eigen::VectorXd right(count);
  for (Eigen::Index i = 0; i < count; ++i) {
    right[i] = projections[free[i]];
    for (Eigen::Index j = 0; j < count; ++j) gram(i, j) = gram_[free[i]][free[j]];
  }
  const Eigen::VectorXd solved = gram.ldlt().solve(right);
  std::vector<double> weights(columns_.size());
  for (Eigen::Index i = 0; i < count; ++i) weights[free[i]] = solved[i];
  return weights;
}

void NonNegativeFit::descend(std::vector<std::size_t>& free, std::span<const double> projections,
                             std::vector<double>& weights) const {
  while (!free.empty()) {
    const std::vector<double> best = solve_free(free, projections);
    double step = 1;
    std::size_t blocking = weights.size();
    for (const std::size_t i : free) {
      if (best[i] >= 0 || weights[i] / (weights[i] - best[i]) > step) continue;
      step = weights[i] / (weights[i] - best[i]);
      blocking = i;
    }
    for (const std::size_t i : free) {
      weights[i] = std::max(0.0, weights[i] + (best[i] - weights[i]) * step);
    }
    if (blocking == weights.size()) return;
    weights[blocking] = 0;
    std::erase(free, blocking);
  }
}

std::vector<double> NonNegativeFit::solve(std::span<const double> target) const {
  const std::size_t count = columns_.size();
  std::vector<double> projections(count);
  for (std::size_t i = 0; i < count; ++i) projections[i] = inner(columns_[i], target);
  const double noise = 1e-10 * std::sqrt(inner(target, target));
  std::vector<double> weights(count);
  std::vector<std::size_t> free;
  // It ends sooner, unless rounding makes one column enter and leave again and again.
  for (std::size_t round = 0; round < 10 * count; ++round) {
    std::size_t steepest = count;
    double most = noise;
    for (std::size_t i = 0; i < count; ++i) {
      if (gram_[i][i] == 0 || std::ranges::count(free, i) > 0) continue;
      const double slope = (projections[i] - inner(gram_[i], weights)) / std::sqrt(gram_[i][i]);
      if (slope <= most) continue;
      most = slope;
      steepest = i;
    }
    if (steepest == count) break;
    free.push_back(steepest);
    descend(free, projections, weights);
  }
  return weights;
}

double NonNegativeFit::residual(std::span<const double> weights,
                                std::span<const double> target) const {
  std::vector<double> left(target.begin(), target.end());
  for (std::size_t column = 0; column < weights.size(); ++column) {
    for (std::size_t i = 0; i < left.size(); ++i) left[i] -= columns_[column][i] * weights[column];
  }
  return inner(left, left);
}

}  // namespace assay
