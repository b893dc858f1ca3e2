// Texels as people read them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/image.hpp"

namespace assay {

/// The stored bits of each channel, red first.
std::vector<std::int64_t> texel_codes(Format format, const void* texel);

/// As numbers for a float format, and otherwise as codes.
std::string describe_texel(const Image& image, int x, int y);

}  // namespace assay
