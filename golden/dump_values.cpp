#include "golden/dump_values.hpp"

#include <algorithm>
#include <cstring>

#include "golden/dump_codes.hpp"

namespace assay {
namespace {

/// How one channel's numbers become a value.
struct ValueChannel {
  FileChannel from;
  /// The number that stands for 1.
  float one = 1;
  bool srgb = false;

  [[nodiscard]] float value(std::uint32_t bits) const {
    const float number = spelled_number(from, bits) / one;
    if (!srgb || !(number > 0 && number < infinity)) return number;
    return static_cast<float>(srgb_to_linear(static_cast<double>(number)));
  }
};

/// Allows a whole step, as a GPU may store either neighbour, and some cut halves short.
void allow_for_storage(const ValueChannel& channel, DumpedValue& result) {
  float absolute = 0;
  float relative = 0;
  if (channel.from.type == ChannelType::floating) {
    absolute = channel.from.bits == 16 ? 0x1p-24F : 0;
    relative = channel.from.bits == 16 ? 0x1p-10F : 0;
  } else if (channel.one == 1) {
    relative = channel.from.bits > 24 ? 0x1p-24F : 0;
  } else {
    absolute = 1 / channel.one;
    result.clamped = true;
  }
  if (channel.srgb) {
    // At the linear value v the curve's slope is below 0.43 + 2.4 v, and an error in proportion
    // to the encoded value grows by at most the exponent, 2.4.
    relative = 2.4F * (relative + absolute);
    absolute *= 0.43F;
  }
  result.absolute = std::max(result.absolute, absolute);
  result.relative = std::max(result.relative, relative);
}

/// Writes components `first` to `last` of every texel.
void fill_components(const FileTexels& texels, const ValueChannel& channel, std::size_t first,
                     std::size_t last, Image& image) {
  std::vector<std::uint32_t> row;
  for (int y = 0; y < texels.size.height; ++y) {
    texels.read_row(y, channel.from, row);
    for (int x = 0; x < texels.size.width; ++x) {
      const float value = channel.value(row[x]);
      for (std::size_t i = first; i <= last; ++i) {
        std::memcpy(image.texel(x, y) + i * sizeof value, &value, sizeof value);
      }
    }
  }
}

}  // namespace

DumpedValue to_named_value(DumpedTexels dumped, const DumpStorage& storage) {
  auto& channels = dumped.channels;
  // One tolerance serves all channels, and RGB10A2's alpha would make it a third.
  if (storage.channels.empty() && channels[3] && channels[3]->bits < 8) channels[3].reset();
  const bool srgb =
      storage.encoding ? storage.encoding == DumpEncoding::srgb : dumped.texels.layout.srgb;
  const bool grey = !channels[1] && !channels[2];

  DumpedValue result;
  result.image = Image(Format::rgba32f, dumped.texels.size);
  result.channels = dumped.present();
  for (std::size_t i = 0; i < channels.size(); ++i) {
    if (!channels[i]) continue;
    const FileChannel& from = *channels[i];
    const bool scaled = from.type == ChannelType::unorm && storage.encoding != DumpEncoding::codes;
    const ValueChannel channel{from, scaled ? static_cast<float>(from.largest_code()) : 1,
                               srgb && from.name != "A"};
    allow_for_storage(channel, result);
    fill_components(dumped.texels, channel, i, i == 0 && grey ? 2 : i, result.image);
  }
  return result;
}

}  // namespace assay
