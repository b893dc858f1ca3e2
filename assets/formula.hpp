// A control rig's term, such as "linstep(0.2, 0.4, x)".
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

class Formula {
 public:
  /// Always 0.
  Formula() = default;
  /// It may use `names`. Errors give the place in `text`.
  Formula(std::string_view text, std::span<const std::string_view> names);

  /// There is a value for each of those names. Throws if the result is not finite.
  [[nodiscard]] double operator()(std::span<const double> values) const;

 private:
  class Parser;
  using Function = double (*)(const double* arguments);

  /// Replaces its arguments on a stack by its result.
  struct Operation {
    Function function = nullptr;
    std::size_t arguments = 0;
    /// Without a function it pushes this number, or else the value at that index.
    double number = 0;
    std::size_t index = SIZE_MAX;
  };

  std::string text_;
  std::vector<Operation> operations_{Operation{}};
};

}  // namespace assay
