#pragma once

#include "assets/key_reader.hpp"
#include "assets/scene.hpp"

namespace assay {

/// Finds and reads all that an object's deformers name. `scene` has the objects before it.
void rig_object(Object& object, const Scene& scene, const ReadContext& context);

}  // namespace assay
