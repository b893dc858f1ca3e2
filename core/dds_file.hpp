// DirectDraw Surface files: one 2D image and its mips.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/file_texels.hpp"
#include "core/image.hpp"

namespace assay {

/// `levels` is a whole or partial mip chain, in one of the RGBA formats of 8, 16 or 32 bits.
std::string encode_dds(std::span<const Image> levels);

/// The levels, largest first, with the values that a GPU samples. It reads what `encode_dds`
/// writes, BC1 to BC7, and plain UNORM texels. Errors give the cause; callers add the file's name.
std::vector<Image> decode_dds(std::string_view bytes);

/// What the levels themselves do not say.
struct DdsTraits {
  /// Of BC4 and BC5: this many channels run from -1 to 1.
  int signed_channels = 0;
  bool premultiplied = false;
};

/// Of a file that `decode_dds` reads.
DdsTraits dds_traits(std::string_view bytes);

/// With the DX10 extension.
inline constexpr std::size_t dds_header_bytes = 148;

/// Of any program's uncompressed file, under either header. It needs only the first
/// `dds_header_bytes`.
TexelLayout dds_layout(std::string_view bytes);

/// The first level of such a file.
FileTexels dds_texels(std::string_view bytes);

}  // namespace assay
