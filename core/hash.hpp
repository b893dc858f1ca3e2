// XXH3 with 128 bits, as the 32 hex digits that `xxhsum -H2` prints.
#pragma once

#include <string>
#include <string_view>

#include "core/image.hpp"

namespace assay {

std::string hash_bytes(std::string_view bytes);

/// Of the stored texels, row after row with no padding.
std::string hash_texels(const Image& image);

}  // namespace assay
