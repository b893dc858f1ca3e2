// After the chapter "BPTC Compressed Texture Image Formats" of the Khronos Data Format
// Specification.

#include "core/bptc.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/bptc_partitions.hpp"

namespace assay {
namespace {

/// Two for each subset, each with its channels.
using Endpoints = std::array<std::array<int, 4>, 6>;
/// For each texel, the share of its second endpoint, in 64ths.
using BptcWeights = std::array<int, 16>;

std::string_view bptc_partition(int subsets, int number) {
  if (subsets == 1) return bptc_one_subset;
  return subsets == 2 ? bptc_two_subsets[number] : bptc_three_subsets[number];
}

bool is_anchor(char letter) { return letter < 'a'; }

BptcWeights take_weights(BlockBits& bits, int index_bits, std::string_view partition) {
  const int last = (1 << index_bits) - 1;
  BptcWeights weights{};
  for (std::size_t texel = 0; texel < weights.size(); ++texel) {
    const int index = bits.take(is_anchor(partition[texel]) ? index_bits - 1 : index_bits);
    // The specification's tables hold the nearest 64ths.
    weights[texel] = (64 * index + last / 2) / last;
  }
  return weights;
}

int between_endpoints(const Endpoints& ends, char letter, int channel, int weight) {
  const int first = 2 * (letter - (is_anchor(letter) ? 'A' : 'a'));
  return ((64 - weight) * ends[first][channel] + weight * ends[first + 1][channel] + 32) >> 6;
}

/// All but `subsets` are numbers of bits.
struct Bc7Mode {
  int subsets, partition, rotation, selection, color, alpha, endpoint_p, shared_p, index,
      second_index;
};

constexpr std::array<Bc7Mode, 8> bc7_modes{{
    {3, 4, 0, 0, 4, 0, 1, 0, 3, 0},
    {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
    {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
    {1, 0, 2, 1, 5, 6, 0, 0, 2, 3},
    {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, 0, 4, 0},
    {2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
}};

Endpoints take_bc7_endpoints(BlockBits& bits, const Bc7Mode& mode) {
  const std::array widths{mode.color, mode.color, mode.color, mode.alpha};
  Endpoints ends{};
  for (int channel = 0; channel < 4; ++channel) {
    for (int end = 0; end < 2 * mode.subsets; ++end) {
      ends[end][channel] = bits.take(widths[channel]);
    }
  }
  const int p_bits = mode.endpoint_p + mode.shared_p;
  int p = 0;
  for (int end = 0; end < 2 * mode.subsets; ++end) {
    if (mode.shared_p == 0 || end % 2 == 0) p = bits.take(p_bits);
    for (int channel = 0; channel < 4; ++channel) {
      const int width = widths[channel] + p_bits;
      const int high = (ends[end][channel] << p_bits | p) << (8 - width);
      ends[end][channel] = widths[channel] == 0 ? 255 : high | high >> width;
    }
  }
  return ends;
}

struct Bc6hMode {
  struct Bit {
    std::uint8_t endpoint, channel, place;
  };

  /// In `layout`, "G2:3-0" is bits 3 to 0 of endpoint 2's green, and "R0:A" is bit 10 of endpoint
  /// 0's red. The last bit named comes first in the block.
  consteval Bc6hMode(int mode_number, std::string_view layout) : number(mode_number) {
    const auto digit = [](char c) { return c <= '9' ? c - '0' : c - 'A' + 10; };
    while (!layout.empty()) {
      const std::string_view field = layout.substr(0, layout.find(' '));
      layout.remove_prefix(std::min(field.size() + 1, layout.size()));
      const auto endpoint = static_cast<std::uint8_t>(digit(field[1]));
      const auto channel = static_cast<std::uint8_t>(std::string_view("RGB").find(field[0]));
      const int first = digit(field.back());
      const int last = digit(field[3]);
      const int step = last < first ? -1 : 1;
      for (int place = first; place != last + step; place += step) {
        bits[length++] = {endpoint, channel, static_cast<std::uint8_t>(place)};
        ++widths[endpoint][channel];
      }
    }
  }

  [[nodiscard]] int subsets() const { return widths[2][0] == 0 ? 1 : 2; }
  /// The later endpoints are offsets from the first, with fewer bits.
  [[nodiscard]] bool transformed() const { return widths[1][0] < widths[0][0]; }

  int number;
  std::array<Bit, 75> bits{};
  int length = 0;
  Endpoints widths{};
};

constexpr std::array<Bc6hMode, 14> bc6h_modes{{
    {0,
     "G2:4 B2:4 B3:4 R0:9-0 G0:9-0 B0:9-0 R1:4-0 G3:4 G2:3-0 G1:4-0 B3:0 G3:3-0 B1:4-0 B3:1 B2:3-0 "
     "R2:4-0 B3:2 R3:4-0 B3:3"},
    {1,
     "G2:5 G3:5-4 R0:6-0 B3:1-0 B2:4 G0:6-0 B2:5 B3:2 G2:4 B0:6-0 B3:3 B3:4-5 R1:5-0 G2:3-0 G1:5-0 "
     "G3:3-0 B1:5-0 B2:3-0 R2:5-0 R3:5-0"},
    {2,
     "R0:9-0 G0:9-0 B0:9-0 R1:4-0 R0:A G2:3-0 G1:3-0 G0:A B3:0 G3:3-0 B1:3-0 B0:A B3:1 B2:3-0 "
     "R2:4-0 B3:2 R3:4-0 B3:3"},
    {6,
     "R0:9-0 G0:9-0 B0:9-0 R1:3-0 R0:A G3:4 G2:3-0 G1:4-0 G0:A G3:3-0 B1:3-0 B0:A B3:1 B2:3-0 "
     "R2:3-0 B3:0 B3:2 R3:3-0 G2:4 B3:3"},
    {10,
     "R0:9-0 G0:9-0 B0:9-0 R1:3-0 R0:A B2:4 G2:3-0 G1:3-0 G0:A B3:0 G3:3-0 B1:4-0 B0:A B2:3-0 "
     "R2:3-0 B3:2-1 R3:3-0 B3:3-4"},
    {14,
     "R0:8-0 B2:4 G0:8-0 G2:4 B0:8-0 B3:4 R1:4-0 G3:4 G2:3-0 G1:4-0 B3:0 G3:3-0 B1:4-0 B3:1 B2:3-0 "
     "R2:4-0 B3:2 R3:4-0 B3:3"},
    {18,
     "R0:7-0 G3:4 B2:4 G0:7-0 B3:2 G2:4 B0:7-0 B3:4-3 R1:5-0 G2:3-0 G1:4-0 B3:0 G3:3-0 B1:4-0 B3:1 "
     "B2:3-0 R2:5-0 R3:5-0"},
    {22,
     "R0:7-0 B3:0 B2:4 G0:7-0 G2:4-5 B0:7-0 G3:5 B3:4 R1:4-0 G3:4 G2:3-0 G1:5-0 G3:3-0 B1:4-0 B3:1 "
     "B2:3-0 R2:4-0 B3:2 R3:4-0 B3:3"},
    {26,
     "R0:7-0 B3:1 B2:4 G0:7-0 B2:5 G2:4 B0:7-0 B3:4-5 R1:4-0 G3:4 G2:3-0 G1:4-0 B3:0 G3:3-0 B1:5-0 "
     "B2:3-0 R2:4-0 B3:2 R3:4-0 B3:3"},
    {30,
     "R0:5-0 G3:4 B3:1-0 B2:4 G0:5-0 G2:5 B2:5 B3:2 G2:4 B0:5-0 G3:5 B3:3 B3:4-5 R1:5-0 G2:3-0 "
     "G1:5-0 G3:3-0 B1:5-0 B2:3-0 R2:5-0 R3:5-0"},
    {3, "R0:9-0 G0:9-0 B0:9-0 R1:9-0 G1:9-0 B1:9-0"},
    {7, "R0:9-0 G0:9-0 B0:9-0 R1:8-0 R0:A G1:8-0 G0:A B1:8-0 B0:A"},
    {11, "R0:9-0 G0:9-0 B0:9-0 R1:7-0 R0:A-B G1:7-0 G0:A-B B1:7-0 B0:A-B"},
    {15, "R0:9-0 G0:9-0 B0:9-0 R1:3-0 R0:A-F G1:3-0 G0:A-F B1:3-0 B0:A-F"},
}};

/// Widens the low `width` bits of `stored` to 16.
int unquantize_bc6h(int stored, int width, bool is_signed) {
  const int value = is_signed ? sign_extended(stored, width) : stored & ((1 << width) - 1);
  if (width == 16 || value == 0) return value;
  const int largest = (1 << (is_signed ? width - 1 : width)) - 1;
  int wide = ((std::abs(value) << 15) + 0x4000) >> (width - 1);
  if (std::abs(value) >= largest) wide = is_signed ? 0x7FFF : 0xFFFF;
  return value < 0 ? -wide : wide;
}

Endpoints take_bc6h_endpoints(BlockBits& bits, const Bc6hMode& mode, bool is_signed) {
  Endpoints stored{};
  for (int i = 0; i < mode.length; ++i) {
    stored[mode.bits[i].endpoint][mode.bits[i].channel] |= bits.take(1) << mode.bits[i].place;
  }
  Endpoints ends{};
  for (int end = 0; end < 2 * mode.subsets(); ++end) {
    for (int channel = 0; channel < 3; ++channel) {
      int value = stored[end][channel];
      if (end > 0 && mode.transformed()) {
        value = stored[0][channel] + sign_extended(value, mode.widths[end][channel]);
      }
      ends[end][channel] = unquantize_bc6h(value, mode.widths[0][channel], is_signed);
    }
  }
  return ends;
}

std::uint16_t bc6h_half(int value, bool is_signed) {
  if (!is_signed) return value * 31 >> 6;
  return (std::abs(value) * 31 >> 5) | (value < 0 ? 0x8000 : 0);
}

}  // namespace

BlockTexels<std::uint16_t> decode_bc6h(BlockBits bits, bool is_signed) {
  constexpr std::uint16_t half_one = 0x3C00;
  BlockTexels<std::uint16_t> texels{};
  texels.fill({0, 0, 0, half_one});
  int number = bits.take(2);
  if (number >= 2) number |= bits.take(3) << 2;
  const auto* const mode = std::ranges::find(bc6h_modes, number, &Bc6hMode::number);
  if (mode == bc6h_modes.end()) return texels;

  const Endpoints ends = take_bc6h_endpoints(bits, *mode, is_signed);
  const bool split = mode->subsets() == 2;
  const std::string_view partition = bptc_partition(mode->subsets(), bits.take(split ? 5 : 0));
  const BptcWeights weights = take_weights(bits, split ? 3 : 4, partition);
  for (std::size_t texel = 0; texel < texels.size(); ++texel) {
    for (int channel = 0; channel < 3; ++channel) {
      texels[texel][channel] =
          bc6h_half(between_endpoints(ends, partition[texel], channel, weights[texel]), is_signed);
    }
  }
  return texels;
}

BlockTexels<std::uint8_t> decode_bc7(BlockBits bits) {
  std::size_t number = 0;
  while (number < bc7_modes.size() && bits.take(1) == 0) ++number;
  if (number == bc7_modes.size()) return {};

  const Bc7Mode& mode = bc7_modes[number];
  const std::string_view partition = bptc_partition(mode.subsets, bits.take(mode.partition));
  const int rotation = bits.take(mode.rotation);
  const bool swapped = bits.take(mode.selection) != 0;
  const Endpoints ends = take_bc7_endpoints(bits, mode);
  BptcWeights color = take_weights(bits, mode.index, partition);
  BptcWeights alpha =
      mode.second_index == 0 ? color : take_weights(bits, mode.second_index, partition);
  if (swapped) std::swap(color, alpha);

  BlockTexels<std::uint8_t> texels{};
  for (std::size_t texel = 0; texel < texels.size(); ++texel) {
    for (int channel = 0; channel < 4; ++channel) {
      texels[texel][channel] =
          between_endpoints(ends, partition[texel], channel, (channel < 3 ? color : alpha)[texel]);
    }
    if (rotation > 0) std::swap(texels[texel][3], texels[texel][rotation - 1]);
  }
  return texels;
}

}  // namespace assay
