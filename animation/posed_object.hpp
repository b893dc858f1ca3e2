// Takes one object through the deformers that run before a frame is drawn.
#pragma once

#include "animation/attachment.hpp"
#include "animation/captures.hpp"
#include "animation/simulation.hpp"
#include "pipeline/frame.hpp"

namespace assay {

struct PosedObject {
  /// Held by a pointer, as `captures` point into it.
  std::shared_ptr<const Placement> placement;
  Matrix to_world;
  /// From each node to the object's space.
  std::vector<Matrix> matrices;
  /// Of the head since its rest, in the object's space.
  Matrix head_turn;
  std::vector<float> expression_weights;
  /// What the strengths of its rig's masks may name.
  std::vector<double> rig_values;
  std::vector<CaptureShare> captures;
  /// For each of the model's parts, with only its mesh, pose, vat and trail.
  std::vector<Draw> parts;
  /// Their vertices are in the object's space already, whatever the nodes say.
  bool baked = false;
};

/// What an object is posed in.
struct Moment {
  int frame = 0;
  /// Without it, chains and cards stay at rest.
  const SimulatedMoment* simulated = nullptr;
  /// Without them, each object is in its place.
  bool entries = false;
  /// The camera's position.
  Vec3d eye{0, 0, 0};
  Wind wind{};
  DeformerCosts* costs = nullptr;
};

/// All but attachment.
PosedObject pose_object(const Scene& scene, std::size_t index, const Moment& moment);

/// As its file has it.
PosedObject pose_at_rest(const Model& model, const Matrix& to_world);

/// Sets each part's matrices from the object's. The trail of a part that this moves names
/// `deformer`.
void repose_parts(const Model& model, std::string_view deformer, PosedObject& posed);

/// A part's vertices, with `to_space` in place of its object's `to_world`.
Mesh deformed_part(const Model& model, const PosedObject& posed, std::size_t part,
                   const Matrix& to_space);

/// Its parts, or those with one of the model's materials, as one mesh of positions, normals and
/// triangles.
Mesh joined_parts(const Model& model, const PosedObject& posed, const Matrix& to_space,
                  std::optional<std::size_t> material = std::nullopt);
/// The same, as its file has it.
Mesh rest_surface(const Model& model, std::optional<std::size_t> material = std::nullopt);

}  // namespace assay
