#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace assay::gpu {

/// SPIR-V, by names such as "face.frag".
using Shaders = std::map<std::string, std::vector<std::uint32_t>>;

/// The embedded shaders. Each `NAME.spv` in `folder`, if one is given, takes the place of NAME.
Shaders load_shaders(const std::filesystem::path& folder);

}  // namespace assay::gpu
