// One mesh of a .unity.json file.

#include <algorithm>
#include <cmath>

#include "assets/unity_file.hpp"
#include "core/hash.hpp"
#include "core/limits.hpp"

namespace assay {
namespace {

/// Numbers for `count` elements. How many each has follows from that.
struct FlatArray {
  std::vector<float> numbers;
  std::size_t stride;

  FlatArray(const KeyValue& json, std::size_t count, std::size_t least)
      : numbers(read_flat(json)), stride(count == 0 ? least : numbers.size() / count) {
    if (stride < least || stride * count != numbers.size()) {
      json.refuse(fmt::format("has {} numbers, which is not {} or more for each of {} vertices",
                              numbers.size(), least, count));
    }
  }

  /// Four of each element's numbers, from its `first`. What it lacks is 0, or `w` in last place.
  [[nodiscard]] std::vector<Vec4f> stream(std::size_t first = 0, float w = 0) const {
    std::vector<Vec4f> all;
    for (std::size_t at = 0; at < numbers.size(); at += stride) {
      std::array<float, 4> own{0, 0, 0, w};
      std::copy_n(&numbers[at + first], std::min<std::size_t>(stride - first, 4), own.begin());
      all.push_back(std::bit_cast<Vec4f>(own));
    }
    return all;
  }
};

std::vector<std::uint32_t> read_vertex_numbers(const KeyValue& json, std::size_t vertices) {
  json.expect(json.json().is_array(), "an array");
  std::vector<std::uint32_t> indices;
  for (const Json& index : json.json()) {
    const double number = index.is_number() ? index.get<double>() : -1;
    if (number < 0 || number >= static_cast<double>(vertices) || number != std::floor(number)) {
      json.child(index, std::to_string(indices.size()))
          .expect(false, fmt::format("the number of one of the {} vertices", vertices));
    }
    indices.push_back(static_cast<std::uint32_t>(number));
  }
  return indices;
}

void read_unity_vertices(KeyReader& key, Mesh& mesh) {
  std::uint32_t count = 0;
  key("vertex_count", count);
  const auto stream = [&](const char* name, std::size_t least, float w = 0) {
    const std::optional<KeyValue> found = key.find(name);
    // Unity gives an empty array for a channel that a mesh lacks.
    if (!found || found->json() == Json::array()) return std::vector<Vec4f>();
    return FlatArray(*found, count, least).stream(0, w);
  };
  mesh.positions = FlatArray(*key.find("positions"), count, 2).stream();
  mesh.normals = FlatArray(*key.find("normals"), count, 3).stream();
  mesh.colors = stream("colors", 3, 1);
  mesh.uvs = stream("uv0", 2);
  const std::vector<Vec4f> second = stream("uv1", 2);
  mesh.uvs.resize(std::max(mesh.uvs.size(), second.size()));
  for (std::size_t i = 0; i < mesh.uvs.size(); ++i) {
    const Vec4f other = second.empty() ? mesh.uvs[i] : second[i];
    mesh.uvs[i] = {mesh.uvs[i].x, 1 - mesh.uvs[i].y, other.x, 1 - other.y};
  }
}

std::size_t require_bone(const KeyValue& reference, const UnityAsset& asset) {
  const std::optional<std::size_t> bone = asset.bones.find(reference);
  if (!bone) reference.refuse(fmt::format("no bone's path gives {}", reference.json().dump()));
  return *bone;
}

Skin read_unity_skin(const KeyValue& json, const UnityAsset& asset, Mesh& mesh) {
  KeyReader key(json);
  key.require({"bones", "bind_poses", "indices", "weights"});
  Skin skin;
  for (const KeyValue& bone : elements_of(key.find("bones"))) {
    skin.joints.push_back(require_bone(bone, asset));
  }
  const std::vector<float> binds = read_flat(*key.find("bind_poses"));
  if (binds.size() != 16 * skin.joints.size()) {
    json.refuse(fmt::format("its {} bones need {} numbers of bind_poses, not {}",
                            skin.joints.size(), 16 * skin.joints.size(), binds.size()));
  }
  skin.inverse_binds.resize(skin.joints.size());
  for (std::size_t i = 0; i < binds.size(); ++i) {
    skin.inverse_binds[i / 16].rows[i / 4 % 4][i % 4] = static_cast<double>(binds[i]);
  }
  for (const Matrix& bind : skin.inverse_binds) {
    const auto& [x, y, z, w] = bind.rows[3];
    if (std::abs(x) + std::abs(y) + std::abs(z) + std::abs(w - 1) > 1e-4) {
      json.refuse("bind_poses must go row after row, so that each ends with 0, 0, 0, 1");
    }
  }

  FlatArray indices(*key.find("indices"), mesh.positions.size(), 1);
  const FlatArray weights(*key.find("weights"), mesh.positions.size(), 1);
  key.finish();
  if (indices.stride != weights.stride) json.refuse("needs as many indices as weights");
  for (std::size_t i = 0; i < indices.numbers.size(); ++i) {
    float& index = indices.numbers[i];
    // A slot with no weight may hold anything.
    if (weights.numbers[i] <= 0) index = 0;
    if (index < 0 || index >= static_cast<float>(skin.joints.size()) || index != floor(index)) {
      json.refuse(fmt::format("vertex {} names bone {}, and the skin has {}", i / indices.stride,
                              index, skin.joints.size()));
    }
  }
  for (std::size_t first = 0; first < weights.stride; first += 4) {
    Influences& set = mesh.influences.emplace_back(Influences{{}, weights.stream(first)});
    for (const Vec4f& joints : indices.stream(first)) set.joints.push_back(as<Int>(joints));
  }
  return skin;
}

void read_blend_shape(const KeyValue& json, std::size_t node, UnityAsset& asset, Mesh& mesh) {
  KeyReader key(json);
  key.require({"name", "positions"});
  std::string name;
  key("name", name);
  const std::size_t vertices = mesh.positions.size();
  const std::optional<KeyValue> sparse = key.find("indices");
  const auto indices =
      sparse ? read_vertex_numbers(*sparse, vertices) : std::vector<std::uint32_t>();
  const auto deltas = [&](const char* stream) -> std::vector<Vec4f> {
    const std::optional<KeyValue> found = key.find(stream);
    if (!found) return {};
    std::vector<Vec4f> given = FlatArray(*found, sparse ? indices.size() : vertices, 3).stream();
    if (!sparse) return given;
    std::vector<Vec4f> all(vertices);
    for (std::size_t i = 0; i < given.size(); ++i) all[indices[i]] = given[i];
    return all;
  };
  if ((mesh.morph_targets.size() + 1) * vertices > limits::shape_deltas) {
    json.refuse(fmt::format("past the limit of {} vertices times shapes", limits::shape_deltas));
  }

  HashedNames& names = asset.shapes[*asset.model.nodes[node].parent];
  if (const auto stored = key.find("hash")) names.add(read_hash(*stored), 0, asset.targets.size());
  names.add(crc32_of(name), 1, asset.targets.size());
  asset.targets.emplace_back(node, mesh.morph_targets.size());
  name_morph(asset.model, name, node, mesh.morph_targets.size());
  mesh.morph_targets.push_back({deltas("positions"), deltas("normals")});
  key.finish();
}

/// With only the vertices that it uses, in the file's order.
Part read_submesh(const KeyValue& json, const Mesh& whole, Model& model) {
  KeyReader key(json);
  key.require({"indices"});
  std::string material = "default";
  key("material", material);
  const auto indices = read_vertex_numbers(*key.find("indices"), whole.positions.size());
  key.finish();
  if (indices.empty() || indices.size() % 3 != 0) {
    json.refuse(fmt::format("{} indices are not one or more whole triangles", indices.size()));
  }
  std::vector<std::uint32_t> used = indices;
  std::ranges::sort(used);
  used.erase(std::unique(used.begin(), used.end()), used.end());
  Mesh mesh = pick_vertices(whole, used);
  mesh.triangles.resize(indices.size() / 3);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    mesh.triangles[i / 3][i % 3] = std::ranges::lower_bound(used, indices[i]) - used.begin();
  }

