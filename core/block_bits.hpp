// What the decoders of compressed blocks share.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace assay {

/// The four channels of each of a block's 4x4 texels, row after row.
template <class Channel>
using BlockTexels = std::array<std::array<Channel, 4>, 16>;

/// Hands out a block's bits, from the lowest up.
class BlockBits {
 public:
  /// Of 8 or 16 bytes.
  explicit BlockBits(std::string_view block) {
    std::memcpy(words_.data(), block.data(), block.size());
  }

  /// 0 to 16 bits.
  int take(int count) {
    if (count == 0) return 0;
    const auto value = static_cast<int>(words_[0] & ((1U << count) - 1));
    words_ = {words_[0] >> count | words_[1] << (64 - count), words_[1] >> count};
    return value;
  }

 private:
  std::array<std::uint64_t, 2> words_{};
};

/// The low `bits` of `value`, as a two's complement number.
inline int sign_extended(int value, int bits) {
  const int sign = 1 << (bits - 1);
  return ((value & (2 * sign - 1)) ^ sign) - sign;
}

}  // namespace assay
