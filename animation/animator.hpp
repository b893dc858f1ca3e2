#pragma once

#include "animation/camera.hpp"

namespace assay {

/// Makes a scene's frames. Each depends only on its number.
class Animator {
 public:
  explicit Animator(Scene scene);

  [[nodiscard]] const Scene& scene() const { return scene_; }

  /// Throws if the scene's values at this frame make no picture. Errors name the key.
  /// `jitter` takes the place of the scene's.
  [[nodiscard]] Frame frame(int number, std::optional<Vec2<double>> jitter = std::nullopt) const;

 private:
  struct Posed;
  struct Gathered;

  [[nodiscard]] Posed pose(const Object& object, int number) const;
  void add_object(std::size_t index, int previous, Frame& frame, Gathered& gathered) const;
  [[nodiscard]] Camera camera(int number, Vec2<double> jitter = {0, 0}) const;

  Scene scene_;
  std::map<const Mesh*, MeshBounds> mesh_bounds_;
  /// What a fitted camera shows.
  Box subject_;
};

}  // namespace assay
