// The spring bones of VRM 0.x and 1.0.

#include "assets/gltf_file.hpp"
#include "core/rotation.hpp"

namespace assay {
namespace {

using ColliderGroups = std::vector<std::vector<Collider>>;

void add_colliders(const Json& spring, const ColliderGroups& groups, SpringChain& chain) {
  for (const Json& index : find(spring, "/colliderGroups")) {
    const std::vector<Collider>& group = element(groups, index, "collider group");
    chain.colliders.insert(chain.colliders.end(), group.begin(), group.end());
  }
}

Collider read_collider1(const Json& json, const Model& model) {
  const bool capsule = json.at("shape").contains("capsule");
  const Json& shape = json["shape"].at(capsule ? "capsule" : "sphere");
  const Vec3d offset = as<double>(triple(shape, "offset", {0, 0, 0}));
  return {checked_index(model.nodes, json.at("node"), "node"), offset,
          capsule ? as<double>(triple(shape, "tail", {0, 0, 0})) : offset,
          shape.value("radius", 0.0)};
}

/// Where a descendant is, in a node's own space.
Vec3d place_below(const Model& model, std::size_t node, std::size_t descendant) {
  Vec3d place{0, 0, 0};
  for (std::optional at = descendant; at != node; at = model.nodes[*at].parent) {
    if (!at) fail("the joint at node {} does not hang from node {} before it", descendant, node);
    place = transform_point(model.nodes[*at].local(), place);
  }
  return place;
}

std::vector<SpringChain> read_springs1(const Json& json, const Model& model) {
  std::vector<Collider> colliders;
  for (const Json& own : find(json, "/colliders")) colliders.push_back(read_collider1(own, model));
  ColliderGroups groups;
  for (const Json& group : find(json, "/colliderGroups")) {
    groups.emplace_back();
    for (const Json& index : group.at("colliders")) {
      groups.back().push_back(element(colliders, index, "collider"));
    }
  }
  std::vector<SpringChain> chains;
  for (const Json& spring : find(json, "/springs")) {
    SpringChain& chain = chains.emplace_back();
    add_colliders(spring, groups, chain);
    if (spring.contains("center")) {
      chain.centre = checked_index(model.nodes, spring["center"], "node");
    }
    const Json& joints = spring.at("joints");
    const auto node = [&](std::size_t i) {
      return checked_index(model.nodes, joints.at(i).at("node"), "node");
    };
    for (std::size_t i = 0; i + 1 < joints.size(); ++i) {
      const Json& joint = joints.at(i);
      const Vec3d gravity = as<double>(triple(joint, "gravityDir", {0, -1, 0}));
      chain.bones.push_back({node(i), place_below(model, node(i), node(i + 1)),
                             joint.value("hitRadius", 0.0),
                             VrmSpring{joint.value("stiffness", 1.0), joint.value("dragForce", 0.5),
                                       gravity * joint.value("gravityPower", 0.0)}});
    }
  }
  return chains;
}

/// In Unity's axes.
Vec3d read_xyz(const Json& json) {
  return {json.value("x", 0.0), json.value("y", 0.0), json.value("z", 0.0)};
}

/// All that hangs from the root swings. A bone points at its first child, and one without any goes
/// on for 7 cm.
void add_bones0(const Json& group, const Model& model, std::size_t root, SpringChain& chain) {
  const auto children = children_in(model);
  const std::vector<Matrix> rest = node_matrices(model, model.nodes);
  // The key is spelt so in the standard.
  const VrmSpring law{
      group.value("stiffiness", 1.0), group.value("dragForce", 0.4),
      read_xyz(find(group, "/gravityDir")) * Vec3d{-1, 1, 1} * group.value("gravityPower", 0.0)};
  std::vector<std::size_t> tree{root};
  for (std::size_t i = 0; i < tree.size(); ++i) {
    const std::size_t node = tree[i];
    tree.insert(tree.end(), children[node].begin(), children[node].end());
    const Matrix& above = model.nodes[node].parent ? rest[*model.nodes[node].parent] : model.root;
    const Vec3d onwards = normalize(origin_of(rest[node]) - origin_of(above)) * 0.07;
    chain.bones.push_back({node,
                           children[node].empty()
                               ? transform_direction(inverse(rest[node]), onwards)
                               : place_below(model, node, children[node].front()),
                           group.value("hitRadius", 0.02), law});
  }
}

std::vector<SpringChain> read_springs0(const Json& json, const Model& model) {
  ColliderGroups groups;
  for (const Json& group : find(json, "/colliderGroups")) {
    groups.emplace_back();
    for (const Json& sphere : find(group, "/colliders")) {
      const Vec3d offset = read_xyz(find(sphere, "/offset")) * Vec3d{1, 1, -1};
      groups.back().push_back({checked_index(model.nodes, group.at("node"), "node"), offset, offset,
                               sphere.value("radius", 0.0)});
    }
  }
  std::vector<SpringChain> chains;
  for (const Json& group : find(json, "/boneGroups")) {
    for (const Json& root : find(group, "/bones")) {
      // Exporters leave -1 for a bone that is gone.
      if (root == -1) continue;
      SpringChain& chain = chains.emplace_back();
      add_colliders(group, groups, chain);
      if (const int centre = group.value("center", -1); centre >= 0) {
        chain.centre = checked_index(model.nodes, centre, "node");
      }
      add_bones0(group, model, checked_index(model.nodes, root, "node"), chain);
    }
  }
  return chains;
}

}  // namespace

void read_vrm_springs(const GltfFile& file, Model& model) {
  const Json& current = find(file.json(), "/extensions/VRMC_springBone");
  const bool old = current.empty();
  model.read_springs = [old, json = old ? find(file.json(), "/extensions/VRM/secondaryAnimation")
                                        : current](const Model& own) {
    try {
      std::vector<SpringChain> chains = (old ? read_springs0 : read_springs1)(json, own);
      std::erase_if(chains, [](const SpringChain& chain) { return chain.bones.empty(); });
      return chains;
    } catch (const Json::exception& error) {
      fail("the model's spring bones are not valid: {}", json_problem(error));
    }
  };
}

}  // namespace assay
