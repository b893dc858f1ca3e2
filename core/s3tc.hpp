// One block of BC1 to BC5. The specification gives their texels as fractions, which GPUs round in
// different ways. Here each is rounded once: to the nearest code with halves up, or the nearest
// float.
#pragma once

#include "core/block_bits.hpp"

namespace assay {

/// With its one bit of alpha.
BlockTexels<std::uint8_t> decode_bc1(BlockBits bits);
BlockTexels<std::uint8_t> decode_bc2(BlockBits bits);
BlockTexels<std::uint8_t> decode_bc3(BlockBits bits);

/// BC4 has one channel, and BC5 two. The other colours are 0, and alpha is 1.
BlockTexels<std::uint16_t> decode_unsigned_rgtc(BlockBits bits, int channels);
BlockTexels<float> decode_signed_rgtc(BlockBits bits, int channels);

}  // namespace assay
