// The `materials` and `objects` of a scene file.
#pragma once

#include "assets/key_reader.hpp"
#include "assets/scene.hpp"

namespace assay {

void read_materials(const KeyValue& materials, const ReadContext& context, Scene& scene);

/// After `read_materials`.
void read_objects(const KeyValue& objects, const ReadContext& context, Scene& scene);

}  // namespace assay
