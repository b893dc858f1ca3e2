#include "animation/whereabouts.hpp"

#include <algorithm>

#include "core/rotation.hpp"

namespace assay {
namespace {

template <class Kind>
concept Follows = requires(Kind kind, Whereabouts where, Lighting lighting) {
  kind.follow(where, lighting);
};

bool follows(const Material& material) {
  return std::visit([]<class Kind>(const Kind&) { return Follows<Kind>; }, material);
}

}  // namespace

Axes axes_of(const Matrix& matrix) {
  const auto axis = [&](const Vec3d& v) {
    return as<float>(normalize(transform_direction(matrix, v)));
  };
  return {axis({1, 0, 0}), axis({0, 1, 0}), axis({0, 0, 1})};
}

bool Follower::is_needed(const Scene& scene, const Object& object) {
  return std::ranges::any_of(object.materials, [&](const auto& entry) {
    return follows(scene.materials[entry.second].material.value);
  });
}

Follower::Follower(const Scene& scene, std::size_t index)
    : index_(index), head_(scene.objects[index].head) {
  const Object& object = scene.objects[index];
  if (head_) head_unbound_ = inverse(node_matrices(*object.model, object.model->nodes)[*head_]);
  for (const auto& [own, in_scene] : object.materials) {
    if (follows(scene.materials[in_scene].material.value)) {
      squares_.try_emplace(own, rest_surface(*object.model, own));
    }
  }
  if (!object.rigging.anchored_on) return;
  const std::shared_ptr<const Model>& skin = scene.objects[*object.rigging.anchored_on].model;
  std::vector<Vec3d> points;
  for (const Vec3f& point : object.fittings.anchors->points) points.push_back(as<double>(point));
  if (points.empty()) fail("its anchors have no points");
  anchored_ = {*object.rigging.anchored_on, skin, points, Attachment(rest_surface(*skin), points)};
}

std::vector<Vec3f> Follower::anchors(std::span<const PosedObject> posed) const {
  if (!anchored_) return {};
  const PosedObject& skin = posed[anchored_->object];
  const std::vector<Matrix> motions =
      anchored_->attachment.motions(joined_parts(*anchored_->model, skin, {}).positions);
  std::vector<Vec3f> points;
  points.reserve(motions.size());
  for (std::size_t i = 0; i < motions.size(); ++i) {
    points.push_back(as<float>(transform_point(skin.to_world * motions[i], anchored_->points[i])));
  }
  return points;
}

void Follower::tell(std::span<const PosedObject> posed, const Frame& frame, std::size_t own,
                    Material& material) const {
  if (!squares_.contains(own)) return;
  const MapSquare& square = squares_.at(own);
  const PosedObject& now = posed[index_];
  // `head_turn` is taken before the springs have moved the bones.
  const Matrix from_rest =
      now.to_world * (head_ && !now.baked ? now.matrices[*head_] * head_unbound_ : now.head_turn);
  const Vec3d middle = transform_point(from_rest, square.middle);
  const std::vector<Vec3f> points = anchors(posed);
  const Camera& camera = frame.camera;
  const auto scale = [&](const Vec3d& axis) {
    return length(transform_direction(from_rest, axis));
  };
  const auto [least, most] = std::minmax({scale({1, 0, 0}), scale({0, 1, 0}), scale({0, 0, 1})});
  const Whereabouts where{
      axes_of(from_rest),
      as<float>(origin_of(head_ ? now.to_world * now.matrices[*head_] : now.to_world)),
      as<float>(middle),
      static_cast<float>(scale({0, square.side, 0})),
      static_cast<float>(least > 0 ? most / least : 1),
      points,
      anchored_ && determinant(posed[anchored_->object].to_world) < 0,
      camera.orthographic ? camera.back
                          : as<float>(normalize(as<double>(camera.position) - middle))};
  std::visit(
      [&]<class Kind>(Kind& kind) {
        if constexpr (Follows<Kind>) kind.follow(where, frame.lighting);
      },
      material);
}

}  // namespace assay
