// Images to and from the bytes of files. Errors give the cause; callers add the file's name.
#pragma once

#include <string>
#include <string_view>

#include "core/error.hpp"
#include "core/image.hpp"
#include "core/workers.hpp"

namespace assay {

/// ".png" or ".exr": the kind of file that holds this format without loss.
std::string_view file_extension(Format format);

std::string encode_image(const Image& image, const Workers& workers = Workers(1));

/// The inverse of `encode_image`.
Image decode_image(std::string_view bytes, Format format);

/// Any EXR, or anything that stb_image reads, as `rgba8`, `rgba16` or `rgba32f`, whichever keeps
/// its samples. Gamma and colour profiles are ignored.
Image decode_texture(std::string_view bytes, const Warn& warn);

}  // namespace assay
