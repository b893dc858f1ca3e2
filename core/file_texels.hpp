// Texels as another program's file has them, before they are given one of assay's formats.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/image.hpp"

namespace assay {

enum class ChannelType { unorm, integer, floating };

struct FileChannel {
  std::string name;
  ChannelType type = ChannelType::unorm;
  /// From the texel's lowest bit. A channel lies within four bytes.
  int first_bit = 0;
  int bits = 0;

  [[nodiscard]] std::uint32_t largest_code() const { return 0xFFFFFFFFU >> (32 - bits); }
};

struct TexelLayout {
  std::size_t bytes = 0;
  std::vector<FileChannel> channels;
  /// The file says that its colours are sRGB codes.
  bool srgb = false;

  /// Null if there is none of that name.
  [[nodiscard]] const FileChannel* find(std::string_view name) const;
};

/// By a name such as "bgra8" or "d32s8". Every `Format` is among them, with its channels in order.
/// Throws, with a suggestion, if there is none of that name.
TexelLayout texel_layout(std::string_view name);

/// Unless it has `decoded`, it points into the file's bytes, which must outlive it.
struct FileTexels {
  TexelLayout layout;
  Size size;
  const std::uint8_t* first_row = nullptr;
  /// Bytes from one row to the next. Negative once it is flipped.
  std::ptrdiff_t pitch = 0;
  std::shared_ptr<const Image> decoded;

  /// `image` is only storage, with texels of `layout.bytes`.
  static FileTexels owning(TexelLayout layout, Image image);

  [[nodiscard]] const std::uint8_t* row(int y) const { return first_row + y * pitch; }
  void flip_rows();
  /// One channel's bits, from each texel of a row.
  void read_row(int y, const FileChannel& channel, std::vector<std::uint32_t>& codes) const;
};

/// Where a file with no header has its rows. In bytes, none past `limits::file_bytes`.
struct RawRows {
  /// 0 for a row's own length, rounded up to `alignment`.
  std::size_t pitch = 0;
  std::size_t alignment = 1;
  /// With one, the file may hold other things both before the image and after it.
  std::optional<std::size_t> offset;
};

/// Errors give the cause; callers add the file's name.
FileTexels raw_texels(std::string_view bytes, TexelLayout layout, Size size, const RawRows& rows);

}  // namespace assay
