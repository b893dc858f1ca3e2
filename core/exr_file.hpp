// OpenEXR files. Use them through image_file.hpp.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/file_texels.hpp"
#include "core/image.hpp"
#include "core/workers.hpp"

namespace assay {

bool is_exr(std::string_view bytes);

/// Floats, halves and integers are written as they are, and UNORM codes as `code / max`.
std::string encode_exr(const Image& image, const Workers& workers);

Image decode_exr(std::string_view bytes, Format format);

/// The display window of one part, as `rgba32f`. It is 0 outside the data window. With no `chosen`
/// it is the first, with a warning if there are more.
Image decode_exr_texture(std::string_view bytes, std::optional<int> chosen, const Warn& warn);

/// Given the names of a file's channels, picks at most four. Empty names and repeats are skipped.
using ChooseChannels = std::function<std::vector<std::string>(const std::vector<std::string>&)>;

/// Some channels of the first part's display window, bit for bit. Refuses a file that has lost
/// any of those bits, to its compression or to its data window.
FileTexels exr_texels(std::string_view bytes, const ChooseChannels& choose);

}  // namespace assay
