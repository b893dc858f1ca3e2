#include "assets/model.hpp"

#include <algorithm>

#include "core/files.hpp"
#include "core/names.hpp"

namespace assay {
namespace {

bool path_ends_with(const Model& model, std::optional<std::size_t> node, std::string_view end) {
  for (; node; node = model.nodes[*node].parent) {
    const std::string& name = model.nodes[*node].name;
    if (end == name) return true;
    if (!end.ends_with("/" + name)) return false;
    end.remove_suffix(name.size() + 1);
  }
  return false;
}

}  // namespace

void check_keys(const ClipChannel& channel) {
  const std::size_t per_key =
      channel.width * (channel.interpolation == KeyInterpolation::cubic_spline ? 3 : 1);
  if (channel.times.empty() || !std::ranges::is_sorted(channel.times)) {
    fail("its key times are missing or out of order");
  }
  if (channel.values.size() != channel.times.size() * per_key) {
    fail("{} keys need {} numbers, not {}", channel.times.size(), channel.times.size() * per_key,
         channel.values.size());
  }
}

std::vector<Matrix> node_matrices(const Model& model, std::span<const Node> nodes,
                                  const std::function<void(std::size_t, Matrix&)>& adjust) {
  std::vector<Matrix> matrices(nodes.size());
  for (const std::size_t index : model.node_order) {
    const Node& node = nodes[index];
    matrices[index] = (node.parent ? matrices[*node.parent] : model.root) * node.local();
    if (adjust) adjust(index, matrices[index]);
  }
  return matrices;
}

std::string path_of(const Model& model, std::size_t node) {
  std::string path = model.nodes[node].name;
  for (auto above = model.nodes[node].parent; above; above = model.nodes[*above].parent) {
    path.insert(0, model.nodes[*above].name + "/");
  }
  return path;
}

std::size_t find_node(const Model& model, std::string_view name) {
  std::vector<std::size_t> found;
  for (std::size_t node = 0; node < model.nodes.size(); ++node) {
    if (path_ends_with(model, node, name)) found.push_back(node);
  }
  if (found.empty()) {
    std::vector<std::string_view> names = names_in(model.nodes);
    std::erase(names, "");
    fail("the model has no bone \"{}\"; {}", name, suggest(name, names));
  }
  if (found.size() > 1) {
    fail(R"("{}" may be "{}" or "{}". Give more of its path)", name, path_of(model, found[0]),
         path_of(model, found[1]));
  }
  return found.front();
}

Matrix rest_matrix(const Model& model, const Part& part, std::span<const Matrix> rest) {
  if (!part.skin || model.skins[*part.skin].joints.empty()) return rest[part.node];
  // At rest, all of a skin's joints carry the mesh alike.
  const Skin& skin = model.skins[*part.skin];
  return rest[skin.joints.front()] * skin.inverse_binds.front();
}

std::vector<std::vector<std::size_t>> children_in(const Model& model) {
  std::vector<std::vector<std::size_t>> children(model.nodes.size());
  for (std::size_t node = 0; node < model.nodes.size(); ++node) {
    if (const auto parent = model.nodes[node].parent) children[*parent].push_back(node);
  }
  return children;
}

void name_morph(Model& model, const std::string& name, std::size_t node, std::size_t target) {
  auto found = std::ranges::find(model.expressions, name, &ModelExpression::name);
  if (found == model.expressions.end()) {
    found = model.expressions.emplace(found);
    found->name = name;
  }
  found->morphs.push_back({node, target, 1});
}

void change_meshes(Model& model, const std::function<Mesh(const Mesh&)>& change) {
  std::map<std::shared_ptr<const Mesh>, std::shared_ptr<const Mesh>> changed;
  for (Part& part : model.parts) {
    std::shared_ptr<const Mesh>& own = changed[part.mesh];
    if (!own) own = std::make_shared<const Mesh>(change(*part.mesh));
    part.mesh = own;
  }
}

std::size_t count_vertices(const Model& model) {
  std::size_t count = 0;
  for (const Part& part : model.parts) count += part.mesh->positions.size();
  return count;
}

bool is_unity_file(const std::filesystem::path& path) {
  return extension_of(path) == ".json" && extension_of(path.stem()) == ".unity";
}

bool is_model_file(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".obj" || extension == ".gltf" || extension == ".glb" ||
         extension == ".vrm" || is_unity_file(path);
}

void require_model_file(const std::filesystem::path& path) {
  if (is_model_file(path)) return;
  fail("{}: is not a model file: expected .gltf, .glb, .vrm, .obj or .unity.json", path.string());
}

ModelFile read_model_file(const std::filesystem::path& path, Loader& loader) {
  if (is_unity_file(path)) return read_unity(path, loader);
  return (extension_of(path) == ".obj" ? read_obj : read_gltf)(path, loader);
}

}  // namespace assay
