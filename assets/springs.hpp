// Chains of bones that swing, from a VRM or from a scene's `dynamic_bones`.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "assets/deformers.hpp"

namespace assay {

/// All points within `radius` of a line, in a node's own space.
struct Collider {
  std::size_t node;
  Vec3d from;
  Vec3d to;
  double radius;
};

struct VrmSpring {
  double stiffness;
  double drag;
  Vec3d gravity;
};

struct DynamicSpring {
  double damping;
  double elasticity;
  double stiffness;
  double inertia;
};

/// A bone turns about its origin, so as to point at a particle.
struct SpringBone {
  std::size_t node;
  /// The particle's place at rest, in the node's own space.
  Vec3d tail;
  double radius;
  std::variant<VrmSpring, DynamicSpring> law;
};

struct SpringChain {
  /// The root comes first.
  std::vector<SpringBone> bones;
  std::vector<Collider> colliders;
  /// A node whose motion the chain does not feel.
  std::optional<std::size_t> centre{};
  Vec3d force{0, 0, 0};
  RandomForce random_force{};
  double wind = 0;
};

}  // namespace assay
