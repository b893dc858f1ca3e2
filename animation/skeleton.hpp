// An object at any moment, as its keys and clips have it: before all deformers.
#pragma once

#include "assets/scene.hpp"

namespace assay {

struct Skeleton {
  Placement placement;
  Matrix to_world;
  std::vector<Node> nodes;
};

/// `frame` may lie between two.
Skeleton skeleton_at(const Object& object, double frame, float frame_rate);

/// How far an object with an `entry` is from its place.
Matrix entry_at(const Object& object, double seconds);

/// In seconds, of its clips of every kind.
float longest_clip(const Object& object);

/// Where a clip of `frames` frames has got to, from 0 to its last.
double playback_frame(const Playback& keys, int frames, float clip_rate, int frame,
                      float frame_rate);

}  // namespace assay
