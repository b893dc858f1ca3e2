// Which levels and texels a lookup touches, and their weights, under `neutral`.
#pragma once

#include "core/sampler.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// Weights between texels and between levels have 8 bits.
constexpr float weight_steps = 256;

/// Brings a coordinate into 0..1.
ASSAY_INLINE Lanes fold(const Lanes& u, Wrap wrap) {
  if (wrap == Wrap::repeat) return saturate(u - floor(u));
  if (wrap == Wrap::clamp) return saturate(u);
  const Lanes phase = u - 2.0F * floor(u * 0.5F);
  return saturate(select(phase > 1.0F, 2.0F - phase, phase));
}

/// Two neighbouring taps along one axis.
struct Taps {
  Ints first;    ///< Counted from the border, so 0 to the size.
  Lanes weight;  ///< Of the second tap.
};

/// The four taps of one level.
struct Bilinear {
  Taps across;
  Taps down;
};

/// A folded position, and how it is to be filtered.
class Footprint {
 public:
  ASSAY_INLINE Footprint(const Vec2<Lanes>& uv, const Sampler& sampler, const Mask& nearest)
      : u_(fold(uv.x, sampler.wrap_u)),
        v_(fold(uv.y, sampler.wrap_v)),
        nearest_(nearest),
        any_nearest_(any(nearest)) {}

  [[nodiscard]] Taps across(const Lanes& width) const { return taps(u_ * width, width); }
  [[nodiscard]] Taps down(const Lanes& height) const { return taps(v_ * height, height); }

 private:
  [[nodiscard]] ASSAY_INLINE Taps taps(const Lanes& texels, const Lanes& size) const {
    // Half a texel back to the centres, and one forward for the border.
    Lanes position = round_even(texels * weight_steps) * (1 / weight_steps) + 0.5F;
    if (any_nearest_) position = select(nearest_, min(floor(texels) + 1.0F, size), position);
    const Ints first = to_int(position);
    return {first, position - to_float(first)};
  }

  Lanes u_;
  Lanes v_;
  Mask nearest_;
  bool any_nearest_;
};

/// The level to read, and in its fraction the weight of the next.
ASSAY_INLINE Lanes choose_level(MipFilter filter, const Lanes& lod, float last) {
  if (filter == MipFilter::none) return 0.0F;
  const Lanes bounded = clamp(lod, 0.0F, last);
  // Half-way goes to the finer level.
  if (filter == MipFilter::nearest) return -floor(0.5F - bounded);
  return floor(bounded * weight_steps) * (1 / weight_steps);
}

inline Mask is_nearest(Filter filter) { return uniform_mask(filter == Filter::nearest); }

ASSAY_INLINE Mask is_nearest(const Sampler& sampler, const Lanes& lod) {
  const Mask minified = lod > 0.0F;
  return (minified & is_nearest(sampler.min_filter)) |
         ((!minified) & is_nearest(sampler.mag_filter));
}

/// The two texels of `Taps` in an image without a border.
inline std::array<Ints, 2> wrap_taps(const Ints& first, int size, Wrap wrap) {
  const bool repeat = wrap == Wrap::repeat;
  return {select(first == 0, Ints(repeat ? size - 1 : 0), first - 1),
          select(first == size, Ints(repeat ? 0 : size - 1), first)};
}

}  // namespace ASSAY_ISA
}  // namespace assay
