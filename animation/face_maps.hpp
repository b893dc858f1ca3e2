// Paints a clip's albedo and a rig's wrinkles into a material's textures, before the frame is
// drawn.
#pragma once

#include "animation/captures.hpp"

namespace assay {

/// `name` is the material's in its model.
void paint_albedo(std::span<const CaptureShare> shares, std::string_view name, Material& material);

/// `index` is the material's among its model's. `values` are those that the strengths may name.
void paint_wrinkles(const Rig& rig, std::span<const double> values, std::size_t index,
                    Material& material);

}  // namespace assay
