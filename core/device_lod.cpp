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
Lanes nvidia_in_texels(const Lanes& change, const Texture::Level& base) {
  const Lanes size = select((lane_indices() & 1) == 0, Lanes(base.width), Lanes(base.height));
  const Lanes bounded = select(abs(change) < 0x1p40F, change, Lanes(0x1p40F));
  const Ints mantissa = short_mantissa(bounded);
  Ints product = 7;
  for_each_bit(short_mantissa(base.width) | short_mantissa(base.height), [&](int bit) {
    product =
        product + select((short_mantissa(size) & (1 << bit)) == 0, Ints(0), (mantissa << bit) >> 6);
  });
  return chopped(to_float(product >> 3) * last_place(bounded) * (last_place(size) * 512));
}

/// The smaller operand keeps one guard bit.
Lanes nvidia_sum(const Lanes& a, const Lanes& b) {
  const Lanes unit = max(last_place(max(abs(a), abs(b))) * 0.5F, Lanes(0x1p-126F));
  return chopped(to_float(to_int(a / unit) + to_int(b / unit)) * unit);
}

/// The longest of the quad's sides and of 11/16 of its diagonals. A length is taken as its greater
/// part plus 11/32 of its lesser.
Lanes nvidia_lod(const Texture::Level& base, const Vec2<Lanes>& uv) {
  // A quad's four lanes hold the changes of u and v across, and then down.
  const auto by_axis = [&](const Lanes& u, const Lanes& v) {
    return select((lane_indices() & 1) == 0, u, v);
  };
  const Lanes changes = by_axis(shuffle<1, 1, 2, 2>(uv.x), shuffle<1, 1, 2, 2>(uv.y)) -
                        by_axis(shuffle<0, 0, 0, 0>(uv.x), shuffle<0, 0, 0, 0>(uv.y));
  const Lanes sides = nvidia_in_texels(changes, base);
  const Lanes down = shuffle<2, 3, 2, 3>(sides);
  const Lanes diagonals =
      nvidia_sum(shuffle<0, 1, 0, 1>(sides), select((lane_indices() & 2) == 0, down, -down));

  const auto times = [](const Lanes& x, Int over_512) {
    return chopped(to_float((short_mantissa(x) * over_512 + 256) >> 9) * last_place(x));
  };
  const auto greater = [](const Lanes& v) { return max(abs(v), abs(shuffle<1, 0, 3, 2>(v))); };
  const auto lesser = [](const Lanes& v) { return min(abs(v), abs(shuffle<1, 0, 3, 2>(v))); };
  const Lanes lengths =
      max(greater(sides) + times(lesser(sides), 704) * 0.25F,
          times(greater(diagonals), 704) * 0.5F + times(lesser(diagonals), 968) * 0.125F);
  const Ints bits = to_bits(max(lengths, shuffle<2, 3, 0, 1>(lengths)));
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
  const float bias = texture.sampler().mip_bias;
  if (profile.device == Device::nvidia) return nvidia_lod(base, uv) + bias;
  constexpr Derivatives coarse = Derivatives::coarse;
  const Gradients gradients{{ddx(uv.x, coarse) * base.width, ddx(uv.y, coarse) * base.height},
                            {ddy(uv.x, coarse) * base.width, ddy(uv.y, coarse) * base.height}};
  return (profile.device == Device::lavapipe ? lavapipe_lod(gradients)
                                             : swiftshader_lod(gradients)) +
         bias;
}

}  // namespace ASSAY_ISA
}  // namespace assay
