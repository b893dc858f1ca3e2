// OpenEXR files. Use them through image_file.hpp.
#pragma once

#include <string>
#include <string_view>

#include "core/error.hpp"
#include "core/image.hpp"

namespace assay {

bool is_exr(std::string_view bytes);

/// Floats, halves and integers are written as they are, and UNORM codes as `code / max`.
std::string encode_exr(const Image& image);

Image decode_exr(std::string_view bytes, Format format);

/// The display window of the first part, as `rgba32f`. It is 0 outside the data window.
Image decode_exr_texture(std::string_view bytes, const Warn& warn);

}  // namespace assay
