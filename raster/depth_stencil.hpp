// The depth and stencil tests, on stored codes. Depths are never negative, so the bits of a float
// compare as the float does.
#pragma once

#include "core/codes.hpp"
#include "core/lanes.hpp"
#include "raster/pass.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// Any `Compare` as one test: that the difference lies in a range, which may wrap around.
class CodeTest {
 public:
  explicit CodeTest(Compare compare) {
    // Codes are below 2^30.
    constexpr std::uint32_t far = 1U << 30;
    struct Span {
      std::uint32_t first, count;
    };
    constexpr std::array<Span, 8> spans{{{0, 0},
                                         {-far, far},
                                         {0, 1},
                                         {-far, far + 1},
                                         {1, far},
                                         {1, UINT32_MAX},
                                         {0, far},
                                         {-far, 2 * far}}};
    const Span span = spans[static_cast<std::size_t>(compare)];
    offset_ = static_cast<Int>(2 * far - span.first);
    limit_ = static_cast<Int>(2 * far + span.count);
  }

  [[nodiscard]] ASSAY_INLINE Mask passes(const Ints& incoming, const Ints& stored) const {
    return incoming - stored + offset_ < limit_;
  }

 private:
  Ints offset_;
  Ints limit_;
};

/// Clamps to 0..1, and gives what a D16 or D32 image would hold.
ASSAY_INLINE Ints depth_code(const Lanes& depth, bool sixteen_bits, const Profile& profile) {
  return sixteen_bits ? encode_unorm<16>(depth, profile) : to_bits(saturate(depth));
}

/// The unit of constant bias. For a float it is an ulp of the triangle's greatest depth.
inline Lanes bias_unit(const Lanes& greatest, const Pass& pass) {
  if (pass.depth->format() == Format::d16) return pass.profile.depth16_bias_unit;
  return from_bits(to_bits(greatest) & 0x7F800000) * 0x1p-23F;
}

inline Ints apply(StencilOp op, const Ints& stored, Int reference) {
  switch (op) {
    case StencilOp::keep: break;
    case StencilOp::zero: return 0;
    case StencilOp::replace: return reference;
    case StencilOp::increment_clamp: return min(stored + 1, Ints(255));
    case StencilOp::decrement_clamp: return max(stored - 1, Ints(0));
    case StencilOp::invert: return stored ^ 255;
    case StencilOp::increment_wrap: return (stored + 1) & 255;
    case StencilOp::decrement_wrap: return (stored - 1) & 255;
  }
  return stored;
}

inline Mask stencil_passes(const StencilState& state, const Ints& stored) {
  return CodeTest(state.compare)
      .passes(state.reference & state.compare_mask, stored & state.compare_mask);
}

inline Ints updated_stencil(const StencilState& state, const Ints& stored, const Mask& stencil_pass,
                            const Mask& depth_pass) {
  const auto after = [&](StencilOp op) { return apply(op, stored, state.reference); };
  const Ints result =
      select(stencil_pass, select(depth_pass, after(state.pass), after(state.depth_fail)),
             after(state.fail));
  return (result & state.write_mask) | (stored & ~state.write_mask);
}

}  // namespace ASSAY_ISA
}  // namespace assay
