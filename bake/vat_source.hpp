// The motion that `assay bake vat` bakes.
#pragma once

#include "animation/animator.hpp"

namespace assay {

struct VatSource {
  int frames = 0;
  float frame_rate = 30;
  /// Of each part.
  std::vector<std::string> materials;
  /// The parts at a frame, in the object's space.
  std::function<std::vector<Mesh>(int)> parts;
  /// Null for a sequence of files.
  std::shared_ptr<const Model> model;
  /// From each of its nodes to the object's space.
  std::function<std::vector<Matrix>(int)> matrices;
};

/// One object of a scene, from frame `first` on. `name` may be empty if there is no other.
VatSource object_source(Scene scene, const std::string& name,
                        std::optional<std::array<int, 2>> frames, const Warn& warn);

/// The name of each part's material.
std::vector<std::string> materials_of(const Model& model);

/// A model's parts at rest, in its own space.
std::vector<Mesh> parts_at_rest(const Model& model);

}  // namespace assay
