// A draw's vertex animation textures and height map, as vertex_textures.glsl takes them.
#pragma once

#include "gpu/assets.hpp"

namespace assay::gpu {

/// Adds the members of draw.glsl's block from `vat_ranges` on. Throws if a texel that the shader
/// would fetch is not there.
void add_vertex_textures(Assets& assets, const Draw& draw, std::uint64_t elements_needed,
                         Block& block);

/// In the order of their bindings.
std::vector<VkDescriptorImageInfo> vertex_images(Assets& assets, const Draw& draw);

void set_vertex_features(const Draw& draw, Features& features);

}  // namespace assay::gpu
