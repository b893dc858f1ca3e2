#include "animation/spring_bones.hpp"

#include <algorithm>

#include "animation/wind_field.hpp"
#include "core/rotation.hpp"

namespace assay {
namespace {

double scale_of(const Matrix& m) { return length(transform_direction(m, {1, 0, 0})); }

/// What one chain feels in one step. All is in the world.
struct ChainStep {
  Vec3d force;
  /// How its root has moved.
  Vec3d travel;
  /// How its centre has.
  Matrix carry;
  std::vector<Collider> colliders;
};

/// A bone's origin, and where its tail would be if it did not swing.
struct Reach {
  Vec3d head;
  Vec3d rest;

  [[nodiscard]] Vec3d keep_length(const Vec3d& tail) const {
    return length(tail - head) > 0 ? head + normalize(tail - head) * length(rest - head) : rest;
  }
};

Vec3d swing(const VrmSpring& law, const ChainStep& step, const Reach& reach,
            SpringState::Particle& particle) {
  particle.now = transform_point(step.carry, particle.now);
  const Vec3d velocity = particle.now - transform_point(step.carry, particle.before);
  return particle.now + velocity * (1 - law.drag) +
         (normalize(reach.rest - reach.head) * law.stiffness + law.gravity) * (1 / step_rate);
}

Vec3d swing(const DynamicSpring& law, const ChainStep& step, const Reach& reach,
            SpringState::Particle& particle) {
  const Vec3d velocity = particle.now - particle.before;
  particle.now = particle.now + step.travel * (1 - law.inertia);
  const Vec3d free =
      particle.now + velocity * (1 - law.damping) + step.force * (1 / (step_rate * step_rate));
  const Vec3d stray = (free - reach.rest) * (1 - law.elasticity);
  const double range = 2 * length(reach.rest - reach.head) * (1 - law.stiffness);
  return reach.rest + normalize(stray) * std::min(length(stray), range);
}

Vec3d push_out(const Collider& collider, const Vec3d& point, double radius) {
  const Vec3d line = collider.to - collider.from;
  const double along =
      dot(line, line) > 0 ? std::clamp(dot(point - collider.from, line) / dot(line, line), 0.0, 1.0)
                          : 0;
  const Vec3d nearest = collider.from + line * along;
  const double clearance = collider.radius + radius;
  return length(point - nearest) < clearance ? nearest + normalize(point - nearest) * clearance
                                             : point;
}

void step_bone(const SpringBone& bone, const ChainStep& step, const Matrix& world, bool first,
               SpringState::Particle& particle) {
  const Reach reach{origin_of(world), transform_point(world, bone.tail)};
  // One that is scaled to nothing has no direction.
  if (first || determinant(world) == 0) {
    particle = {reach.rest, reach.rest, normalize(bone.tail)};
    return;
  }
  Vec3d tail = reach.keep_length(
      std::visit([&](const auto& law) { return swing(law, step, reach, particle); }, bone.law));
  for (const Collider& collider : step.colliders) {
    tail = reach.keep_length(push_out(collider, tail, bone.radius * scale_of(world)));
  }
  particle = {tail, particle.now,
              normalize(transform_direction(inverse(world), tail - reach.head))};
}

}  // namespace

void step_springs(const Object& object, const Skeleton& skeleton, const ChainForce& force,
                  SpringState& state) {
  const std::vector<SpringChain>& chains = object.rigging.chains;
  const bool first = state.anchors.empty();
  state.anchors.resize(chains.size());
  const std::vector<Matrix> unsprung = node_matrices(*object.model, skeleton.nodes);
  const auto in_world = [&](std::size_t node) { return skeleton.to_world * unsprung[node]; };

  struct Place {
    const SpringBone* bone = nullptr;
    std::size_t chain = 0;
    std::size_t particle = 0;
  };
  std::vector<Place> places(unsprung.size());
  std::vector<ChainStep> steps;
  std::size_t particles = 0;
  for (const SpringChain& chain : chains) {
    const std::size_t index = steps.size();
    const Matrix anchor = in_world(chain.centre.value_or(chain.bones.front().node));
    const Matrix before = std::exchange(state.anchors[index], anchor);
    ChainStep& step = steps.emplace_back(
        ChainStep{force(index, origin_of(anchor)),
                  origin_of(anchor) - origin_of(before),
                  chain.centre && determinant(before) != 0 ? anchor * inverse(before) : Matrix{},
                  {}});
    for (const Collider& own : chain.colliders) {
      const Matrix m = in_world(own.node);
      step.colliders.push_back({own.node, transform_point(m, own.from), transform_point(m, own.to),
                                own.radius * scale_of(m)});
    }
    for (const SpringBone& bone : chain.bones) places[bone.node] = {&bone, index, particles++};
  }

  state.particles.resize(particles);
  node_matrices(*object.model, skeleton.nodes, [&](std::size_t node, Matrix& matrix) {
    const Place& place = places[node];
    if (place.bone == nullptr) return;
    SpringState::Particle& particle = state.particles[place.particle];
    step_bone(*place.bone, steps[place.chain], skeleton.to_world * matrix, first, particle);
    matrix = matrix * rotation_between(place.bone->tail, particle.aim);
  });
}

std::map<std::size_t, Matrix> spring_turns(const Object& object, const SpringState& from,
                                           const SpringState& to, double share) {
  std::map<std::size_t, Matrix> turns;
  for (const SpringChain& chain : object.rigging.chains) {
    for (const SpringBone& bone : chain.bones) {
      const Vec3d& a = from.particles[turns.size()].aim;
      const Vec3d& b = to.particles[turns.size()].aim;
      turns.emplace(bone.node, rotation_between(bone.tail, a + (b - a) * share));
    }
  }
  return turns;
}

}  // namespace assay
