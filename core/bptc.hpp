// One block of BC6H or BC7. The specification fixes every bit of both.
#pragma once

#include "core/block_bits.hpp"

namespace assay {

/// The bits of half floats. A reserved mode gives opaque black.
BlockTexels<std::uint16_t> decode_bc6h(BlockBits bits, bool is_signed);

/// The reserved mode gives transparent black.
BlockTexels<std::uint8_t> decode_bc7(BlockBits bits);

}  // namespace assay
