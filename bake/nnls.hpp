// Non-negative least squares, by the active set method of Lawson and Hanson, 1974.
#pragma once

#include <span>
#include <vector>

namespace assay {

class NonNegativeFit {
 public:
  /// All have one length.
  explicit NonNegativeFit(std::vector<std::vector<double>> columns);

  /// The weights, none of them negative, whose sum of columns is nearest to `target`.
  [[nodiscard]] std::vector<double> solve(std::span<const double> target) const;

  /// The squared distance that they leave.
  [[nodiscard]] double residual(std::span<const double> weights,
                                std::span<const double> target) const;

 private:
  /// The best weights of any sign for the `free` columns. The others are 0.
  [[nodiscard]] std::vector<double> solve_free(const std::vector<std::size_t>& free,
                                               std::span<const double> projections) const;
  /// Moves towards them, and holds at 0 each weight that would pass it.
  void descend(std::vector<std::size_t>& free, std::span<const double> projections,
               std::vector<double>& weights) const;

  std::vector<std::vector<double>> columns_;
  /// The products of each two columns.
  std::vector<std::vector<double>> gram_;
};

}  // namespace assay
