#include "core/block_image.hpp"

#include <algorithm>

#include "core/bptc.hpp"
#include "core/s3tc.hpp"

namespace assay {
namespace {

std::size_t bytes_of_block(BlockFormat format) {
  using enum BlockFormat;
  return format == bc1 || format == bc4 || format == bc4_signed ? 8 : 16;
}

}  // namespace

std::size_t block_image_bytes(BlockFormat format, Size size) {
  return bytes_of_block(format) * ((size.width + 3) / 4) * ((size.height + 3) / 4);
}

Image decode_block_image(BlockFormat format, Size size, std::string_view bytes) {
  const std::size_t length = bytes_of_block(format);
  const auto decode_as = [&](Format decoded, auto decode, auto... settings) {
    Image image(decoded, size);
    for (int y = 0; y < size.height; y += 4) {
      for (int x = 0; x < size.width; x += 4, bytes.remove_prefix(length)) {
        const auto texels = decode(BlockBits(bytes.substr(0, length)), settings...);
        for (int row = 0; row < std::min(4, size.height - y); ++row) {
          std::memcpy(image.texel(x, y + row), &texels[4 * row],
                      std::min(4, size.width - x) * sizeof texels[0]);
        }
      }
    }
    return image;
  };
  switch (format) {
    case BlockFormat::bc1: return decode_as(Format::rgba8, decode_bc1);
    case BlockFormat::bc2: return decode_as(Format::rgba8, decode_bc2);
    case BlockFormat::bc3: return decode_as(Format::rgba8, decode_bc3);
    case BlockFormat::bc4: return decode_as(Format::rgba16, decode_unsigned_rgtc, 1);
    case BlockFormat::bc4_signed: return decode_as(Format::rgba32f, decode_signed_rgtc, 1);
    case BlockFormat::bc5: return decode_as(Format::rgba16, decode_unsigned_rgtc, 2);
    case BlockFormat::bc5_signed: return decode_as(Format::rgba32f, decode_signed_rgtc, 2);
    case BlockFormat::bc6h: return decode_as(Format::rgba16f, decode_bc6h, false);
    case BlockFormat::bc6h_signed: return decode_as(Format::rgba16f, decode_bc6h, true);
    case BlockFormat::bc7: break;
  }
  return decode_as(Format::rgba8, decode_bc7);
}

}  // namespace assay
