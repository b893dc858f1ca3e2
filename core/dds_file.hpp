// DirectDraw Surface files: one uncompressed 2D image and its mips.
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

/// The inverse of `encode_dds`: the levels, largest first. Errors give the cause; callers add the
/// file's name.
std::vector<Image> decode_dds(std::string_view bytes);

/// With the DX10 extension.
inline constexpr std::size_t dds_header_bytes = 148;

/// Of any program's file, under either header. It needs only the first `dds_header_bytes`.
TexelLayout dds_layout(std::string_view bytes);

/// The first level of such a file.
FileTexels dds_texels(std::string_view bytes);

}  // namespace assay
