// A file's numbers to the codes that a target stored.
#pragma once

#include <cstdint>
#include <optional>

#include "core/codes.hpp"
#include "golden/dump_channels.hpp"

namespace assay {

/// The number that a channel's bits spell. A UNORM's is its code.
inline float spelled_number(const FileChannel& channel, std::uint32_t bits) {
  if (channel.type != ChannelType::floating) return static_cast<float>(bits);
  return channel.bits == 16 ? decode_half(static_cast<Int>(bits)) : std::bit_cast<float>(bits);
}

/// Fills all but `file`. Throws if the file cannot tell the target's codes apart.
DumpedImage to_target_codes(const DumpedTexels& dumped, const TargetInfo& target,
                            std::optional<DumpEncoding> encoding);

}  // namespace assay
