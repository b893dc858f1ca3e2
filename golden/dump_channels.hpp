// Opens a dumped file of any kind, and finds the channels that an image needs in it.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/file_texels.hpp"
#include "golden/dump_listing.hpp"

namespace assay {

struct DumpedTexels {
  /// With the top row first.
  FileTexels texels;
  /// What the file has for each of the image's channels.
  std::array<std::optional<FileChannel>, 4> channels;

  /// Bit i is set if the file has channel i.
  [[nodiscard]] unsigned present() const;
};

/// `bytes` are the file's, and must outlive the result. `format` is a target's, or `rgba32f` for a
/// named value. Only a raw file takes `size`. Errors give the cause; callers add the file's name.
DumpedTexels open_dumped(std::string_view bytes, const DumpFile& file, Format format, Size size);

}  // namespace assay
