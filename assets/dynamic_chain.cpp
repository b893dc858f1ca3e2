// From a scene's `dynamic_bones` to a chain.

#include <algorithm>

#include "assets/model.hpp"
#include "core/rotation.hpp"

namespace assay {
namespace {

double value_along(const Curve& curve, double share) {
  const double at = share * static_cast<double>(curve.values.size() - 1);
  const auto before = static_cast<std::size_t>(at);
  const auto value = [&](std::size_t i) {
    return static_cast<double>(curve.values[std::min(i, curve.values.size() - 1)]);
  };
  return value(before) + (value(before + 1) - value(before)) * (at - static_cast<double>(before));
}

}  // namespace

SpringChain dynamic_chain(const Model& model, std::size_t root, const DynamicBones& keys) {
  const auto children = children_in(model);
  const std::vector<Matrix> rest = node_matrices(model, model.nodes);
  SpringChain chain{
      {}, {}, {}, as<double>(keys.force), keys.random_force, static_cast<double>(keys.wind)};
  // From the root to each bone's particle.
  std::vector<double> distances;
  std::vector<std::pair<std::size_t, double>> tree{{root, 0}};
  for (std::size_t i = 0; i < tree.size(); ++i) {
    const auto [node, distance] = tree[i];
    Vec3d sum{0, 0, 0};
    double count = 0;
    for (const std::size_t child : children[node]) {
      const Vec3d offset = origin_of(model.nodes[child].local());
      // Such a child only holds a mesh.
      if (length(offset) == 0 && children[child].empty()) continue;
      sum = sum + offset;
      ++count;
      tree.emplace_back(child, distance + length(transform_direction(rest[node], offset)));
    }
    const Vec3d tail = count > 0 ? sum * (1 / count) : as<double>(keys.tip.value_or(grey(0.0F)));
    if (length(tail) == 0) continue;
    chain.bones.push_back({node, tail, 0, {}});
    distances.push_back(distance + length(transform_direction(rest[node], tail)));
  }
  if (chain.bones.empty()) fail(R"(it has no child to point at, so it needs a "tip")");

  const double longest = std::ranges::max(distances);
  for (std::size_t i = 0; i < distances.size(); ++i) {
    const double share = distances[i] < longest ? distances[i] / longest : 1;
    chain.bones[i].radius = value_along(keys.radius, share);
    chain.bones[i].law =
        DynamicSpring{value_along(keys.damping, share), value_along(keys.elasticity, share),
                      value_along(keys.stiffness, share), value_along(keys.inertia, share)};
  }
  return chain;
}

}  // namespace assay
