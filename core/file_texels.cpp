#include "core/file_texels.hpp"

#include <algorithm>
#include <cstring>

#include "core/error.hpp"
#include "core/names.hpp"

namespace assay {
namespace {

struct NamedLayout {
  std::string_view name;
  /// From the lowest bits up. X is padding, and S is always an integer.
  std::string_view letters;
  std::array<int, 4> bits;
  ChannelType type = ChannelType::unorm;
};

constexpr std::array named_layouts{
    NamedLayout{"r8", "R", {8}},
    NamedLayout{"rg8", "RG", {8, 8}},
    NamedLayout{"rgb8", "RGB", {8, 8, 8}},
    NamedLayout{"rgba8", "RGBA", {8, 8, 8, 8}},
    NamedLayout{"rgba8_srgb", "RGBA", {8, 8, 8, 8}},
    NamedLayout{"bgra8", "BGRA", {8, 8, 8, 8}},
    NamedLayout{"bgra8_srgb", "BGRA", {8, 8, 8, 8}},
    NamedLayout{"bgrx8", "BGRX", {8, 8, 8, 8}},
    NamedLayout{"bgrx8_srgb", "BGRX", {8, 8, 8, 8}},
    NamedLayout{"rgb565", "BGR", {5, 6, 5}},
    NamedLayout{"rgb10a2", "RGBA", {10, 10, 10, 2}},
    NamedLayout{"bgr10a2", "BGRA", {10, 10, 10, 2}},
    NamedLayout{"r16", "R", {16}},
    NamedLayout{"rg16", "RG", {16, 16}},
    NamedLayout{"rgba16", "RGBA", {16, 16, 16, 16}},
    NamedLayout{"r16f", "R", {16}, ChannelType::floating},
    NamedLayout{"rg16f", "RG", {16, 16}, ChannelType::floating},
    NamedLayout{"rgba16f", "RGBA", {16, 16, 16, 16}, ChannelType::floating},
    NamedLayout{"r32f", "R", {32}, ChannelType::floating},
    NamedLayout{"rg32f", "RG", {32, 32}, ChannelType::floating},
    NamedLayout{"rgb32f", "RGB", {32, 32, 32}, ChannelType::floating},
    NamedLayout{"rgba32f", "RGBA", {32, 32, 32, 32}, ChannelType::floating},
    NamedLayout{"r8ui", "R", {8}, ChannelType::integer},
    NamedLayout{"rgba8ui", "RGBA", {8, 8, 8, 8}, ChannelType::integer},
    NamedLayout{"rgb10a2ui", "RGBA", {10, 10, 10, 2}, ChannelType::integer},
    NamedLayout{"r16ui", "R", {16}, ChannelType::integer},
    NamedLayout{"r32ui", "R", {32}, ChannelType::integer},
    NamedLayout{"rg32ui", "RG", {32, 32}, ChannelType::integer},
    NamedLayout{"rgba32ui", "RGBA", {32, 32, 32, 32}, ChannelType::integer},
    NamedLayout{"d16", "R", {16}},
    NamedLayout{"d32", "R", {32}, ChannelType::floating},
    NamedLayout{"s8", "R", {8}, ChannelType::integer},
    NamedLayout{"d24s8", "DS", {24, 8}},
    NamedLayout{"d32s8", "DSX", {32, 8, 24}, ChannelType::floating},
};

/// The length is a constant so that each copy is one load.
template <std::size_t Length>
void load_strided(const std::uint8_t* from, std::size_t stride, std::vector<std::uint32_t>& words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::uint32_t word = 0;
    std::memcpy(&word, from + i * stride, Length);
    words[i] = word;
  }
}

}  // namespace

const FileChannel* TexelLayout::find(std::string_view name) const {
  const auto found = std::ranges::find(channels, name, &FileChannel::name);
  return found == channels.end() ? nullptr : &*found;
}

TexelLayout texel_layout(std::string_view name) {
  std::array<std::string_view, named_layouts.size()> names;
  std::ranges::transform(named_layouts, names.begin(), &NamedLayout::name);
  const NamedLayout& named = named_layouts[index_of_name(name, names)];

  TexelLayout layout;
  layout.srgb = name.ends_with("_srgb");
  int bit = 0;
  for (std::size_t i = 0; i < named.letters.size(); bit += named.bits[i++]) {
    const char letter = named.letters[i];
    if (letter == 'X') continue;
    const ChannelType type = letter == 'S' ? ChannelType::integer : named.type;
    layout.channels.push_back({{letter}, type, bit, named.bits[i]});
  }
  layout.bytes = bit / 8;
  return layout;
}

FileTexels FileTexels::owning(TexelLayout layout, Image image) {
  const auto kept = std::make_shared<const Image>(std::move(image));
  return {std::move(layout), kept->size(), kept->texel(0, 0),
          static_cast<std::ptrdiff_t>(kept->pitch()), kept};
}

void FileTexels::flip_rows() {
  first_row = row(size.height - 1);
  pitch = -pitch;
}

void FileTexels::read_row(int y, const FileChannel& channel,
                          std::vector<std::uint32_t>& codes) const {
  codes.resize(size.width);
  const std::uint8_t* const from = row(y) + channel.first_bit / 8;
  const int shift = channel.first_bit % 8;
  // Reading no more bytes than the channel touches keeps the last texel inside the file.
  switch ((shift + channel.bits + 7) / 8) {
    case 1: load_strided<1>(from, layout.bytes, codes); break;
    case 2: load_strided<2>(from, layout.bytes, codes); break;
    case 3: load_strided<3>(from, layout.bytes, codes); break;
    default: load_strided<4>(from, layout.bytes, codes);
  }
  if (channel.bits % 8 == 0 && shift == 0) return;
  const std::uint32_t mask = channel.largest_code();
  for (std::uint32_t& code : codes) code = code >> shift & mask;
}

FileTexels raw_texels(std::string_view bytes, TexelLayout layout, Size size, const RawRows& rows) {
  checked_size(size.width, size.height);
  const std::size_t row = size.width * layout.bytes;
  const std::size_t aligned = (row + rows.alignment - 1) / rows.alignment * rows.alignment;
  const std::size_t pitch = rows.pitch == 0 ? aligned : rows.pitch;
  if (pitch < row) {
    fail("a pitch of {} is too small for {} texels of {} bytes", pitch, size.width, layout.bytes);
  }
  const std::size_t offset = rows.offset.value_or(0);
  // Below 2^46: the pitch and the offset are below 2^31, and the height is at most 2^14.
  const std::size_t padded = offset + pitch * size.height;
  // Read-back buffers may stop at the last texel, without that row's padding.
  const std::size_t least = padded - (pitch - row);
  if (bytes.size() < least || (!rows.offset && bytes.size() != least && bytes.size() != padded)) {
    fail(
        "has {} bytes, but {}x{} texels of {} bytes with a pitch of {} and an offset of {} take {}",
        bytes.size(), size.width, size.height, layout.bytes, pitch, offset, padded);
  }
  return {std::move(layout), size, reinterpret_cast<const std::uint8_t*>(bytes.data()) + offset,
          static_cast<std::ptrdiff_t>(pitch), nullptr};
}

}  // namespace assay
