#pragma once

#include "assets/scene.hpp"

namespace assay {

/// For the stage `object_id`. It is empty if no object has an `id`.
TextureSlot id_table(std::span<const Object> objects);

}  // namespace assay
