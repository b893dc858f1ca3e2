// Tells the materials that follow their object where it is in each frame.
#pragma once

#include "animation/bounds.hpp"
#include "animation/posed_object.hpp"

namespace assay {

Axes axes_of(const Matrix& matrix);

class Follower {
 public:
  /// Whether the object has a material that follows it.
  static bool is_needed(const Scene& scene, const Object& object);

  /// Binds the object's anchors to their skin, as it is at rest.
  Follower(const Scene& scene, std::size_t index);

  /// `material` is that one of the model's, in this frame.
  void tell(std::span<const PosedObject> posed, const Frame& frame, std::size_t own,
            Material& material) const;

 private:
  [[nodiscard]] std::vector<Vec3f> anchors(std::span<const PosedObject> posed) const;

  struct Anchored {
    std::size_t object;
    std::shared_ptr<const Model> model;
    std::vector<Vec3d> points;
    Attachment attachment;
  };

  std::size_t index_;
  std::optional<std::size_t> head_;
  /// The inverse of its matrix at rest.
  Matrix head_unbound_;
  /// By the model's materials.
  std::map<std::size_t, MapSquare> squares_;
  std::optional<Anchored> anchored_;
};

}  // namespace assay
