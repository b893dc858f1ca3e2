// From a scene's camera keys to matrices.
#pragma once

#include "animation/bounds.hpp"
#include "assets/scene.hpp"

namespace assay {

struct Lens {
  Matrix view;
  /// In the clip space of the scene's conventions.
  Matrix projection;
};

/// `subject` is what a fitted camera has to show. Throws if the keys give no camera.
Lens resolve_camera(const CameraSettings& camera, const Scene& scene, const Box& subject);

/// The Halton (2, 3) sequence of 16 points, in pixels from the centre.
Vec2<double> jitter_at(int frame);

}  // namespace assay
