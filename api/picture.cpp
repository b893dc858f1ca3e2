#include "api/picture.hpp"

#include <algorithm>
#include <cstring>

#include "core/codes.hpp"
#include "core/image_file.hpp"
#include "core/names.hpp"

namespace assay {
namespace {

template <class Visit>
void for_each_texel(Size size, Visit visit) {
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) visit(x, y);
  }
}

/// `color(x, y)` is stored in `format`.
template <class Color>
std::string png_of(Size size, Format format, Color color) {
  Image picture(format, size);
  for_each_texel(size, [&](int x, int y) { picture.store(x, y, with_alpha(color(x, y), 1.0F)); });
  return encode_image(picture);
}

Debugger::Picture color_picture(const Image& image) {
  const bool plain = image.format() == Format::rgb10a2;
  return {png_of(image.size(), plain ? Format::rgba8 : Format::rgba8_srgb,
                 [&](int x, int y) { return image.load(x, y).rgb(); }),
          plain ? "0 to 1, not encoded" : "0 to 1, in sRGB"};
}

Debugger::Picture id_picture(const Image& image, std::size_t word) {
  const auto color = [&](int x, int y) {
    std::uint32_t id = 0;
    std::memcpy(&id, image.texel(x, y) + word * sizeof id, sizeof id);
    // Far apart for neighbouring numbers, and black for none.
    const std::uint32_t mixed = (id + 1) * 0x9E3779B1U;
    const auto part = [&](int shift) {
      return decode_unorm<8>(static_cast<Int>(mixed >> shift & 255));
    };
    return Vec3f{part(24), part(16), part(8)};
  };
  return {png_of(image.size(), Format::rgba8, color), "a colour for each number"};
}

/// From the least value of `scale` to its greatest.
Debugger::Picture grey_picture(const Image& image, std::size_t channel, const Image& scale) {
  const auto value = [&](const Image& from, int x, int y) {
    return std::bit_cast<std::array<float, 4>>(from.load(x, y))[channel] *
           (image.format() == Format::r8 ? 255.0F : 1.0F);
  };
  const bool depth = image.format() == Format::d16 || image.format() == Format::d32;
  float low = infinity;
  float high = -infinity;
  for_each_texel(image.size(), [&](int x, int y) {
    const float v = value(scale, x, y);
    // A cleared depth would leave no contrast for the others.
    if (!std::isfinite(v) || (depth && (v == 0 || v == 1))) return;
    if (image.format() == Format::r32f && v > 1e9F) return;
    low = min(v, low);
    high = max(v, high);
  });
  if (low >= high) {
    low = min(low, 0.0F);
    high = max(high, 1.0F);
  }
  return {png_of(image.size(), Format::r8,
                 [&](int x, int y) { return grey((value(image, x, y) - low) / (high - low)); }),
          fmt::format("black is {:.6g}, white is {:.6g}", low, high)};
}

}  // namespace

std::vector<std::string_view> picture_channels(Format format) {
  if (format == Format::rg32ui) return {"object", "triangle"};
  if (format == Format::r8 || format == Format::s8 || format == Format::d16 ||
      is_one_float(format)) {
    return {"value"};
  }
  return {"rgb", "r", "g", "b", "a"};
}

namespace {

Debugger::Picture scaled_picture(const Image& image, std::string_view channel, const Image& scale) {
  const std::size_t index = index_of_name(channel, picture_channels(image.format()));
  if (image.format() == Format::rg32ui) return id_picture(image, index);
  if (channel == "rgb") return color_picture(image);
  return grey_picture(image, channel == "value" ? 0 : index - 1, scale);
}

}  // namespace

Debugger::Picture make_picture(const Image& image, std::string_view channel) {
  return scaled_picture(image, channel, image);
}

CheckFailure::Pictures compare_pictures(const Image& golden, const Image& candidate,
                                        std::string_view channel,
                                        std::span<const Vec2<int>> failures) {
  const std::string_view shown =
      channel == "r" || channel == "g" || channel == "b" ? "rgb" : channel;
  const Size size = golden.size();
  Image difference(Format::rgba8, size);
  for_each_texel(size, [&](int x, int y) {
    const bool same =
        std::memcmp(golden.texel(x, y), candidate.texel(x, y), texel_bytes(golden.format())) == 0;
    difference.store(x, y,
                     same ? Rgba<float>{0.08F, 0.08F, 0.1F, 1} : Rgba<float>{0.2F, 0.35F, 0.6F, 1});
  });
  for (const Vec2<int> at : failures) difference.store(at.x, at.y, {1, 0.25F, 0.15F, 1});
  return {{size.width, size.height},
          scaled_picture(golden, shown, golden).png,
          scaled_picture(candidate, shown, golden).png,
          encode_image(difference),
          "red is out of range, blue differs within its range, and black is identical"};
}

std::string heat_map_png(const Image& picture, const BenchResult::Tiles& tiles) {
  // Brightness rises all the way, so the order survives in grey and for the colour-blind.
  constexpr std::array<Vec3f, 4> ramp{
      {{0.04F, 0.05F, 0.3F}, {0.5F, 0.1F, 0.55F}, {0.95F, 0.3F, 0.15F}, {1, 0.97F, 0.35F}}};
  const double greatest = std::max(std::ranges::max(tiles.ms), 1e-9);
  return png_of(picture.size(), Format::rgba8, [&](int x, int y) {
    const double ms = tiles.ms[y / tiles.side * tiles.count[0] + x / tiles.side];
    const auto place = static_cast<float>(3 * ms / greatest);
    const int step = std::min(to_int(place), 2);
    const float shade = sqrt(picture.load(x, y).g);
    return lerp(ramp[step], ramp[step + 1], place - to_float(step)) * (0.7F + 0.3F * shade);
  });
}

}  // namespace assay
