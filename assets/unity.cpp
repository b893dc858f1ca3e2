// A .unity.json file's bones, clips and materials. docs/unity-assets.md describes the format.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "assets/axes.hpp"
#include "assets/scene_materials.hpp"
#include "assets/unity_file.hpp"
#include "core/hash.hpp"
#include "core/limits.hpp"

namespace assay {
namespace {

Node read_unity_bone(const KeyValue& json, std::size_t bones) {
  KeyReader key(json);
  key.require({"name"});
  Node node;
  int parent = -1;
  Vec3f position{0, 0, 0};
  Rgba<float> rotation{0, 0, 0, 1};
  Vec3f scale{1, 1, 1};
  key("name", node.name);
  key("parent", parent, Limits{-1, static_cast<float>(bones - 1)});
  key("position", position, any_number);
  key("rotation", rotation, any_number);
  key("scale", scale, any_number);
  key.finish();
  if (parent >= 0) node.parent = parent;
  node.translation = as<double>(position);
  node.rotation = as<double>(with_w(rotation.rgb(), rotation.a));
  node.scale = as<double>(scale);
  return node;
}

void order_bones(Model& model) {
  std::vector<std::size_t>& order = model.node_order;
  for (std::size_t bone = 0; bone < model.nodes.size(); ++bone) {
    if (!model.nodes[bone].parent) order.push_back(bone);
  }
  if (order.size() > 1) {
    fail(R"(/bones: "{}" and "{}" both have no parent, and there must be one root)",
         model.nodes[order[0]].name, model.nodes[order[1]].name);
  }
  const auto children = children_in(model);
  std::vector<bool> reached(model.nodes.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    reached[order[i]] = true;
    order.insert(order.end(), children[order[i]].begin(), children[order[i]].end());
  }
  if (order.size() == model.nodes.size()) return;
  // Going up from any bone that was not reached ends in a cycle.
  std::size_t bone = std::find(reached.begin(), reached.end(), false) - reached.begin();
  for (std::size_t i = 0; i < model.nodes.size(); ++i) bone = *model.nodes[bone].parent;
  fail("/bones/{}: \"{}\" is its own ancestor, so the bones form a cycle", bone,
       model.nodes[bone].name);
}

void read_unity_bones(const std::vector<KeyValue>& bones, UnityAsset& asset) {
  Model& model = asset.model;
  if (bones.size() > limits::bones) fail("/bones: past the limit of {}", limits::bones);
  for (const KeyValue& bone : bones) model.nodes.push_back(read_unity_bone(bone, bones.size()));
  if (bones.empty()) model.nodes.emplace_back();
  order_bones(model);

  std::vector<std::string> paths(model.nodes.size());
  const std::size_t root_bytes = model.nodes[model.node_order.front()].name.size() + 1;
  for (const std::size_t bone : model.node_order) {
    const Node& node = model.nodes[bone];
    const std::string& path = paths[bone] =
        node.parent ? paths[*node.parent] + "/" + node.name : node.name;
    if (path.size() > limits::bone_path) {
      fail("/bones/{}: its path is past the limit of {} bytes", bone, limits::bone_path);
    }
    asset.bones.add(crc32_of(path), 0, bone);
    // Unity's own clips leave the root's name out.
    asset.bones.add(crc32_of(node.parent ? path.substr(root_bytes) : ""), 1, bone);
  }
}

/// In the order of `NodeProperty`.
constexpr std::array<std::string_view, 4> unity_properties{"position", "rotation", "scale",
                                                           "blend_shape"};
/// In the order of `KeyInterpolation`.
constexpr std::array<std::string_view, 3> unity_interpolations{"linear", "step", "hermite"};

void read_unity_keys(const KeyValue& json, KeyReader& key, ClipChannel& channel) {
  if (const auto how = key.find("interpolation")) {
    channel.interpolation = static_cast<KeyInterpolation>(how->choose(unity_interpolations));
  }
  channel.times = read_flat(*key.find("times"));
  channel.values = read_flat(*key.find("values"));
  within(json.pointer(), [&] { check_keys(channel); });
  if (channel.property != NodeProperty::weights) return;
  // Unity's are in percent.
  for (float& weight : channel.values) weight /= 100;
}

/// Nothing, and a line in `unresolved`, if it moves something that the asset lacks.
std::optional<ClipChannel> read_unity_track(const KeyValue& json, const UnityAsset& asset,
                                            std::vector<std::string>& unresolved) {
  KeyReader key(json);
  key.require({"path", "property", "times", "values"});
  const KeyValue path = *key.find("path");
  const std::size_t property = key.find("property")->choose(unity_properties);
  constexpr std::array<std::size_t, 4> widths{3, 4, 3, 1};
  ClipChannel channel{
      0, static_cast<NodeProperty>(property), KeyInterpolation::linear, widths[property], {}, {}};
  read_unity_keys(json, key, channel);
  const bool weights = channel.property == NodeProperty::weights;
  if (weights) key.require({"shape"});
  const std::optional<KeyValue> shape = weights ? key.find("shape") : std::nullopt;
  key.finish();

  const auto missing = [&](std::string_view kind, const KeyValue& reference) {
    unresolved.push_back(
        fmt::format("{} {} ({})", kind, reference.json().dump(), reference.pointer()));
    return std::nullopt;
  };
  const std::optional<std::size_t> bone = asset.bones.find(path);
  if (!bone) return missing("the bone", path);
  channel.node = *bone;
  if (!shape) return channel;
  const auto target =
      asset.shapes.contains(*bone) ? asset.shapes.at(*bone).find(*shape) : std::nullopt;
  if (!target) return missing("the blend shape", *shape);
  std::tie(channel.node, channel.first_target) = asset.targets[*target];
  return channel;
}

/// Gives a sentence on the tracks that did not resolve, if there are any.
std::string read_unity_clips(const std::vector<KeyValue>& clips, UnityAsset& asset) {
  std::vector<std::string> unresolved;
  for (const KeyValue& json : clips) {
    KeyReader key(json);
    Clip clip{std::to_string(asset.model.clips.size()), {}};
    key("name", clip.name);
    for (const KeyValue& track : elements_of(key.find("tracks"))) {
      std::optional<ClipChannel> channel = read_unity_track(track, asset, unresolved);
      if (!channel) continue;
      clip.duration = max(clip.duration, channel->times.back());
      clip.channels.push_back(std::move(*channel));
    }
    key.finish();
    asset.model.clips.push_back(std::move(clip));
  }
  if (unresolved.empty()) return "";
  const std::size_t listed = std::min<std::size_t>(unresolved.size(), 10);
  return fmt::format(
      "unresolved hashes: nothing matches {}{}",
      fmt::join(std::span(unresolved).first(listed), ", "),
      listed < unresolved.size() ? fmt::format(", and {} more", unresolved.size() - listed) : "");
}

Model read_unity_model(const KeyValue& json, const Warn& warn) {
  KeyReader key(json);
  key.require({"version", "meshes"});
  key.find("version")->require_version(1);
  AxisSystem axes = AxisSystem::unity;
  key("axes", axes);
  bool skip_unresolved = false;
  key("skip_unresolved", skip_unresolved);
  const std::vector<KeyValue> bones = elements_of(key.find("bones"));
  const std::vector<KeyValue> meshes = elements_of(key.find("meshes"));
  const std::vector<KeyValue> clips = elements_of(key.find("clips"));
  const auto materials = members_of(key.find("materials"));
  key.finish();

  UnityAsset asset;
  read_unity_bones(bones, asset);
  for (const KeyValue& mesh : meshes) read_unity_mesh(mesh, asset);
  if (asset.model.parts.empty()) fail("has no triangles to draw");
  for (const auto& material : materials) {
    within("/materials",
           [&] { return index_of_name(material.first, names_in(asset.model.material_names)); });
  }
  if (const std::string problem = read_unity_clips(clips, asset); !problem.empty()) {
    if (!skip_unresolved) fail(R"({}. "skip_unresolved": true plays the other tracks)", problem);
    warn(problem);
  }
  return AxisChange(axes, AxisSystem::gltf).model(std::move(asset.model));
}

}  // namespace

std::optional<std::size_t> HashedNames::find(const KeyValue& reference) const {
  const Json& json = reference.json();
  const std::uint32_t hash =
      json.is_string() ? crc32_of(json.get<std::string>()) : read_hash(reference);
  const auto first = entries_.lower_bound({hash, 0});
  if (first == entries_.end() || first->first.first != hash) return std::nullopt;
  if (entries_.count(first->first) > 1) {
    reference.refuse(fmt::format("{} is ambiguous: {} things have the hash {}", json.dump(),
                                 entries_.count(first->first), hash));
  }
  return first->second;
}

std::uint32_t read_hash(const KeyValue& json) {
  return static_cast<std::uint32_t>(json.integer(INT32_MIN, UINT32_MAX, "a CRC32"));
}

std::vector<float> read_flat(const KeyValue& json) {
  json.expect(json.json().is_array(), "a flat array of numbers");
  std::vector<float> numbers;
  for (const Json& number : json.json()) {
    if (!number.is_number() || std::abs(number.get<double>()) > 3e38) {
      json.child(number, std::to_string(numbers.size()))
          .expect(false, "a number that a float holds");
    }
    numbers.push_back(number.get<float>());
  }
  return numbers;
}

ModelFile read_unity(const std::filesystem::path& path, Loader& loader) {
  const std::string text = loader.read(path);
  const ReadContext context{loader, path.parent_path(), ""};
  return within(path, [&] {
    const Json json = parse_json(text);
    const auto model = std::make_shared<const Model>(read_unity_model(
        {json, context}, [&](const std::string& problem) { loader.warn(path, problem); }));
    const Json materials = json.value("materials", Json::object());
    return ModelFile{model, [=](std::size_t index) -> Material {
                       const std::string& name = model->material_names[index];
                       if (!materials.contains(name)) return Body{};
                       const KeyValue keys(materials[name], context, "/materials/" + name);
                       return within(path, [&] {
                         const Animated<Material> own = read_material(keys);
                         if (!own.tracks.empty()) keys.refuse("only a scene can animate it");
                         return own.value;
                       });
                     }};
  });
}

}  // namespace assay
