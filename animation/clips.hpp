// Plays glTF clips on a model's nodes.
#pragma once

#include "assets/model.hpp"

namespace assay {

/// Sets what the clip animates to its value at `time` seconds.
void play_clip(const Clip& clip, double time, std::span<Node> nodes);

/// From each node's own space to the model's.
std::vector<Matrix> node_matrices(const Model& model, std::span<const Node> nodes);

}  // namespace assay
