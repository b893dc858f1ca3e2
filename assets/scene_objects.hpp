// The `materials` and `objects` of a scene file.
#pragma once

#include "assets/key_reader.hpp"
#include "assets/scene.hpp"

namespace assay {

/// Without a `type`, the keys change what `base` gives, if there is one.
Animated<Material> read_material(const KeyValue& json, const ReadContext& outer,
                                 const std::function<Material()>& base = nullptr);

void read_materials(const KeyValue& materials, const ReadContext& context, Scene& scene);

/// After `read_materials`.
void read_objects(const KeyValue& objects, const ReadContext& context, Scene& scene);

}  // namespace assay
