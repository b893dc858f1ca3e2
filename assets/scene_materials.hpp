// The `materials` of a scene's files, and what they inherit.
#pragma once

#include "assets/scene.hpp"
#include "assets/scene_includes.hpp"

namespace assay {

/// It may inherit from one of `known`. With neither that nor a `type`, its keys change what `base`
/// gives, if there is one.
Animated<Material> read_material(const KeyValue& json, std::span<const NamedMaterial> known = {},
                                 const std::function<Animated<Material>()>& base = nullptr);

/// Sorted by name. Of two with one name, the later replaces or changes the earlier.
std::vector<NamedMaterial> read_materials(const SceneDocuments& documents);

}  // namespace assay
