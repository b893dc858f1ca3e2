#include "core/dds_file.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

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
  std::array<std::uint32_t, 5> masks{};
  /// It is a texture.
  std::array<std::uint32_t, 5> caps{0x1000};
  std::uint32_t dxgi_format = 0;
  std::uint32_t dimension = 3;
  std::uint32_t misc_flags = 0;
  std::uint32_t layers = 1;
  std::uint32_t alpha_mode = 0;
};
static_assert(sizeof(DdsHeader) == 148 && std::endian::native == std::endian::little);

struct DxgiFormat {
  std::uint32_t number;
  Format format;
};

constexpr std::array<DxgiFormat, 5> dxgi_formats{{{2, Format::rgba32f},
                                                  {10, Format::rgba16f},
                                                  {11, Format::rgba16},
                                                  {28, Format::rgba8},
                                                  {29, Format::rgba8_srgb}}};

}  // namespace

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
  if (!bytes.starts_with("DDS ")) fail("not a DDS file");
  DdsHeader header;
  std::memcpy(&header, bytes.data(), std::min(bytes.size(), sizeof header));
  if (header.fourcc != dx10_fourcc) fail("has no DX10 header, which gives the format");
  if (bytes.size() < sizeof header) fail("is cut short, inside its header");
  constexpr std::uint32_t cube = 4;
  if (header.dimension != 3 || header.layers > 1 || (header.misc_flags & cube) != 0) {
    fail("is not a single 2D image");
  }
  const auto* const dxgi = std::ranges::find(dxgi_formats, header.dxgi_format, &DxgiFormat::number);
  if (dxgi == dxgi_formats.end()) {
    fail("has the DXGI format {}, and only 2, 10, 11, 28 and 29 are read", header.dxgi_format);
  }
  Size size = checked_size(header.width, header.height);
  if (header.levels > std::bit_width(std::max(header.width, header.height))) {
    fail("has {} mips, which is too many for {}x{}", header.levels, size.width, size.height);
  }

  bytes.remove_prefix(sizeof header);
  std::vector<Image> levels;
  while (levels.size() < std::max(header.levels, 1U)) {
    const std::size_t row = size.width * texel_bytes(dxgi->format);
    if (bytes.size() < row * size.height) fail("is cut short, inside level {}", levels.size());
    Image& level = levels.emplace_back(dxgi->format, size);
    for (int y = 0; y < size.height; ++y, bytes.remove_prefix(row)) {
      std::memcpy(level.texel(0, y), bytes.data(), row);
    }
    size = {std::max(size.width / 2, 1), std::max(size.height / 2, 1)};
  }
  if (!bytes.empty()) fail("has {} bytes after its last level", bytes.size());
  return levels;
}

}  // namespace assay
