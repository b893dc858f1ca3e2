#pragma once

#include "animation/bounds.hpp"
#include "assets/scene.hpp"

namespace assay {

/// Cuts the camera's view into four slices and puts a cascade around each. `camera` has no jitter.
ShadowLayout fit_shadows(const ShadowSettings& settings, const Camera& camera, const Vec3d& sun,
                         const Box& everything, const Box& characters);

}  // namespace assay
