// The `objects` of a scene's files.
#pragma once

#include "assets/scene.hpp"
#include "assets/scene_includes.hpp"

namespace assay {

/// The scene must have its materials.
void read_objects(const SceneDocuments& documents, Scene& scene);

}  // namespace assay
