// A glTF file's nodes, skins and clips.

#include <algorithm>

#include "assets/gltf_file.hpp"
#include "core/limits.hpp"
#include "core/names.hpp"

namespace assay {
namespace {

Matrix from_columns(const double* numbers) {
  Matrix matrix;
  for (std::size_t i = 0; i < 16; ++i) matrix.rows[i % 4][i / 4] = numbers[i];
  return matrix;
}

Node read_node(const tinygltf::Model& gltf, const tinygltf::Node& from) {
  const auto given = [](const std::vector<double>& numbers, std::size_t count,
                        std::string_view key) {
    if (!numbers.empty() && numbers.size() != count) {
      fail("its {} must have {} numbers", key, count);
    }
    return !numbers.empty();
  };
  Node node;
  node.name = from.name;
  if (const auto& t = from.translation; given(t, 3, "translation")) {
    node.translation = {t[0], t[1], t[2]};
  }
  if (const auto& r = from.rotation; given(r, 4, "rotation")) {
    node.rotation = {r[0], r[1], r[2], r[3]};
  }
  if (const auto& s = from.scale; given(s, 3, "scale")) node.scale = {s[0], s[1], s[2]};
  if (given(from.matrix, 16, "matrix")) node.matrix = from_columns(from.matrix.data());
  if (from.mesh < 0) return node;

  const tinygltf::Mesh& mesh = element(gltf.meshes, from.mesh, "mesh");
  std::size_t targets = 0;
  for (const tinygltf::Primitive& primitive : mesh.primitives) {
    targets = std::max(targets, primitive.targets.size());
  }
  for (const double weight : from.weights.empty() ? mesh.weights : from.weights) {
    node.morph_weights.push_back(static_cast<float>(weight));
  }
  node.morph_weights.resize(targets);
  return node;
}

/// The roots, and all that hangs from them, with parents first.
std::vector<std::size_t> descend(const tinygltf::Model& gltf, std::vector<std::size_t> nodes) {
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const std::vector<int>& children = gltf.nodes[nodes[i]].children;
    nodes.insert(nodes.end(), children.begin(), children.end());
  }
  return nodes;
}

void read_nodes(const tinygltf::Model& gltf, Model& model) {
  for (const tinygltf::Node& node : gltf.nodes) {
    model.nodes.push_back(
        within(fmt::format("node {}", model.nodes.size()), [&] { return read_node(gltf, node); }));
  }
  for (std::size_t parent = 0; parent < gltf.nodes.size(); ++parent) {
    for (const int child : gltf.nodes[parent].children) {
      Node& node = model.nodes[checked_index(model.nodes, child, "node")];
      if (node.parent) fail("node {} has two parents", child);
      node.parent = parent;
    }
  }
  std::vector<std::size_t> roots;
  for (std::size_t node = 0; node < model.nodes.size(); ++node) {
    if (!model.nodes[node].parent) roots.push_back(node);
  }
  model.node_order = descend(gltf, roots);
  if (model.node_order.size() != model.nodes.size()) fail("its nodes form a cycle");
}

/// Those of the default scene, in file order.
std::set<std::size_t> shown_nodes(const tinygltf::Model& gltf, const Model& model) {
  if (gltf.scenes.empty()) return {model.node_order.begin(), model.node_order.end()};
  std::set<std::size_t> roots;
  for (const int root : element(gltf.scenes, std::max(gltf.defaultScene, 0), "scene").nodes) {
    roots.insert(checked_index(model.nodes, root, "node"));
  }
  const std::vector<std::size_t> all = descend(gltf, {roots.begin(), roots.end()});
  return {all.begin(), all.end()};
}

Skin read_skin(const GltfFile& file, const tinygltf::Skin& from) {
  Skin skin;
  for (const int joint : from.joints) {
    skin.joints.push_back(checked_index(file.gltf().nodes, joint, "node"));
  }
  skin.inverse_binds.resize(skin.joints.size());
  if (from.inverseBindMatrices < 0) return skin;
  const AccessorData matrices = file.accessor(from.inverseBindMatrices, 16, 16);
  if (matrices.count() < skin.joints.size()) {
    fail("a skin has fewer inverse bind matrices than joints");
  }
  for (std::size_t i = 0; i < skin.joints.size(); ++i) {
    skin.inverse_binds[i] = from_columns(&matrices.numbers[16 * i]);
  }
  return skin;
}

void check_joints(const Mesh& mesh, const Skin& skin) {
  for (const Influences& set : mesh.influences) {
    for (const Vec4<Int>& joints : set.joints) {
      for (const Int joint : {joints.x, joints.y, joints.z, joints.w}) {
        checked_index(skin.joints, joint, "joint");
      }
    }
  }
}

/// The default material comes after the file's own.
std::size_t material_of(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive) {
  return primitive.material < 0 ? gltf.materials.size()
                                : checked_index(gltf.materials, primitive.material, "material");
}

void read_parts(const GltfFile& file, Model& model) {
  const tinygltf::Model& gltf = file.gltf();
  std::map<const tinygltf::Primitive*, std::shared_ptr<const Mesh>> meshes;
  std::size_t triangles = 0;
  for (const std::size_t index : shown_nodes(gltf, model)) {
    const tinygltf::Node& node = gltf.nodes[index];
    if (node.mesh < 0) continue;
    within(fmt::format("mesh {}", node.mesh), [&] {
      for (const tinygltf::Primitive& primitive : gltf.meshes[node.mesh].primitives) {
        const auto [entry, fresh] = meshes.try_emplace(&primitive);
        if (fresh) entry->second = read_primitive(file, primitive);
        if (!entry->second) continue;
        Part part{entry->second, index, std::nullopt, material_of(gltf, primitive),
                  static_cast<std::uint32_t>(triangles)};
        if (node.skin >= 0 && !part.mesh->influences.empty()) {
          part.skin = checked_index(model.skins, node.skin, "skin");
          check_joints(*part.mesh, model.skins[*part.skin]);
        }
        triangles += part.mesh->triangles.size();
        if (triangles > limits::triangles) {
          fail("more than the limit of {} triangles", limits::triangles);
        }
        model.parts.push_back(std::move(part));
      }
    });
  }
  if (model.parts.empty()) fail("has no triangles to draw");
}

ClipChannel read_channel(const GltfFile& file, const Model& model,
                         const tinygltf::AnimationChannel& from,
                         const tinygltf::AnimationSampler& sampler) {
  const auto floats = [&](int accessor, std::size_t most) {
    const std::vector<double> numbers = file.accessor(accessor, 1, most).numbers;
    return std::vector<float>(numbers.begin(), numbers.end());
  };
  ClipChannel channel{checked_index(model.nodes, from.target_node, "node"),
                      from_name<NodeProperty>(from.target_path),
                      from_name<KeyInterpolation>(sampler.interpolation),
                      3,
                      floats(sampler.input, 1),
                      floats(sampler.output, 4)};
  if (channel.property == NodeProperty::rotation) channel.width = 4;
  if (channel.property == NodeProperty::weights) {
    channel.width = model.nodes[channel.node].morph_weights.size();
  }
  check_keys(channel);
  return channel;
}

Clip read_clip(const GltfFile& file, const Model& model, const tinygltf::Animation& from) {
  Clip clip{from.name.empty() ? std::to_string(model.clips.size()) : from.name, {}};
  within(fmt::format("animation \"{}\"", clip.name), [&] {
    for (const tinygltf::AnimationChannel& channel : from.channels) {
      if (channel.target_node < 0) {
        file.warn("animation of anything but nodes is not supported, and is left out");
        continue;
      }
      clip.channels.push_back(
          read_channel(file, model, channel, element(from.samplers, channel.sampler, "sampler")));
      clip.duration = max(clip.duration, clip.channels.back().times.back());
    }
  });
  return clip;
}

/// Each named morph target becomes an expression, unless the file has one of that name.
void add_morph_names(const GltfFile& file, Model& model) {
  const std::size_t own = model.expressions.size();
  for (std::size_t node = 0; node < model.nodes.size(); ++node) {
    if (model.nodes[node].morph_weights.empty()) continue;
    const Json& names = find(
        file.json(), fmt::format("/meshes/{}/extras/targetNames", file.gltf().nodes[node].mesh));
    for (std::size_t target = 0; target < model.nodes[node].morph_weights.size(); ++target) {
      const bool named = names.is_array() && target < names.size() && names[target].is_string();
      const std::string name = named ? names[target].get<std::string>() : std::to_string(target);
      if (std::ranges::count(std::span(model.expressions).first(own), name,
                             &ModelExpression::name) == 0) {
        name_morph(model, name, node, target);
      }
    }
  }
}

Model read_model(const GltfFile& file) {
  const tinygltf::Model& gltf = file.gltf();
  Model model;
  read_nodes(gltf, model);
  for (const tinygltf::Skin& skin : gltf.skins) model.skins.push_back(read_skin(file, skin));
  read_parts(file, model);
  for (const tinygltf::Material& material : gltf.materials) {
    model.material_names.push_back(
        material.name.empty() ? std::to_string(model.material_names.size()) : material.name);
  }
  model.material_names.emplace_back("default");
  for (const tinygltf::Animation& animation : gltf.animations) {
    model.clips.push_back(read_clip(file, model, animation));
  }
  read_vrm(file, model);
  read_vrm_springs(file, model);
  add_morph_names(file, model);
  return model;
}

/// Names the place in errors, those of the JSON library too.
template <class Work>
auto reading(const std::string& place, Work work) {
  return within(place, [&] {
    try {
      return work();
    } catch (const Json::exception& error) {
      fail("not valid glTF: {}", json_problem(error));
    }
  });
}

}  // namespace

ModelFile read_gltf(const std::filesystem::path& path, Loader& loader) {
  const std::string bytes = loader.read(path);
  const auto file =
      reading(path, [&] { return std::make_shared<const GltfFile>(path, bytes, loader); });
  const auto model =
      reading(path, [&] { return std::make_shared<const Model>(read_model(*file)); });
  return {model, [=](std::size_t index) {
            return reading(
                fmt::format("{}: material \"{}\"", path.string(), model->material_names[index]),
                [&] {
                  return read_gltf_material(*file, index, file->is_vrm() || !model->skins.empty());
                });
          }};
}

}  // namespace assay
