#include "core/image.hpp"

#include <cstring>

#include "core/codes.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"

namespace assay {
namespace {

using Words = std::array<Int, 4>;

Rgba<float> red(float value) { return {value, 0, 0, 1}; }

Int canonical_bits(float x) { return std::isnan(x) ? 0x7FC00000 : to_bits(x); }

Words pack(Format format, const Rgba<float>& c) {
  const auto two = [](const std::array<Int, 2>& words) { return Words{words[0], words[1]}; };
  switch (format) {
    case Format::r8: return {encode_unorm<8>(c.r, neutral_profile)};
    case Format::rgb565: return {pack_rgb565(c, neutral_profile)};
    case Format::rgba8: return {pack_rgba8(c, neutral_profile)};
    case Format::rgba8_srgb: return {pack_rgba8_srgb(c, srgb_tables(), neutral_profile)};
    case Format::rgb10a2: return {pack_rgb10a2(c, neutral_profile)};
    case Format::rgba16: return two(pack_rgba16(c, neutral_profile));
    case Format::rgba16f: return two(pack_rgba16f(c, neutral_profile));
    case Format::d16: return {encode_unorm<16>(c.r, neutral_profile)};
    case Format::s8:
    case Format::rg32ui: return {to_int(clamp(c.r, -1, 0x1p30F)), to_int(clamp(c.g, -1, 0x1p30F))};
    case Format::rgba32f:
    case Format::r32f:
    case Format::d32: break;
  }
  return {canonical_bits(c.r), canonical_bits(c.g), canonical_bits(c.b), canonical_bits(c.a)};
}

Rgba<float> unpack(Format format, const Words& words) {
  switch (format) {
    case Format::r8: return red(decode_unorm<8>(words[0]));
    case Format::rgb565: return unpack_rgb565(words[0]);
    case Format::rgba8: return unpack_rgba8(words[0]);
    case Format::rgba8_srgb: return unpack_rgba8_srgb(words[0], srgb_tables(), neutral_profile);
    case Format::rgb10a2: return unpack_rgb10a2(words[0], neutral_profile);
    case Format::rgba16: return unpack_rgba16(words[0], words[1]);
    case Format::rgba16f: return unpack_rgba16f(words[0], words[1]);
    case Format::d16: return red(decode_unorm<16>(words[0]));
    case Format::r32f:
    case Format::d32: return red(from_bits(words[0]));
    case Format::s8:
    case Format::rg32ui: return {to_float(words[0]), to_float(words[1]), 0, 1};
    case Format::rgba32f: break;
  }
  return std::bit_cast<Rgba<float>>(words);
}

}  // namespace

Size checked_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1 || width > limits::image_side || height > limits::image_side ||
      static_cast<std::size_t>(width * height) > limits::image_pixels) {
    fail("the size {}x{} is out of range: each side must be 1 to {}, with at most {} pixels in all",
         width, height, limits::image_side, limits::image_pixels);
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

std::array<Rgba<float>, 256> values_by_code(Format format) {
  std::array<Rgba<float>, 256> table;
  for (std::uint32_t code = 0; code < table.size(); ++code) {
    table[code] = unpack(format, {static_cast<Int>(code * 0x01010101U)});
  }
  return table;
}

Image::Image(Format format, Size size)
    : format_(format),
      size_(size),
      texel_bytes_(texel_bytes(format)),
      pitch_(texel_bytes_ * ((size.width + row_alignment - 1) & -row_alignment)),
      bytes_(pitch_ * size.height) {}

Rgba<float> Image::load(int x, int y) const {
  Words words{};
  std::memcpy(words.data(), texel(x, y), texel_bytes_);
  return unpack(format_, words);
}

void Image::store(int x, int y, const Rgba<float>& value) {
  std::memcpy(texel(x, y), pack(format_, value).data(), texel_bytes_);
}

}  // namespace assay
