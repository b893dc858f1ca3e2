// What a model's expressions do to its morph weights and its materials.
#pragma once

#include "assets/scene.hpp"

namespace assay {

/// The weights after binary expressions have snapped, and overrides have acted.
std::vector<float> effective_weights(const Model& model, std::span<const float> weights);

void express(const Model& model, std::span<const float> weights, std::span<Node> nodes);

/// `index` is the material's among the model's.
void express(const Model& model, std::span<const float> weights, std::size_t index,
             Material& material);

/// Folds `uv_scroll` and `uv_spin` into the transforms of its maps.
void animate_uvs(Material& material, float time);

}  // namespace assay
