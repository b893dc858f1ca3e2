// For running a stage on `Range` outside the checker.
#pragma once

#include "core/range_tracer.hpp"

namespace assay::test {

/// Every image holds just what it does.
class ExactInputs final : public RangeInputs {
 public:
  [[nodiscard]] Rgba<Interval> texel(const Image& image, int x, int y) const override {
    const auto [width, height] = image.size();
    const auto [r, g, b, a] = image.load(std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1));
    return {{r, r}, {g, g}, {b, b}, {a, a}};
  }
};

}  // namespace assay::test
