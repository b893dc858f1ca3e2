#include "animation/attached_object.hpp"

#include <algorithm>
#include <numeric>

#include "core/rotation.hpp"

namespace assay {

AttachedObject::AttachedObject(const Scene& scene, std::size_t index)
    : model_(*scene.objects[index].model),
      target_(*scene.objects[*scene.objects[index].rigging.attached_to].model),
      mode_(scene.objects[index].fittings.attach->mode),
      attachment_(rest_surface(target_),
                  find_anchors(pose_at_rest(
                      model_, skeleton_at(scene.objects[index], 0, scene.frame_rate).to_world))) {}

std::vector<Vec3d> AttachedObject::find_anchors(const PosedObject& rest) {
  if (mode_ == AttachMode::transform) return {origin_of(rest.to_world)};
  const Mesh mesh = joined_parts(model_, rest, rest.to_world);
  if (mode_ == AttachMode::island) {
    anchor_of_ = find_islands(mesh, weld(mesh.positions));
  } else {
    anchor_of_.resize(mesh.positions.size());
    std::iota(anchor_of_.begin(), anchor_of_.end(), 0);
  }
  std::vector<Vec3d> anchors(std::ranges::max(anchor_of_) + 1, {0, 0, 0});
  std::vector<double> counts(anchors.size());
  for (std::size_t i = 0; i < anchor_of_.size(); ++i) {
    anchors[anchor_of_[i]] = anchors[anchor_of_[i]] + as<double>(mesh.positions[i].xyz());
    ++counts[anchor_of_[i]];
  }
  for (std::size_t i = 0; i < anchors.size(); ++i) anchors[i] = anchors[i] * (1 / counts[i]);
  return anchors;
}

void AttachedObject::follow(const PosedObject& target, PosedObject& posed) const {
  const std::vector<Matrix> motions =
      attachment_.motions(joined_parts(target_, target, {}).positions);
  if (mode_ == AttachMode::transform) {
    posed.to_world = target.to_world * motions.front() * posed.to_world;
    repose_parts(model_, "attach", posed);
    return;
  }
  auto anchor = anchor_of_.begin();
  for (std::size_t index = 0; index < posed.parts.size(); ++index) {
    Mesh mesh = deformed_part(model_, posed, index, posed.to_world);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
      const Matrix& motion = motions[*anchor++];
      mesh.positions[i] =
          with_w(as<float>(transform_point(motion, as<double>(mesh.positions[i].xyz()))), 0);
      mesh.normals[i] =
          with_w(as<float>(transform_direction(motion, as<double>(mesh.normals[i].xyz()))), 0);
    }
    Draw& part = posed.parts[index];
    part.trail.push_back({"attach", false, part.mesh, part.pose, std::exchange(part.vat, nullptr)});
    part.mesh = std::make_shared<const Mesh>(std::move(mesh));
    part.pose = {{}, {}, to_floats(target.to_world), to_floats(normal_matrix(target.to_world))};
  }
  posed.to_world = target.to_world;
  posed.head_turn = target.head_turn;
  posed.baked = true;
}

}  // namespace assay
