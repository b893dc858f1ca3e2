// XXH3 with 128 bits, as the 32 hex digits that `xxhsum -H2` prints.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/image.hpp"

namespace assay {

std::string hash_bytes(std::string_view bytes);

/// Of a file of any length, read a piece at a time. Errors name it.
std::string hash_file(const std::filesystem::path& path);

/// zlib's CRC32, by which Unity names bones and blend shapes.
std::uint32_t crc32_of(std::string_view bytes);

/// Of the stored texels, row after row with no padding.
std::string hash_texels(const Image& image);

}  // namespace assay
