#include "core/image_file.hpp"

#include <cstring>

#include "core/dds_file.hpp"
#include "core/exr_file.hpp"
#include "core/stb_file.hpp"

namespace assay {
namespace {

bool is_png(Format format) {
  return format == Format::r8 || format == Format::s8 || format == Format::rgba8 ||
         format == Format::rgba8_srgb;
}

void make_unsigned(Image& level, int channels) {
  for (int y = 0; y < level.size().height; ++y) {
    for (int x = 0; x < level.size().width; ++x) {
      Rgba<float> texel = level.load(x, y);
      texel.r = 0.5F * texel.r + 0.5F;
      if (channels > 1) texel.g = 0.5F * texel.g + 0.5F;
      level.store(x, y, texel);
    }
  }
}

std::vector<Image> decode_dds_texture(std::string_view bytes, const Warn& warn) {
  std::vector<Image> levels = decode_dds(bytes);
  const DdsTraits traits = dds_traits(bytes);
  if (traits.premultiplied) {
    warn("its colours are premultiplied by alpha, and are used as they are");
  }
  for (Image& level : levels) {
    if (traits.signed_channels > 0) make_unsigned(level, traits.signed_channels);
  }
  return levels;
}

}  // namespace

std::string_view file_extension(Format format) { return is_png(format) ? ".png" : ".exr"; }

std::string encode_image(const Image& image, const Workers& workers) {
  return is_png(image.format()) ? encode_png(image) : encode_exr(image, workers);
}

Image decode_image(std::string_view bytes, Format format) {
  if (!is_png(format)) return decode_exr(bytes, format);
  const Image rgba = decode_stb(bytes);
  if (rgba.format() != Format::rgba8) fail("has more than the 8 bits a channel of this target");
  Image image(format, rgba.size());
  for (int y = 0; y < image.size().height; ++y) {
    for (int x = 0; x < image.size().width; ++x) {
      std::memcpy(image.texel(x, y), rgba.texel(x, y), texel_bytes(format));
    }
  }
  return image;
}

std::vector<Image> decode_texture_levels(std::string_view bytes, const Warn& warn,
                                         std::optional<int> part) {
  if (part && !is_exr(bytes)) fail("is not an EXR file, so it has no parts");
  if (bytes.starts_with("DDS ")) return decode_dds_texture(bytes, warn);
  std::vector<Image> levels;
  levels.push_back(is_exr(bytes) ? decode_exr_texture(bytes, part, warn) : decode_stb(bytes));
  return levels;
}

Image decode_texture(std::string_view bytes, const Warn& warn) {
  return std::move(decode_texture_levels(bytes, warn).front());
}

}  // namespace assay
