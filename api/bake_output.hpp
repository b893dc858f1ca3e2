// What the bakers of images share.
#pragma once

#include <span>

#include "api/assay.hpp"
#include "core/image.hpp"

namespace assay {

/// Throws if writing `output` would overwrite one of the inputs.
void require_no_input(const std::filesystem::path& output,
                      std::span<const std::filesystem::path> inputs);

/// The same, and unless it is a .png or an .exr.
void require_picture_file(const std::filesystem::path& output,
                          std::span<const std::filesystem::path> inputs);

/// An EXR holds the floats themselves. A PNG holds them in `format`, after `prepare`. Gives the
/// size.
std::array<int, 2> write_picture(const std::filesystem::path& output, const Image& floats,
                                 Format format, float (*prepare)(float) = nullptr);

}  // namespace assay
