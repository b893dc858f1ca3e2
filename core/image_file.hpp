// Images to and from the bytes of files. Errors give the cause; callers add the file's name.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/image.hpp"
#include "core/workers.hpp"

namespace assay {

/// ".png" or ".exr": the kind of file that holds this format without loss.
std::string_view file_extension(Format format);

std::string encode_image(const Image& image, const Workers& workers = Workers(1));

/// The inverse of `encode_image`.
Image decode_image(std::string_view bytes, Format format);

/// A DDS file's own levels, or the one image of any EXR or of anything that stb_image reads, in an
/// RGBA format that keeps its samples. Gamma and colour profiles are ignored. Signed BC4 and BC5
/// are moved to 0 to 1, where materials expect them. `part` is for EXR files.
std::vector<Image> decode_texture_levels(std::string_view bytes, const Warn& warn,
                                         std::optional<int> part = std::nullopt);

/// The first of those.
Image decode_texture(std::string_view bytes, const Warn& warn);

}  // namespace assay
