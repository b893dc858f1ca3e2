// Floats to stored codes and back, for `float` and `Lanes` alike. Under the neutral profile every
// conversion is correctly rounded.
#pragma once

#include <array>

#include "core/math.hpp"
#include "core/platform.hpp"
#include "core/profile.hpp"
#include "core/srgb.hpp"
#include "core/vec.hpp"

namespace assay {

/// Clamps to 0..1, and stores NaN as 0.
template <int Bits, PlainFloats T>
ASSAY_INLINE IntsOf<T> encode_unorm(const T& value, const Profile& profile) {
  using I = IntsOf<T>;
  const T x = saturate(value);
  const T scaled = x * static_cast<float>(1 << Bits);
  const auto past = [&](float threshold) { return select(x >= threshold, I(1), I(0)); };
  if (Bits == 2 && profile.device == Device::nvidia) {
    return past(0x1.7f6p-3F) + past(0x1.0008p-1F) + past(0x1.a03p-1F);
  }
  if (Bits == 2 && profile.device == Device::lavapipe) {
    return past(0x1.555d56p-3F) + past(0.5F) + past(0x1.aab0aap-1F);
  }
  if (Bits == 10 && profile.device == Device::lavapipe) {
    return to_int(round_even(x * 65535.0F)) >> 6;
  }
  if (profile.software()) return to_int(round_even(x * to_float((1 << Bits) - 1)));
  if (profile.device == Device::nvidia) {
    // It keeps Bits + 4 fractional bits, scales, and rounds with ties down:
    // (q * (2^Bits - 1) + 2^(Bits + 3) - 1) >> (Bits + 4), rearranged to fit 32 bits.
    const I q = to_int(scaled * 16.0F);
    return (q + (((8 << Bits) - 1 - q) >> Bits)) >> 4;
  }
  // x * (2^Bits - 1) is scaled - x. Rounding that to a float and then to a code would round twice,
  // so the half-way test is rearranged until both of its sides are exact.
  const T whole = floor(scaled - x);
  return to_int(whole + select(scaled - whole - 0.5F >= x, T(1.0F), T(0.0F)));
}

template <int Bits, class I>
auto decode_unorm(const I& code, const Profile& profile = neutral_profile) {
  constexpr float top = to_float((1 << Bits) - 1);
  return profile.software() ? to_float(code) * (1 / top) : to_float(code) / top;
}

template <PlainFloats T>
ASSAY_INLINE IntsOf<T> encode_srgb(const T& linear, const SrgbTables& tables) {
  const auto bits = to_bits(clamp(linear, SrgbTables::least, 1.0F)) - to_bits(SrgbTables::least);
  return (gather(tables.encode.data(), bits >> 16) + (bits & 0xFFFF)) >> 16;
}

/// The alpha of an sRGB texel.
template <PlainFloats T>
ASSAY_INLINE IntsOf<T> encode_srgb_alpha(const T& alpha, const SrgbTables& tables,
                                         const Profile& profile) {
  using I = IntsOf<T>;
  if (profile.device != Device::nvidia) return encode_unorm<8>(alpha, profile);
  const I below = to_int(saturate(alpha) * 255.0F);
  const T next = from_bits(gather(tables.alpha_thresholds.data(), below));
  return below + select(saturate(alpha) >= next, I(1), I(0));
}

template <class I>
auto decode_srgb(const I& code, const SrgbTables& tables) {
  return from_bits(gather(tables.decode.data(), code));
}

/// The code of a magnitude, as NVIDIA and lavapipe store it. Only infinity gives infinity.
template <PlainFloats T>
ASSAY_INLINE IntsOf<T> truncated_half(const T& magnitude) {
  const T finite = min(magnitude, T(65504.0F));
  const IntsOf<T> normal = (to_bits(finite) - (112 << 23)) >> 13;
  return select(magnitude < 0x1p-14F, to_int(min(finite, T(1.0F)) * 0x1p24F),
                select(magnitude < infinity, normal, IntsOf<T>(0x7C00)));
}

/// SwiftShader cuts a denormal short before it rounds, and overflows into the NaNs.
template <PlainFloats T>
ASSAY_INLINE IntsOf<T> swiftshader_half(const T& magnitude) {
  const T bounded = min(magnitude, T(0x1.ffcp16F));
  const IntsOf<T> bits = select(bounded < 0x1p-14F, to_int(min(bounded, T(0x1p-14F)) * 0x1p37F),
                                to_bits(bounded) - (112 << 23));
  return (bits + 0xFFF + ((bits >> 13) & 1)) >> 13;
}

/// Every NaN is stored as 0x7E00.
template <PlainFloats T>
ASSAY_INLINE IntsOf<T> encode_half(const T& value, const Profile& profile = neutral_profile) {
  using I = IntsOf<T>;
  const auto with_sign = [&](const I& code) {
    return select(abs(value) <= infinity, code | ((to_bits(value) >> 16) & 0x8000), I(0x7E00));
  };
  if (profile.device == Device::swiftshader) return with_sign(swiftshader_half(abs(value)));
  if (profile.device != Device::neutral) return with_sign(truncated_half(abs(value)));
  // 65536 is the first magnitude that would be code 0x7C00, infinity.
  const T magnitude = min(abs(value), T(65536.0F));
  const I bits = to_bits(magnitude);
  const I normal = (bits - (112 << 23) + 0xFFF + ((bits >> 13) & 1)) >> 13;
  // Floats near 0.5 are as far apart as half denormals, so the addition does the rounding.
  const I denormal = to_bits(magnitude + 0.5F) - to_bits(0.5F);
  return with_sign(select(magnitude < 0x1p-14F, denormal, normal));
}

/// Reads the low 16 bits. A NaN comes out quiet.
template <class I>
ASSAY_INLINE auto decode_half(const I& code) {
  const I magnitude = code & 0x7FFF;
  const I normal = (magnitude << 13) + (112 << 23);
  const I denormal = to_bits(to_float(magnitude) * 0x1p-24F);
  const I special = select(magnitude == 0x7C00, I(0x7F800000), I(0x7FC00000));
  const I bits = select(magnitude < 0x400, denormal, select(magnitude < 0x7C00, normal, special));
  return from_bits(bits | ((code & 0x8000) << 16));
}

// Whole texels as 32-bit words, with red in the lowest bits unless a comment says otherwise.

template <PlainFloats T>
ASSAY_INLINE IntsOf<T> pack_rgba8(const Rgba<T>& c, const Profile& profile) {
  return encode_unorm<8>(c.r, profile) | (encode_unorm<8>(c.g, profile) << 8) |
         (encode_unorm<8>(c.b, profile) << 16) | (encode_unorm<8>(c.a, profile) << 24);
}

template <class I>
auto unpack_rgba8(const I& word) {
  return Rgba<decltype(to_float(word))>{
      decode_unorm<8>(word & 255), decode_unorm<8>((word >> 8) & 255),
      decode_unorm<8>((word >> 16) & 255), decode_unorm<8>((word >> 24) & 255)};
}

/// Alpha is linear.
template <PlainFloats T>
ASSAY_INLINE IntsOf<T> pack_rgba8_srgb(const Rgba<T>& c, const SrgbTables& tables,
                                       const Profile& profile) {
  const IntsOf<T> alpha = encode_srgb_alpha(c.a, tables, profile) << 24;
  // Black is common, as in `aux` where nothing glows.
  if (!any((c.r > 0.0F) | (c.g > 0.0F) | (c.b > 0.0F))) return alpha;
  return encode_srgb(c.r, tables) | (encode_srgb(c.g, tables) << 8) |
         (encode_srgb(c.b, tables) << 16) | alpha;
}

template <class I>
ASSAY_INLINE auto unpack_rgba8_srgb(const I& word, const SrgbTables& tables,
                                    const Profile& profile) {
  return Rgba<decltype(to_float(word))>{
      decode_srgb(word & 255, tables), decode_srgb((word >> 8) & 255, tables),
      decode_srgb((word >> 16) & 255, tables), decode_unorm<8>((word >> 24) & 255, profile)};
}

template <PlainFloats T>
ASSAY_INLINE IntsOf<T> pack_rgb10a2(const Rgba<T>& c, const Profile& profile) {
  return encode_unorm<10>(c.r, profile) | (encode_unorm<10>(c.g, profile) << 10) |
         (encode_unorm<10>(c.b, profile) << 20) | (encode_unorm<2>(c.a, profile) << 30);
}

template <class I>
ASSAY_INLINE auto unpack_rgb10a2(const I& word, const Profile& profile) {
  return Rgba<decltype(to_float(word))>{
      decode_unorm<10>(word & 1023, profile), decode_unorm<10>((word >> 10) & 1023, profile),
      decode_unorm<10>((word >> 20) & 1023, profile), decode_unorm<2>((word >> 30) & 3, profile)};
}

/// Red is in the highest of the 16 bits.
template <PlainFloats T>
IntsOf<T> pack_rgb565(const Rgba<T>& c, const Profile& profile) {
  return (encode_unorm<5>(c.r, profile) << 11) | (encode_unorm<6>(c.g, profile) << 5) |
         encode_unorm<5>(c.b, profile);
}

template <class I>
auto unpack_rgb565(const I& word) {
  return Rgba<decltype(to_float(word))>{decode_unorm<5>((word >> 11) & 31),
                                        decode_unorm<6>((word >> 5) & 63),
                                        decode_unorm<5>(word & 31), 1.0F};
}

template <PlainFloats T>
std::array<IntsOf<T>, 2> pack_rgba16(const Rgba<T>& c, const Profile& profile) {
  return {encode_unorm<16>(c.r, profile) | (encode_unorm<16>(c.g, profile) << 16),
          encode_unorm<16>(c.b, profile) | (encode_unorm<16>(c.a, profile) << 16)};
}

template <class I>
auto unpack_rgba16(const I& rg, const I& ba) {
  return Rgba<decltype(to_float(rg))>{
      decode_unorm<16>(rg & 0xFFFF), decode_unorm<16>((rg >> 16) & 0xFFFF),
      decode_unorm<16>(ba & 0xFFFF), decode_unorm<16>((ba >> 16) & 0xFFFF)};
}

template <PlainFloats T>
ASSAY_INLINE std::array<IntsOf<T>, 2> pack_rgba16f(const Rgba<T>& c, const Profile& profile) {
  return {encode_half(c.r, profile) | (encode_half(c.g, profile) << 16),
          encode_half(c.b, profile) | (encode_half(c.a, profile) << 16)};
}

template <class I>
ASSAY_INLINE auto unpack_rgba16f(const I& rg, const I& ba) {
  return Rgba<decltype(to_float(rg))>{decode_half(rg), decode_half(rg >> 16), decode_half(ba),
                                      decode_half(ba >> 16)};
}

}  // namespace assay
