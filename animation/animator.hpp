#pragma once

#include "animation/attached_object.hpp"
#include "animation/camera.hpp"
#include "animation/weather.hpp"
#include "animation/whereabouts.hpp"

namespace assay {

/// Makes a scene's frames. Each depends only on its number.
class Animator {
 public:
  explicit Animator(Scene scene);

  [[nodiscard]] const Scene& scene() const { return scene_; }

  /// Throws if the scene's values at this frame make no picture. Errors name the key.
  /// `jitter` takes the place of the scene's.
  [[nodiscard]] Frame frame(int number, std::optional<Vec2<double>> jitter = std::nullopt) const;

  [[nodiscard]] std::vector<PosedObject> pose_objects(int number,
                                                      DeformerCosts* costs = nullptr) const;

  /// Of the deformers that run before a frame is drawn, for one frame.
  [[nodiscard]] DeformerCosts costs(int number) const;

 private:
  struct Gathered;

  /// Null before the first.
  [[nodiscard]] const Shot* shot_at(int number) const;
  [[nodiscard]] Settings settings_at(int number) const;
  void add_weather(Frame& frame, Gathered& gathered) const;
  void add_to_subject(std::size_t index);
  [[nodiscard]] Box bounds_of(const Draw& draw) const;
  /// `own` is its index among the model's.
  [[nodiscard]] Material material_at(const Object& object, const PosedObject& posed,
                                     std::size_t own, int number, DeformerCosts* costs) const;
  void add_object(std::size_t index, Frame& frame, Gathered& gathered) const;
  [[nodiscard]] Camera camera(int number, Vec2<double> jitter = {0, 0}) const;

  Scene scene_;
  Simulation simulation_;
  WeatherManager weather_;
  std::map<std::size_t, AttachedObject> attached_;
  std::map<std::size_t, Follower> followers_;
  TextureSlot id_table_;
  std::map<const Mesh*, MeshBounds> mesh_bounds_;
  /// What a fitted camera shows.
  Box subject_;
};

}  // namespace assay
