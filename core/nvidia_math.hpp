// The arithmetic of NVIDIA's special function unit and of its blender.
#pragma once

#include "core/codes.hpp"
#include "core/measured_nvidia.hpp"

namespace assay {

/// For a normal float. It is within an ulp, and 0 where that would be a denormal.
template <PlainFloats T>
T nvidia_reciprocal(const T& value) {
  using I = IntsOf<T>;
  const I bits = to_bits(value);
  const I part = (bits >> 16) & 127;
  const I x = bits & 0xFFFF;
  // The squarer leaves out the 17 low columns of its partial products.
  I square = 0;
  for (int bit = 9; bit < 16; ++bit) {
    const I row = ((x & ((1 << bit) - 1)) >> (16 - bit)) + (1 << (2 * bit - 17));
    square = square + select((x & (1 << bit)) == 0, I(0), row);
  }
  // The sum has 39 bits, so the low eight are added apart.
  const I slope = gather(measured::nvidia_reciprocal_slopes.data(), part);
  const I low = gather(measured::nvidia_reciprocal_bends.data(), part) * square - slope * (x & 255);
  const I high = (((low + 2023) >> 8) - slope * (x >> 8)) >> 5;
  const I mantissa = (gather(measured::nvidia_reciprocal_values.data(), part) + high) >> 2;
  const I result = ((252 - ((bits >> 23) & 255)) << 23) + mantissa;
  return from_bits(select(result < (1 << 23), I(0), result) | (bits & INT32_MIN));
}

/// The half that `source * alpha + below * kept` stores. The source and its alpha become halves
/// first. None may be negative, and `below` must be finite.
template <PlainFloats T>
IntsOf<T> nvidia_blend(const T& source, const T& alpha, const T& below, bool add) {
  using I = IntsOf<T>;
  const T color = decode_half(truncated_half(source));
  const T share = decode_half(truncated_half(alpha));
  const T kept = add ? T(1.0F) : decode_half(encode_half(1.0F - share));
  const auto power = [](const T& x) { return from_bits(to_bits(x) & 0x7F800000); };
  const T unit =
      max(max(power(color) * power(share), power(below) * power(kept)) * 0x1p-13F, T(0x1p-100F));
  // What a product loses in being aligned is kept as a sticky bit.
  const auto aligned = [&](const T& product) {
    const T steps = product / unit;
    return to_int(steps) | select(floor(steps) == steps, I(0), I(1));
  };
  const I sum = aligned(color * share) + aligned(below * kept);
  return encode_half(min(from_bits(to_bits(to_float(sum & ~1)) | (sum & 1)) * unit, T(65504.0F)));
}

}  // namespace assay
