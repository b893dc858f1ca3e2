// Carries an object on the skin of another.
#pragma once

#include "animation/posed_object.hpp"

namespace assay {

class AttachedObject {
 public:
  /// Binds them as they are at rest. The object's placement is in its target's space.
  AttachedObject(const Scene& scene, std::size_t index);

  void follow(const PosedObject& target, PosedObject& posed) const;

 private:
  /// Fills in `anchor_of_`.
  std::vector<Vec3d> find_anchors(const PosedObject& rest);

  const Model& model_;
  const Model& target_;
  AttachMode mode_;
  /// For each vertex of each part.
  std::vector<std::uint32_t> anchor_of_;
  Attachment attachment_;
};

}  // namespace assay
