#include "check/codes.hpp"

#include <cstring>

#include "core/codes.hpp"

namespace assay {
namespace {

constexpr Int greatest_half = 0x7BFF;

/// From a sign and a magnitude.
Int in_order(std::uint32_t bits, std::uint32_t sign, std::uint32_t infinite) {
  const std::uint32_t magnitude = bits & (sign - 1);
  if (magnitude > infinite) return static_cast<Int>(infinite + 1);
  return (bits & sign) != 0 ? -static_cast<Int>(magnitude) : static_cast<Int>(magnitude);
}

/// Of each channel, from the lowest on.
std::array<int, 4> channel_bits(Format format) {
  switch (format) {
    case Format::r8:
    case Format::s8: return {8};
    case Format::d16: return {16};
    case Format::r32f:
    case Format::d32: return {32};
    case Format::rg32ui: return {32, 32};
    case Format::rgb10a2: return {10, 10, 10, 2};
    case Format::rgba16f: return {16, 16, 16, 16};
    default: return {8, 8, 8, 8};
  }
}

/// The code that a known device stores.
Int device_code(Format format, int channel, float value, const Profile& profile) {
  switch (format) {
    case Format::rgb10a2:
      return channel < 3 ? encode_unorm<10>(value, profile) : encode_unorm<2>(value, profile);
    case Format::rgba8_srgb:
      return channel < 3 ? encode_srgb(value, srgb_tables(profile))
                         : encode_srgb_alpha(value, srgb_tables(profile), profile);
    case Format::rgba16f: return encode_half(clamp(value, 0, 65504), profile);
    case Format::d16: return encode_unorm<16>(value, profile);
    case Format::d32: return to_bits(saturate(value));
    case Format::r32f: return codes_of(format, &value)[0];
    default: return encode_unorm<8>(value, profile);
  }
}

/// In codes, from the ideal value. 0 where the profile's own store is exact.
float store_reach(bool srgb, const Profile& profile) {
  if (!profile.leeway.measured) return profile.leeway.rounding;
  if (!srgb || !profile.software()) return 0;
  // Their curves are approximations, and lavapipe's depends on the CPU.
  return profile.device == Device::lavapipe ? 0.75F : 0.51F;
}

/// `side` is -1 for the least code, and 1 for the greatest.
Int extreme_code(Format format, int channel, float value, float side, const Profile& profile) {
  const bool srgb = format == Format::rgba8_srgb && channel < 3;
  const float reach = store_reach(srgb, profile);
  const Int own = device_code(format, channel, value, profile);
  if (reach == 0 || is_one_float(format)) return own;
  if (format == Format::rgba16f) {
    const bool beyond = (clamp(value, 0, 65504) - decode_half(own)) * side > 0;
    return beyond ? own + to_int(side) : own;
  }
  float x = saturate(value);
  if (srgb && x < 1) x = x <= 0.0031308F ? x * 12.92F : 1.055F * pow(x, 1 / 2.4F) - 0.055F;
  const auto ideal = static_cast<double>(x) * ((1 << channel_bits(format)[channel]) - 1);
  const double furthest = ideal + static_cast<double>(side * (reach - 1e-4F));
  return static_cast<Int>(side < 0 ? std::ceil(furthest) : std::floor(furthest));
}

float read_code(Format format, int channel, Int code, const Profile& profile) {
  switch (format) {
    case Format::rgb10a2:
      return channel < 3 ? decode_unorm<10>(code, profile) : decode_unorm<2>(code, profile);
    case Format::rgba16f: return code < 0 ? -decode_half(-code) : decode_half(code);
    case Format::d16: return decode_unorm<16>(code, profile);
    case Format::rg32ui: return to_float(code);
    case Format::r32f:
    case Format::d32: return code < 0 ? -from_bits(-code) : from_bits(code);
    default: return decode_unorm<8>(code, profile);
  }
}

}  // namespace

CodeRange CodeRange::any(Format format) {
  CodeRange range;
  for (int c = 0; c < channel_count(format); ++c) {
    const int bits = channel_bits(format)[c];
    range.low[c] = format == Format::rg32ui ? INT32_MIN : 0;
    range.high[c] = bits == 32 ? INT32_MAX : (1 << bits) - 1;
  }
  if (format == Format::rgba16f) range.high.fill(greatest_half);
  if (format == Format::d32) range.high[0] = to_bits(1.0F);
  if (format == Format::r32f) range = {{-to_bits(unbounded)}, {to_bits(unbounded)}};
  return range;
}

void CodeRange::add(const CodeRange& other) {
  for (int c = 0; c < 4; ++c) {
    low[c] = std::min(low[c], other.low[c]);
    high[c] = std::max(high[c], other.high[c]);
  }
}

int channel_count(Format format) {
  const std::array<int, 4> bits = channel_bits(format);
  if (bits[2] > 0) return 4;
  return bits[1] > 0 ? 2 : 1;
}

std::string_view channel_name(Format format, int channel) {
  if (format == Format::rg32ui) return channel == 0 ? "object" : "triangle";
  return channel_count(format) == 1 ? "value" : std::string_view("rgba").substr(channel, 1);
}

Codes codes_of(Format format, const void* texel) {
  const auto word = [&]<class Word>(Word value, int index) {
    std::memcpy(&value, static_cast<const char*>(texel) + index * sizeof value, sizeof value);
    return value;
  };
  const auto byte = [&](int i) { return Int{word(std::uint8_t{}, i)}; };
  const auto sixteen = [&](int i) { return in_order(word(std::uint16_t{}, i), 0x8000, 0x7C00); };
  switch (format) {
    case Format::r8:
    case Format::s8: return {byte(0)};
    case Format::d16: return {word(std::uint16_t{}, 0)};
    case Format::r32f:
    case Format::d32: return {in_order(word(std::uint32_t{}, 0), 0x80000000, 0x7F800000)};
    case Format::rg32ui: return {word(Int{}, 0), word(Int{}, 1)};
    case Format::rgba16f: return {sixteen(0), sixteen(1), sixteen(2), sixteen(3)};
    case Format::rgb10a2: {
      const Int all = word(Int{}, 0);
      return {all & 1023, all >> 10 & 1023, all >> 20 & 1023, all >> 30 & 3};
    }
    default: return {byte(0), byte(1), byte(2), byte(3)};
  }
}

void copy_channels(const Image& from, unsigned channels, Image& to) {
  if (channels == all_channels(from.format())) {
    to = from;
    return;
  }
  std::uint64_t mask = 0;
  for (int c = channel_count(from.format()) - 1; c >= 0; --c) {
    const int bits = channel_bits(from.format())[c];
    mask = mask << bits | ((channels >> c & 1U) != 0 ? (std::uint64_t{1} << bits) - 1 : 0);
  }
  const std::size_t bytes = texel_bytes(from.format());
  for (int y = 0; y < from.size().height && mask != 0; ++y) {
    for (std::size_t i = 0; i < from.row(y).size(); ++i) {
      const auto own = static_cast<std::uint8_t>(mask >> (i & (bytes - 1)) * 8);
      to.texel(0, y)[i] = (from.row(y)[i] & own) | (to.row(y)[i] & ~own);
    }
  }
}

CodeRange legal_codes(Format format, std::span<const Interval> values, const Profile& profile) {
  CodeRange range;
  for (int c = 0; c < std::ssize(values); ++c) {
    const auto [low, high] = values[c];
    // For constants that are folded, and divisions by them, which the reference does another way.
    const float slack = low == high ? 0 : max(-low, high) * 0x1p-22F;
    range.low[c] = extreme_code(format, c, low - slack, -1, profile);
    range.high[c] = extreme_code(format, c, high + slack, 1, profile);
  }
  return range;
}

Interval read_codes(Format format, int channel, Int low, Int high, const Profile& profile) {
  if (format != Format::rgba8_srgb || channel == 3) {
    const float first = read_code(format, channel, low, profile);
    return {first, low == high ? first : read_code(format, channel, high, profile)};
  }
  const SrgbTables& tables = srgb_tables(profile);
  if (profile.leeway.measured) return {tables.decode[low], tables.decode[high]};
  const FourFloats error = srgb_decode_error(FourFloats{tables.decode[low], tables.decode[high]});
  return {tables.decode[low] - error[0], tables.decode[high] + error[1]};
}

double shown_code(Format format, Int code) {
  if (format != Format::rgba16f && !is_one_float(format)) return code;
  return static_cast<double>(read_code(format, 0, code, neutral_profile));
}

}  // namespace assay
