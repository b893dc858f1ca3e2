#include "core/texel_codes.hpp"

#include <fmt/format.h>

#include <cstring>

namespace assay {

std::vector<std::int64_t> texel_codes(Format format, const void* texel) {
  std::array<std::uint32_t, 4> words{};
  std::memcpy(words.data(), texel, texel_bytes(format));
  const auto [a, b, c, d] = words;
  switch (format) {
    case Format::rgb565: return {a >> 11, a >> 5 & 63, a & 31};
    case Format::rgba8:
    case Format::rgba8_srgb: return {a & 255, a >> 8 & 255, a >> 16 & 255, a >> 24};
    case Format::rgb10a2: return {a & 1023, a >> 10 & 1023, a >> 20 & 1023, a >> 30};
    case Format::rgba16:
    case Format::rgba16f: return {a & 0xFFFF, a >> 16, b & 0xFFFF, b >> 16};
    case Format::rgba32f: return {a, b, c, d};
    case Format::rg32ui: return {a, b};
    default: return {a};
  }
}

std::string describe_texel(const Image& image, int x, int y) {
  const Rgba<float> v = image.load(x, y);
  if (is_one_float(image.format())) return fmt::format("{}", v.r);
  if (image.format() == Format::rgba16f || image.format() == Format::rgba32f) {
    return fmt::format("({}, {}, {}, {})", v.r, v.g, v.b, v.a);
  }
  const std::vector<std::int64_t> codes = texel_codes(image.format(), image.texel(x, y));
  return codes.size() == 1 ? fmt::format("{}", codes[0])
                           : fmt::format("({})", fmt::join(codes, ", "));
}

}  // namespace assay
