// Plays clips on a model's nodes.
#pragma once

#include "assets/model.hpp"

namespace assay {

/// Sets what the clip animates to its value at `time` seconds.
void play_clip(const Clip& clip, double time, std::span<Node> nodes);

}  // namespace assay
