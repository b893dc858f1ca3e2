// How each device gets from a quad's gradients to a level of detail.

#include "core/measured_nvidia.hpp"
#include "core/sampler.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

/// In texels of level 0.
struct Gradients {
  Vec2<Lanes> across;
  Vec2<Lanes> down;

  [[nodiscard]] Lanes longer_squared() const {
    const auto squared = [](const Vec2<Lanes>& v) { return v.x * v.x + v.y * v.y; };
    return max(max(squared(across), squared(down)), Lanes(0x1p-60F));
  }
};

// NVIDIA works in floats with nine bits of fraction.

Lanes chopped(const Lanes& x) { return from_bits(to_bits(x) & ~0x3FFF); }

/// From 512 to 1023.
template <class T>
auto short_mantissa(const T& x) {
  return ((to_bits(x) >> 14) & 511) | 512;
}

/// With the sign. 0 for 0.
template <class T>
T last_place(const T& x) {
  return from_bits(to_bits(x) & ~0x7FFFFF) * (1.0F / 512);
}

/// The multiplier leaves out its six low columns.
Lanes nvidia_in_texels(const Lanes& change, float size) {
  const Lanes bounded = select(abs(change) < 0x1p40F, change, Lanes(0x1p40F));
  const Ints mantissa = short_mantissa(bounded);
  Ints product = 7;
  for_each_bit(short_mantissa(size),
               [&](int bit) { product = product + ((mantissa << bit) >> 6); });
  return chopped(to_float(product >> 3) * last_place(bounded) * (last_place(size) * 512));
}

/// The smaller operand keeps one guard bit.
Lanes nvidia_sum(const Lanes& a, const Lanes& b) {
  const Lanes unit = max(last_place(max(abs(a), abs(b))) * 0.5F, Lanes(0x1p-126F));
  return chopped(to_float(to_int(a / unit) + to_int(b / unit)) * unit);
}

/// The longest of the quad's sides and of 11/16 of its diagonals. A length is taken as its greater
/// part plus 11/32 of its lesser.
Lanes nvidia_lod(const Gradients& g) {
  const auto times = [](const Lanes& x, Int over_512) {
    return chopped(to_float((short_mantissa(x) * over_512 + 256) >> 9) * last_place(x));
  };
  const auto side = [&](const Vec2<Lanes>& v) {
    return max(abs(v.x), abs(v.y)) + times(min(abs(v.x), abs(v.y)), 704) * 0.25F;
  };
  const auto diagonal = [&](const Vec2<Lanes>& down) {
    const Lanes u = abs(nvidia_sum(g.across.x, down.x));
    const Lanes v = abs(nvidia_sum(g.across.y, down.y));
    return times(max(u, v), 704) * 0.5F + times(min(u, v), 968) * 0.125F;
  };
  const Ints bits = to_bits(
      max(max(side(g.across), side(g.down)), max(diagonal(g.down), diagonal(g.down * -1.0F))));
  return to_float((((bits >> 23) - 127) << 8) +
                  gather(measured::nvidia_log2.data(), (bits >> 15) & 255)) *
         (1.0F / 256);
}

/// The logarithm is taken as linear between powers of two.
Lanes lavapipe_lod(const Gradients& g) {
  const Ints bits = to_bits(g.longer_squared());
  return (to_float((bits >> 23) - 128) + from_bits((bits & 0x7FFFFF) | to_bits(1.0F))) * 0.5F;
}

/// The same, of the fourth power.
Lanes swiftshader_lod(const Gradients& g) {
  const Lanes squared = g.longer_squared();
  return (to_float(to_bits(squared * squared)) - to_float(to_bits(1.0F))) * 0x1p-25F;
}

}  // namespace

Lanes level_of_detail(const Texture& texture, const Vec2<Lanes>& uv, const Profile& profile) {
  if (profile.device == Device::neutral) return assay::level_of_detail(texture, uv);
  const Texture::Level& base = texture.levels().front();
  constexpr Derivatives coarse = Derivatives::coarse;
  const auto in_texels = [&](const Lanes& change, float size) {
    return profile.device == Device::nvidia ? nvidia_in_texels(change, size) : change * size;
  };
  const Gradients gradients{
      {in_texels(ddx(uv.x, coarse), base.width), in_texels(ddx(uv.y, coarse), base.height)},
      {in_texels(ddy(uv.x, coarse), base.width), in_texels(ddy(uv.y, coarse), base.height)}};
  const float bias = texture.sampler().mip_bias;
  if (profile.device == Device::nvidia) return nvidia_lod(gradients) + bias;
  return (profile.device == Device::lavapipe ? lavapipe_lod(gradients)
                                             : swiftshader_lod(gradients)) +
         bias;
}

}  // namespace ASSAY_ISA
}  // namespace assay
