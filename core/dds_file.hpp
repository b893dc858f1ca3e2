// DirectDraw Surface files: one uncompressed 2D image and its mips, under the DX10 header.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/image.hpp"

namespace assay {

/// `levels` is a whole or partial mip chain, in one of the RGBA formats of 8, 16 or 32 bits.
std::string encode_dds(std::span<const Image> levels);

/// The levels, largest first. Errors give the cause; callers add the file's name.
std::vector<Image> decode_dds(std::string_view bytes);

}  // namespace assay
