// Dynamic bones and VRM spring bones. docs/simulations.md has both laws.
#pragma once

#include "animation/skeleton.hpp"

namespace assay {

struct SpringState {
  struct Particle {
    /// In the world, after this step and the one before.
    Vec3d now;
    Vec3d before;
    /// The direction of `now`, in its bone's space before the bone turns.
    Vec3d aim;
  };

  /// For each bone of each chain.
  std::vector<Particle> particles;
  /// For each chain, its centre or else its root, in the world.
  std::vector<Matrix> anchors;
};

/// The outside force on a chain, by its index and its root's place in the world.
using ChainForce = std::function<Vec3d(std::size_t, const Vec3d&)>;

/// An empty state starts, at rest, where the skeleton is.
void step_springs(const Object& object, const Skeleton& skeleton, const ChainForce& force,
                  SpringState& state);

/// For each node that swings, its turn in its own space at `share` of the way between two steps.
std::map<std::size_t, Matrix> spring_turns(const Object& object, const SpringState& from,
                                           const SpringState& to, double share);

}  // namespace assay
