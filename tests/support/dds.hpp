// DDS files from their parts, after Microsoft's description of DDS_HEADER.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <string>

#include "core/image.hpp"

namespace assay::test {

/// With the legacy header.
inline std::string dds(const std::string& fourcc, Size size, const std::string& data,
                       int levels = 1) {
  std::array<int, 31> words{124, 0x21007, size.height, size.width, 0, 0, levels};
  words[18] = 32;
  words[19] = 4;
  std::memcpy(&words[20], fourcc.data(), fourcc.size());
  words[26] = 0x1000;
  const auto header = std::bit_cast<std::array<char, 124>>(words);
  return "DDS " + std::string(header.begin(), header.end()) + data;
}

/// With the DX10 header.
inline std::string dds(int dxgi_format, Size size, const std::string& data, int levels = 1) {
  const auto more = std::bit_cast<std::array<char, 20>>(std::array{dxgi_format, 3, 0, 1, 0});
  return dds("DX10", size, std::string(more.begin(), more.end()) + data, levels);
}

struct BitField {
  std::uint64_t value;
  int bits;
};

/// A compressed block, from its lowest bits up.
inline std::string packed_bits(std::initializer_list<BitField> fields) {
  std::string bytes;
  int at = 0;
  for (const BitField& field : fields) {
    for (int bit = 0; bit < field.bits; ++bit, ++at) {
      if (at % 8 == 0) bytes += '\0';
      bytes.back() = static_cast<char>(bytes.back() | (field.value >> bit & 1) << at % 8);
    }
  }
  return bytes;
}

/// A BC1 block that is all of one 5:6:5 colour.
inline std::string flat_bc1(std::uint16_t color) { return packed_bits({{color, 16}, {0, 48}}); }

}  // namespace assay::test
