// The file that describes a 2D scene. docs/light2d.md explains each key.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "bake/light2d.hpp"

namespace assay {

/// Each override is "/json/pointer=VALUE". Errors name the file.
Light2d read_light2d(const std::filesystem::path& path, std::span<const std::string> overrides);

}  // namespace assay
