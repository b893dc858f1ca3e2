// For running a stage on `Range` outside the checker.
#pragma once

#include "check/codes.hpp"
#include "core/range_tracer.hpp"

namespace assay::test {

/// Every image holds just what it does.
class ExactInputs final : public RangeInputs {
 public:
  explicit ExactInputs(const Profile& profile = neutral_profile) : profile_(profile) {}

  [[nodiscard]] Rgba<Interval> texel(const Image& image, int x, int y) const override {
    const auto [width, height] = image.size();
    const Codes codes = codes_at(image, std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1));
    const auto read = [&](int c) {
      return read_codes(image.format(), c, codes[c], codes[c], profile_);
    };
    return {read(0), read(1), read(2), read(3)};
  }

 private:
  Profile profile_;
};

}  // namespace assay::test
