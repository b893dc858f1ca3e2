// Images that are stored as compressed blocks of 4x4 texels.
#pragma once

#include <string_view>

#include "core/image.hpp"

namespace assay {

enum class BlockFormat { bc1, bc2, bc3, bc4, bc4_signed, bc5, bc5_signed, bc6h, bc6h_signed, bc7 };

/// Blocks at the right and the bottom are stored whole.
std::size_t block_image_bytes(BlockFormat format, Size size);

/// `bytes` must be that long. BC4 and BC5 become `rgba16`, or `rgba32f` if they are signed, BC6H
/// becomes `rgba16f`, and the others `rgba8`.
Image decode_block_image(BlockFormat format, Size size, std::string_view bytes);

}  // namespace assay
