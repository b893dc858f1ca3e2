#include "core/image_file.hpp"

#include <cstring>

#include "core/exr_file.hpp"
#include "core/stb_file.hpp"

namespace assay {
namespace {

bool is_png(Format format) {
  return format == Format::r8 || format == Format::s8 || format == Format::rgba8 ||
         format == Format::rgba8_srgb;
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

Image decode_texture(std::string_view bytes, const Warn& warn) {
  return is_exr(bytes) ? decode_exr_texture(bytes, warn) : decode_stb(bytes);
}

}  // namespace assay
