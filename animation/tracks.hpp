// Sets animated parameters to their values at a frame.
#pragma once

#include <functional>

#include "assets/scene.hpp"

namespace assay {

std::array<float, 4> track_value(const Track& track, float frame);

Settings at_frame(const Animated<Settings>& animated, float frame);
Placement at_frame(const Animated<Placement>& animated, float frame);
Material at_frame(const Animated<Material>& animated, float frame);

/// The colour at a path such as "/rim/color", or null if this kind of material has none.
Vec3f* find_color(Material& material, std::string_view path);

/// The same for a texture that lies on the mesh's UVs.
TextureSlot* find_map(Material& material, std::string_view path);

/// Visits the textures that lie on the mesh's UVs.
void for_each_map(Material& material, const std::function<void(TextureSlot&)>& visit);

}  // namespace assay
