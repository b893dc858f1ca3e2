#pragma once

#include <span>
#include <string>

#include "core/mesh.hpp"

namespace assay {

/// Still meshes with their UV sets and colours. Materials have only a name, one for each part.
std::string encode_glb(std::span<const Mesh> parts, std::span<const std::string> materials);

}  // namespace assay
