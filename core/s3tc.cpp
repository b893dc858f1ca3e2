// After the chapters on S3TC and RGTC of the Khronos Data Format Specification.

#include "core/s3tc.hpp"

#include <algorithm>

namespace assay {
namespace {

/// Below 2^31 for numerators up to 35 * 255 and codes of 16 bits.
int nearest_code(int numerator, int denominator, int largest_code) {
  return (2 * numerator * largest_code + denominator) / (2 * denominator);
}

/// Only in BC1 does the order of the two colours choose between four shades and three.
BlockTexels<std::uint8_t> take_s3tc_colors(BlockBits& bits, bool order_matters) {
  const int first = bits.take(16);
  const int second = bits.take(16);
  const auto mix = [&](int first_parts, int second_parts) {
    const auto channel = [&](int shift, int mask) {
      const int sum =
          first_parts * (first >> shift & mask) + second_parts * (second >> shift & mask);
      return static_cast<std::uint8_t>(nearest_code(sum, (first_parts + second_parts) * mask, 255));
    };
    return std::array<std::uint8_t, 4>{channel(11, 31), channel(5, 63), channel(0, 31), 255};
  };
  std::array palette{mix(1, 0), mix(0, 1), mix(2, 1), mix(1, 2)};
  if (order_matters && first <= second) {
    palette[2] = mix(1, 1);
    palette[3] = {};
  }
  BlockTexels<std::uint8_t> texels{};
  for (auto& texel : texels) texel = palette[bits.take(2)];
  return texels;
}

/// Fifths and sevenths of a code are both whole numbers of these.
constexpr int rgtc_parts = 35;

/// One channel of each texel, in 35ths of a code.
std::array<int, 16> take_rgtc_channel(BlockBits& bits, bool is_signed) {
  const auto take_code = [&] { return is_signed ? sign_extended(bits.take(8), 8) : bits.take(8); };
  const int first = take_code();
  const int second = take_code();
  const int lowest = is_signed ? -127 : 0;
  const auto mix = [&](int step, int steps) {
    return ((steps - step) * std::max(first, lowest) + step * std::max(second, lowest)) *
           (rgtc_parts / steps);
  };
  std::array<int, 8> palette{mix(0, 1), mix(1, 1)};
  palette[6] = lowest * rgtc_parts;
  palette[7] = (is_signed ? 127 : 255) * rgtc_parts;
  const int steps = first > second ? 7 : 5;
  for (int step = 1; step < steps; ++step) palette[step + 1] = mix(step, steps);

  std::array<int, 16> values{};
  for (int& value : values) value = palette[bits.take(3)];
  return values;
}

}  // namespace

BlockTexels<std::uint8_t> decode_bc1(BlockBits bits) { return take_s3tc_colors(bits, true); }

BlockTexels<std::uint8_t> decode_bc2(BlockBits bits) {
  std::array<int, 16> alpha{};
  for (int& code : alpha) code = bits.take(4);
  BlockTexels<std::uint8_t> texels = take_s3tc_colors(bits, false);
  for (std::size_t i = 0; i < texels.size(); ++i) texels[i][3] = nearest_code(alpha[i], 15, 255);
  return texels;
}

BlockTexels<std::uint8_t> decode_bc3(BlockBits bits) {
  const std::array<int, 16> alpha = take_rgtc_channel(bits, false);
  BlockTexels<std::uint8_t> texels = take_s3tc_colors(bits, false);
  for (std::size_t i = 0; i < texels.size(); ++i) {
    texels[i][3] = nearest_code(alpha[i], 255 * rgtc_parts, 255);
  }
  return texels;
}

BlockTexels<std::uint16_t> decode_unsigned_rgtc(BlockBits bits, int channels) {
  BlockTexels<std::uint16_t> texels{};
  texels.fill({0, 0, 0, 65535});
  for (int channel = 0; channel < channels; ++channel) {
    const std::array<int, 16> values = take_rgtc_channel(bits, false);
    for (std::size_t i = 0; i < texels.size(); ++i) {
      texels[i][channel] = nearest_code(values[i], 255 * rgtc_parts, 65535);
    }
  }
  return texels;
}

BlockTexels<float> decode_signed_rgtc(BlockBits bits, int channels) {
  BlockTexels<float> texels{};
  texels.fill({0, 0, 0, 1});
  for (int channel = 0; channel < channels; ++channel) {
    const std::array<int, 16> values = take_rgtc_channel(bits, true);
    for (std::size_t i = 0; i < texels.size(); ++i) {
      texels[i][channel] = static_cast<float>(values[i]) / (127 * rgtc_parts);
    }
  }
  return texels;
}

}  // namespace assay