  Part part;
  part.mesh = std::make_shared<const Mesh>(std::move(mesh));
  part.material = std::ranges::find(model.material_names, material) - model.material_names.begin();
  if (part.material == model.material_names.size()) model.material_names.push_back(material);
  if (!model.parts.empty()) {
    part.first_triangle =
        model.parts.back().first_triangle + model.parts.back().mesh->triangles.size();
  }
  return part;
}

}  // namespace

void read_unity_mesh(const KeyValue& json, UnityAsset& asset) {
  KeyReader key(json);
  key.require({"vertex_count", "positions", "normals", "submeshes"});
  // It is for people.
  key.find("name");
  Model& model = asset.model;
  const std::size_t node = model.nodes.size();
  const std::optional<KeyValue> bone = key.find("bone");
  model.nodes.emplace_back().parent = bone ? require_bone(*bone, asset) : model.node_order.front();
  model.node_order.push_back(node);

  Mesh mesh;
  read_unity_vertices(key, mesh);
  std::optional<std::size_t> skin;
  if (const std::optional<KeyValue> found = key.find("skin")) {
    skin = model.skins.size();
    model.skins.push_back(read_unity_skin(*found, asset, mesh));
  }
  for (const KeyValue& shape : elements_of(key.find("blend_shapes"))) {
    read_blend_shape(shape, node, asset, mesh);
  }
  model.nodes[node].morph_weights.resize(mesh.morph_targets.size());
  for (const KeyValue& submesh : elements_of(key.find("submeshes"))) {
    Part part = read_submesh(submesh, mesh, model);
    part.node = node;
    part.skin = skin;
    model.parts.push_back(std::move(part));
  }
  key.finish();
}

}  // namespace assay
