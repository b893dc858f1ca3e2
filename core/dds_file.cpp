#include "core/dds_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <functional>

#include "core/block_image.hpp"
#include "core/error.hpp"

namespace assay {
namespace {

constexpr std::uint32_t dds_magic = 0x20534444;    // "DDS "
constexpr std::uint32_t dx10_fourcc = 0x30315844;  // "DX10"

/// The magic number, DDS_HEADER and DDS_HEADER_DXT10.
struct DdsHeader {
  std::uint32_t magic = dds_magic;
  std::uint32_t size = 124;
  /// Caps, height, width, pitch, pixel format and mip count are given.
  std::uint32_t flags = 0x2100F;
  std::uint32_t height = 0;
  std::uint32_t width = 0;
  std::uint32_t pitch = 0;
  std::uint32_t depth = 0;
  std::uint32_t levels = 0;
  std::array<std::uint32_t, 11> reserved{};
  std::uint32_t format_size = 32;
  /// The four characters are given.
  std::uint32_t format_flags = 4;
  std::uint32_t fourcc = dx10_fourcc;
  std::uint32_t texel_bits = 0;
  /// Red, green, blue and alpha.
  std::array<std::uint32_t, 4> masks{};
  /// It is a texture.
  std::array<std::uint32_t, 5> caps{0x1000};
  std::uint32_t dxgi_format = 0;
  std::uint32_t dimension = 3;
  std::uint32_t misc_flags = 0;
  std::uint32_t layers = 1;
  std::uint32_t alpha_mode = 0;
};
static_assert(sizeof(DdsHeader) == dds_header_bytes && std::endian::native == std::endian::little);

struct DxgiFormat {
  std::uint32_t number;
  Format format;
};

constexpr std::array<DxgiFormat, 5> dxgi_formats{{{2, Format::rgba32f},
                                                  {10, Format::rgba16f},
                                                  {11, Format::rgba16},
                                                  {28, Format::rgba8},
                                                  {29, Format::rgba8_srgb}}};

/// A run of format numbers whose texels are laid out alike.
struct NumberedLayout {
  std::uint32_t first, last;
  std::string_view name;
};

/// A TYPELESS format comes first in its family, and counts as the type that a target of its shape
/// has.
constexpr auto dxgi_layouts = std::to_array<NumberedLayout>({
    {1, 2, "rgba32f"},      {3, 3, "rgba32ui"},  {5, 6, "rgb32f"},       {9, 10, "rgba16f"},
    {11, 11, "rgba16"},     {15, 15, "rg32ui"},  {16, 16, "rg32f"},      {17, 17, "rg32ui"},
    {19, 22, "d32s8"},      {23, 24, "rgb10a2"}, {25, 25, "rgb10a2ui"},  {27, 28, "rgba8"},
    {29, 29, "rgba8_srgb"}, {30, 30, "rgba8ui"}, {34, 34, "rg16f"},      {35, 35, "rg16"},
    {39, 41, "r32f"},       {42, 42, "r32ui"},   {44, 47, "d24s8"},      {48, 49, "rg8"},
    {53, 53, "r16"},        {54, 54, "r16f"},    {55, 56, "r16"},        {57, 57, "r16ui"},
    {60, 61, "r8"},         {62, 62, "r8ui"},    {85, 85, "rgb565"},     {87, 87, "bgra8"},
    {88, 88, "bgrx8"},      {90, 90, "bgra8"},   {91, 91, "bgra8_srgb"}, {92, 92, "bgrx8"},
    {93, 93, "bgrx8_srgb"},
});

/// D3DFORMAT numbers, which stand in place of the four characters.
constexpr auto d3d9_layouts = std::to_array<NumberedLayout>({
    {21, 21, "bgra8"},
    {36, 36, "rgba16"},
    {82, 82, "r32f"},
    {111, 111, "r16f"},
    {112, 112, "rg16f"},
    {113, 113, "rgba16f"},
    {114, 114, "r32f"},
    {115, 115, "rg32f"},
    {116, 116, "rgba32f"},
});

struct DdsBlocks {
  BlockFormat format;
  /// 0 where there is none. TYPELESS counts as UNORM.
  std::uint32_t typeless, plain, srgb;
  std::array<std::string_view, 2> fourccs;
};

constexpr auto dds_block_formats = std::to_array<DdsBlocks>({
    {BlockFormat::bc1, 70, 71, 72, {"DXT1"}},
    {BlockFormat::bc2, 73, 74, 75, {"DXT2", "DXT3"}},
    {BlockFormat::bc3, 76, 77, 78, {"DXT4", "DXT5"}},
    {BlockFormat::bc4, 79, 80, 0, {"ATI1", "BC4U"}},
    {BlockFormat::bc4_signed, 0, 81, 0, {"BC4S"}},
    {BlockFormat::bc5, 82, 83, 0, {"ATI2", "BC5U"}},
    {BlockFormat::bc5_signed, 0, 84, 0, {"BC5S"}},
    {BlockFormat::bc6h, 94, 95, 0, {}},
    {BlockFormat::bc6h_signed, 0, 96, 0, {}},
    {BlockFormat::bc7, 97, 98, 99, {}},
});

// DDS_PIXELFORMAT's flags.
constexpr std::uint32_t dds_has_alpha = 0x1 | 0x2;
constexpr std::uint32_t dds_has_fourcc = 0x4;
constexpr std::uint32_t dds_has_rgb = 0x40;
constexpr std::uint32_t dds_has_luminance = 0x20000;

/// Whatever the file is too short for keeps its default.
DdsHeader dds_header(std::string_view bytes) {
  if (!bytes.starts_with("DDS ")) fail("not a DDS file");
  DdsHeader header;
  std::memcpy(&header, bytes.data(), std::min(bytes.size(), sizeof header));
  return header;
}

bool is_dx10(const DdsHeader& header) {
  return (header.format_flags & dds_has_fourcc) != 0 && header.fourcc == dx10_fourcc;
}

std::size_t header_length(const DdsHeader& header) {
  return is_dx10(header) ? sizeof header : offsetof(DdsHeader, dxgi_format);
}

bool dx10_is_single(const DdsHeader& header) {
  constexpr std::uint32_t cube = 4;
  return header.dimension == 3 && header.layers <= 1 && (header.misc_flags & cube) == 0;
}

/// Of a whole header, for one 2D image.
DdsHeader checked_dds_header(std::string_view bytes) {
  const DdsHeader header = dds_header(bytes);
  if (bytes.size() < header_length(header)) fail("is cut short, inside its header");
  constexpr std::uint32_t cube_or_volume = 0x200 | 0x200000;
  if ((header.caps[1] & cube_or_volume) != 0 || (is_dx10(header) && !dx10_is_single(header))) {
    fail("is not a single 2D image");
  }
  return header;
}

/// Empty if the format is given by bit masks.
std::string fourcc_of(const DdsHeader& header) {
  const auto letters = std::bit_cast<std::array<char, 4>>(header.fourcc);
  return {letters.data(), (header.format_flags & dds_has_fourcc) != 0 ? letters.size() : 0};
}

/// Null if it is not in blocks.
const DdsBlocks* dds_blocks(const DdsHeader& header) {
  const std::string fourcc = fourcc_of(header);
  const std::uint32_t number = is_dx10(header) ? header.dxgi_format : 0;
  for (const DdsBlocks& row : dds_block_formats) {
    if ((number != 0 && (number == row.typeless || number == row.plain || number == row.srgb)) ||
        (!fourcc.empty() && std::ranges::count(row.fourccs, fourcc) > 0)) {
      return &row;
    }
  }
  return nullptr;
}

TexelLayout numbered_layout(std::span<const NumberedLayout> table, std::uint32_t number,
                            std::string_view kind) {
  for (const NumberedLayout& row : table) {
    if (number >= row.first && number <= row.last) return texel_layout(row.name);
  }
  fail("has the {} {}, which is compressed, signed or otherwise unlike any target", kind, number);
}

/// RenderDoc writes every plain UNORM format of up to four bytes this way. It sets the alpha flag
/// even where the mask is empty.
TexelLayout masked_layout(const DdsHeader& header) {
  const std::uint32_t flags = header.format_flags;
  if ((flags & (dds_has_rgb | dds_has_luminance | dds_has_alpha)) == 0) {
    fail("has the pixel format flags {:#x}, which are for neither colour nor grey", flags);
  }
  if (header.texel_bits == 0 || header.texel_bits > 32 || header.texel_bits % 8 != 0) {
    fail("has {} bits a texel, where bit masks allow 8, 16, 24 or 32", header.texel_bits);
  }
  const bool grey = (flags & dds_has_luminance) != 0;
  const std::string_view letters = grey ? "Y--A" : "RGBA";
  TexelLayout layout;
  layout.bytes = header.texel_bits / 8;
  for (std::size_t i = 0; i < ((flags & dds_has_alpha) != 0 ? 4 : 3); ++i) {
    const std::uint32_t mask = header.masks[i];
    if (mask == 0 || letters[i] == '-') continue;
    const FileChannel channel{
        {letters[i]}, ChannelType::unorm, std::countr_zero(mask), std::popcount(mask)};
    if (mask >> channel.first_bit != channel.largest_code() ||
        std::bit_width(mask) > header.texel_bits) {
      fail("has the mask {:#x}, which is not one run of a texel's {} bits", mask,
           header.texel_bits);
    }
    layout.channels.push_back(channel);
  }
  if (layout.channels.empty()) fail("has neither a format nor any bit mask");
  return layout;
}

/// How a file's levels are stored.
struct DdsCoding {
  std::function<std::size_t(Size)> level_bytes;
  std::function<Image(Size, std::string_view)> decode;
};

Image copied_level(Format format, Size size, std::string_view bytes) {
  Image level(format, size);
  const std::size_t row = level.row(0).size();
  for (int y = 0; y < size.height; ++y) std::memcpy(level.texel(0, y), &bytes[y * row], row);
  return level;
}

/// Absent colours are 0 and absent alpha is 1, but grey stands for all three colours.
Image widened_level(const TexelLayout& layout, Size size, std::string_view bytes) {
  const bool narrow =
      std::ranges::all_of(layout.channels, [](const FileChannel& c) { return c.bits == 8; });
  Image level(narrow ? Format::rgba8 : Format::rgba16, size);
  const FileTexels texels = raw_texels(bytes, layout, size, {});
  std::vector<std::uint32_t> codes;
  for (int y = 0; y < size.height; ++y) {
    std::vector<std::array<float, 4>> row(size.width, {0, 0, 0, 1});
    for (std::size_t i = 0; i < 4; ++i) {
      const FileChannel* channel = layout.find(std::string_view("RGBA").substr(i, 1));
      if (channel == nullptr && i < 3) channel = layout.find("Y");
      if (channel == nullptr) continue;
      texels.read_row(y, *channel, codes);
      for (int x = 0; x < size.width; ++x) {
        row[x][i] = static_cast<float>(codes[x]) / static_cast<float>(channel->largest_code());
      }
    }
    for (int x = 0; x < size.width; ++x) level.store(x, y, std::bit_cast<Rgba<float>>(row[x]));
  }
  if (layout.srgb) level.reinterpret(Format::rgba8_srgb);
  return level;
}

DdsCoding dds_coding(const DdsHeader& header, std::string_view file) {
  const auto of_texels = [](std::size_t bytes) {
    return [bytes](Size size) { return bytes * size.width * size.height; };
  };
  if (const DdsBlocks* const blocks = dds_blocks(header)) {
    const bool srgb = is_dx10(header) && header.dxgi_format == blocks->srgb;
    return {std::bind_front(block_image_bytes, blocks->format),
            [=](Size size, std::string_view bytes) {
              Image level = decode_block_image(blocks->format, size, bytes);
              if (srgb) level.reinterpret(Format::rgba8_srgb);
              return level;
            }};
  }
  const auto* const own = std::ranges::find(dxgi_formats, header.dxgi_format, &DxgiFormat::number);
  if (is_dx10(header) && own != dxgi_formats.end()) {
    return {of_texels(texel_bytes(own->format)), std::bind_front(copied_level, own->format)};
  }
  try {
    const TexelLayout layout = dds_layout(file);
    if (std::ranges::all_of(layout.channels, [](const FileChannel& channel) {
          return channel.type == ChannelType::unorm && channel.bits <= 16;
        })) {
      return {of_texels(layout.bytes), std::bind_front(widened_level, layout)};
    }
  } catch (const Error&) {
    // Only bit masks fail for a reason that holds for textures too.
    if (fourcc_of(header).empty()) throw;
  }
  fail("has the {}, and textures must be BC1 to BC7, UNORM, or RGBA floats under a DX10 header",
       is_dx10(header) ? fmt::format("DXGI format {}", header.dxgi_format)
                       : fmt::format("FourCC {:?}", fourcc_of(header)));
}

}  // namespace

TexelLayout dds_layout(std::string_view bytes) {
  const DdsHeader header = checked_dds_header(bytes);
  if (is_dx10(header)) return numbered_layout(dxgi_layouts, header.dxgi_format, "DXGI format");
  if ((header.format_flags & dds_has_fourcc) == 0) return masked_layout(header);
  return numbered_layout(d3d9_layouts, header.fourcc, "FourCC");
}

FileTexels dds_texels(std::string_view bytes) {
  TexelLayout layout = dds_layout(bytes);
  const DdsHeader header = dds_header(bytes);
  const Size size = checked_size(header.width, header.height);
  // Writers disagree on the header's pitch, so the file's length is what shows a padded row.
  const std::size_t level = layout.bytes * size.width * size.height;
  const std::size_t stored = bytes.size() - header_length(header);
  if (stored < level) fail("is cut short, inside level 0");
  if (stored > level && header.levels <= 1) {
    fail("has {} bytes after its last level", stored - level);
  }
  return raw_texels(bytes, std::move(layout), size, {.offset = header_length(header)});
}

std::string encode_dds(std::span<const Image> levels) {
  const Image& base = levels.front();
  const auto* const dxgi = std::ranges::find(dxgi_formats, base.format(), &DxgiFormat::format);
  if (dxgi == dxgi_formats.end()) fail("only RGBA images of 8, 16 or 32 bits are written as DDS");
  DdsHeader header;
  header.width = base.size().width;
  header.height = base.size().height;
  header.pitch = base.row(0).size();
  header.levels = levels.size();
  // It is complex, and has mips.
  if (levels.size() > 1) header.caps[0] |= 0x400008;
  header.dxgi_format = dxgi->number;

  const auto start = std::bit_cast<std::array<char, sizeof header>>(header);
  std::string bytes(start.begin(), start.end());
  for (const Image& level : levels) {
    for (int y = 0; y < level.size().height; ++y) {
      bytes.append(reinterpret_cast<const char*>(level.row(y).data()), level.row(y).size());
    }
  }
  return bytes;
}

std::vector<Image> decode_dds(std::string_view bytes) {
  const DdsHeader header = checked_dds_header(bytes);
  const DdsCoding coding = dds_coding(header, bytes);
  Size size = checked_size(header.width, header.height);
  if (header.levels > std::bit_width(std::max(header.width, header.height))) {
    fail("has {} mips, which is too many for {}x{}", header.levels, size.width, size.height);
  }

  bytes.remove_prefix(header_length(header));
  std::vector<Image> levels;
  while (levels.size() < std::max(header.levels, 1U)) {
    const std::size_t length = coding.level_bytes(size);
    if (bytes.size() < length) fail("is cut short, inside level {}", levels.size());
    levels.push_back(coding.decode(size, bytes.substr(0, length)));
    bytes.remove_prefix(length);
    size = {std::max(size.width / 2, 1), std::max(size.height / 2, 1)};
  }
  if (!bytes.empty()) fail("has {} bytes after its last level", bytes.size());
  return levels;
}

DdsTraits dds_traits(std::string_view bytes) {
  const DdsHeader header = checked_dds_header(bytes);
  const std::string fourcc = fourcc_of(header);
  constexpr std::uint32_t premultiplied_mode = 2;
  DdsTraits traits;
  traits.premultiplied = is_dx10(header) ? (header.alpha_mode & 7) == premultiplied_mode
                                         : fourcc == "DXT2" || fourcc == "DXT4";
  if (const DdsBlocks* const blocks = dds_blocks(header)) {
    if (blocks->format == BlockFormat::bc4_signed) traits.signed_channels = 1;
    if (blocks->format == BlockFormat::bc5_signed) traits.signed_channels = 2;
  }
  return traits;
}

}  // namespace assay
