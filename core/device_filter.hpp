// Texture filtering as each device does it: where its taps lie, and what they weigh.
#pragma once

#include "core/codes.hpp"
#include "core/footprint.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// How a position becomes taps.
enum class TapRule {
  neutral,
  nvidia,
  /// lavapipe's 8-bit path, for plain RGBA8.
  lavapipe_bytes,
  lavapipe,
  swiftshader,
};

/// For all but plain RGBA8.
inline TapRule plain_tap_rule(const Profile& profile) {
  constexpr std::array rules{TapRule::neutral, TapRule::nvidia, TapRule::lavapipe,
                             TapRule::swiftshader};
  return rules[static_cast<std::size_t>(profile.device)];
}

/// Under any profile.
class DeviceFootprint {
 public:
  DeviceFootprint(const Texture& texture, const Vec2<Lanes>& uv, const Lanes& lod,
                  const Profile& profile);

  [[nodiscard]] TapRule rule() const { return rule_; }
  /// The level to read, and in its fraction the weight of the next.
  [[nodiscard]] const Lanes& level() const { return level_; }
  /// In a level of this size.
  [[nodiscard]] Bilinear taps(const Lanes& width, const Lanes& height) const;

 private:
  const Texture& texture_;
  Vec2<Lanes> uv_;
  Mask nearest_;
  Lanes level_;
  TapRule rule_;
};

/// `base_size` is that of level 0.
inline Taps axis_taps(const Lanes& u, const Lanes& size, int base_size, Wrap wrap,
                      const Mask& nearest, TapRule rule) {
  Lanes position;
  Ints wrapped = -1;
  if (rule == TapRule::nvidia) {
    // The coordinate keeps 21 bits. Its product with the size is taken in two parts, to fit.
    const Ints fixed = to_int(fold(floor(u * 0x1p21F) * 0x1p-21F, wrap) * 0x1p21F);
    const Ints texels = to_int(size);
    const Ints steps = (fixed >> 13) * texels + (((fixed & 8191) * texels + 4096) >> 13);
    position = to_float(steps - 128) * (1 / weight_steps);
  } else {
    // lavapipe wraps the texel and not the coordinate, where a mask will do.
    const bool masked = (rule == TapRule::lavapipe || rule == TapRule::lavapipe_bytes) &&
                        wrap == Wrap::repeat && std::has_single_bit<unsigned>(base_size);
    Lanes texels = masked ? select(abs(u) < 65536.0F, u, Lanes(0.0F)) * size : fold(u, wrap) * size;
    if (rule == TapRule::neutral || rule == TapRule::lavapipe_bytes) {
      texels = round_even(texels * weight_steps) * (1 / weight_steps);
    }
    if (masked) wrapped = to_int(size) - 1;
    position = texels - 0.5F;
  }
  if (any(nearest)) {
    position = select(nearest, min(floor(fold(u, wrap) * size), size - 1.0F), position);
  }
  const Lanes whole = floor(position);
  return {(to_int(whole) & wrapped) + 1, position - whole};
}

inline Bilinear comparison_taps(Size size, const Sampler& sampler, const Vec2<Lanes>& uv,
                                const Profile& profile) {
  const Mask nearest = is_nearest(sampler.mag_filter);
  const auto axis = [&](const Lanes& u, int texels, Wrap wrap) {
    return axis_taps(u, to_float(texels), texels, wrap, nearest, plain_tap_rule(profile));
  };
  return {axis(uv.x, size.width, sampler.wrap_u), axis(uv.y, size.height, sampler.wrap_v)};
}

/// What is compared with the depths. NVIDIA first stores it as one of them.
inline Lanes compared_reference(const Lanes& reference, Format format, const Profile& profile) {
  if (format != Format::d16) return reference;
  if (profile.device != Device::nvidia) return saturate(reference);
  return decode_unorm<16>(encode_unorm<16>(reference, profile), profile);
}

/// In reading order. They are multiples of 1/256 that add up to `share`, which is one too.
ASSAY_INLINE std::array<Lanes, 4> nvidia_weights(const Bilinear& taps, const Lanes& share) {
  const auto part = [](const Lanes& whole, const Lanes& weight, float rounding) {
    return floor(whole * weight * weight_steps + rounding) * (1 / weight_steps);
  };
  const Lanes right = part(share, taps.across.weight, 0.5F);
  const Lanes left = share - right;
  const Lanes low_left = part(left, taps.down.weight, 127.0F / 256);
  const Lanes low_right = part(right, taps.down.weight, 0.5F);
  return {left - low_left, right - low_right, low_left, low_right};
}

ASSAY_INLINE Lanes weighted_sum(const std::array<Lanes, 4>& values,
                                const std::array<Lanes, 4>& weights) {
  return values[0] * weights[0] + values[1] * weights[1] + values[2] * weights[2] +
         values[3] * weights[3];
}

/// For any profile but `neutral`.
Rgba<Lanes> filter_as_device(const Texture& texture, const Vec2<Lanes>& uv, const Lanes& lod,
                             const Profile& profile);

}  // namespace ASSAY_ISA
}  // namespace assay
