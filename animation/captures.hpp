// Plays an object's 4D clips.
#pragma once

#include "assets/scene.hpp"

namespace assay {

/// A frame that has been read from a clip, and how much of it shows.
struct CaptureShare {
  const CapturePlayback* keys;
  const Capture* capture;
  ClipFrame frame;
  float weight;
};

/// Two for each clip at most. They point into `object` and `placement`.
std::vector<CaptureShare> read_captures(const Object& object, const Placement& placement, int frame,
                                        float frame_rate);

/// Adds the fitted weights of the clips that play in this mode, for each of the model's
/// expressions.
void add_fitted(std::span<const CaptureShare> shares, CaptureMode mode, std::span<float> weights);

/// `first` is the number of the mesh's first vertex in the clips.
Mesh add_deltas(std::span<const CaptureShare> shares, std::size_t first, Mesh mesh);

}  // namespace assay
