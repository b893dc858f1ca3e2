// What the bakers of images share.
#pragma once

#include <span>

#include "api/assay.hpp"
#include "core/image.hpp"

namespace assay {

/// Throws if writing `output` would overwrite one of the inputs.
void require_no_input(const std::filesystem::path& output,
                      std::span<const std::filesystem::path> inputs);

/// That of `--size`, if it was given.
Size chosen_size(const Options& options, Size otherwise);

}  // namespace assay
