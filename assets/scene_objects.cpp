#include "assets/scene_objects.hpp"

#include <algorithm>

#include "assets/axes.hpp"
#include "assets/scene_deformers.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"

namespace assay {
namespace {

/// The first clip, and each later one that moves nothing that those before it move.
std::vector<std::size_t> default_clips(const Model& model) {
  std::vector<std::size_t> clips;
  std::set<std::pair<std::size_t, NodeProperty>> taken;
  for (std::size_t index = 0; index < model.clips.size(); ++index) {
    const std::vector<ClipChannel>& channels = model.clips[index].channels;
    if (std::ranges::any_of(channels, [&](const ClipChannel& c) {
          return taken.contains({c.node, c.property});
        })) {
      continue;
    }
    for (const ClipChannel& channel : channels) taken.insert({channel.node, channel.property});
    clips.push_back(index);
  }
  return clips;
}

std::vector<std::size_t> read_clips(const std::optional<KeyValue>& clip, const Model& model) {
  if (!clip || clip->json() == true) return default_clips(model);
  if (clip->json() == false) return {};
  if (!clip->json().is_number() || model.clips.empty()) {
    return {clip->choose(names_in(model.clips))};
  }
  int index = 0;
  clip->read(index, Limits{0, static_cast<float>(model.clips.size() - 1)});
  return {static_cast<std::size_t>(index)};
}

class ObjectReader {
 public:
  ObjectReader(const ReadContext& context, Scene& scene) : context_(context), scene_(scene) {
    for (const NamedMaterial& material : scene.materials) declared_.push_back(material.name);
  }

  Object read(const KeyValue& source) {
    Json json = source.json();
    if (json.contains("scale") && json["scale"].is_number()) {
      json["scale"] = Json::array({json["scale"], json["scale"], json["scale"]});
    }
    Object object;
    const ReadContext context{context_.loader, context_.folder, source.pointer(),
                              &object.placement.tracks};
    KeyReader key({json, context});

    const std::optional<KeyValue> mesh = key.find("mesh");
    if (!mesh) source.refuse("needs a \"mesh\"");
    std::string file_name;
    mesh->read(file_name);
    const ModelFile& file =
        model_file(*mesh, context_.folder / file_name, key.find("axes"), object.axes);
    object.model = file.model;
    object.name = std::filesystem::path(file_name).stem().string();
    key("name", object.name);
    object.clips = read_clips(key.find("clip"), *file.model);
    const std::optional<KeyValue> head = key.find("head");
    object.head = head ? head->choose(names_in(file.model->nodes)) : file.model->head;

    Placement& placement = object.placement.value;
    placement.expressions = {file.model.get(), std::vector<float>(file.model->expressions.size())};
    key.read_fixed(object.fittings);
    if (!object.fittings.rig.empty()) {
      placement.controls.rig = std::make_shared<const Rig>(
          read_rig(context_.folder / object.fittings.rig, *file.model, context_.loader));
      placement.controls.values.resize(placement.controls.rig->controllers.size());
    }
    placement.declare(key);
    for (const auto* probes : {&placement.sensor.color_probes, &placement.sensor.shadow_probes}) {
      if (*probes && (*probes)->size() > probes_per_column) {
        source.refuse("a sensor has at most 5 probes of each kind");
      }
    }
    const std::optional<KeyValue> for_all = key.find("material");
    const std::optional<KeyValue> by_name = key.find("materials");
    key.finish();
    assign_materials(object, file, for_all, by_name);
    rig_object(object, scene_, context);
    return object;
  }

 private:
  const ModelFile& model_file(const KeyValue& mesh, const std::filesystem::path& path,
                              const std::optional<KeyValue>& declared, AxisSystem& axes) {
    mesh.expect(is_model_file(path), "a .obj, .gltf, .glb, .vrm or .unity.json file");
    if (declared) {
      if (is_unity_file(path) || extension_of(path) == ".vrm") {
        declared->refuse("this kind of file declares its own");
      }
      declared->read(axes);
    }
    const auto [entry, fresh] = models_.try_emplace({path, axes});
    ModelFile& file = entry->second;
    if (fresh) file = read_model_file(path, context_.loader);
    if (fresh && axes != AxisSystem::gltf) {
      Model converted = AxisChange(axes, AxisSystem::gltf).model(*file.model);
      converted.read_springs = nullptr;
      file.model = std::make_shared<const Model>(std::move(converted));
    }
    return file;
  }

  void assign_materials(Object& object, const ModelFile& file,
                        const std::optional<KeyValue>& for_all,
                        const std::optional<KeyValue>& by_name) {
    const std::vector<std::string>& names = file.model->material_names;
    std::vector<std::optional<KeyValue>> choices;
    if (by_name) {
      KeyReader key(*by_name);
      for (const std::string& name : names) choices.push_back(key.find(name));
      key.finish();
    }
    for (const Part& part : file.model->parts) {
      if (object.materials.contains(part.material)) continue;
      const std::optional<KeyValue>& choice =
          by_name && choices[part.material] ? choices[part.material] : for_all;
      const auto own = [&] { return file.read_material(part.material); };
      if (choice && !choice->json().is_object()) {
        object.materials[part.material] =
            choice->choose(std::vector<std::string_view>(declared_.begin(), declared_.end()));
      } else {
        object.materials[part.material] = scene_.materials.size();
        scene_.materials.push_back(
            {names[part.material],
             choice ? read_material(*choice, context_, own) : Animated<Material>{own(), {}}});
      }
    }
  }

  const ReadContext& context_;
  Scene& scene_;
  std::vector<std::string> declared_;
  std::map<std::pair<std::filesystem::path, AxisSystem>, ModelFile> models_;
};

}  // namespace

Animated<Material> read_material(const KeyValue& json, const ReadContext& outer,
                                 const std::function<Material()>& base) {
  Animated<Material> material;
  const ReadContext context{outer.loader, outer.folder, json.pointer(), &material.tracks};
  KeyReader key({json.json(), context});
  const std::optional<KeyValue> type = key.find("type");
  if (!type && !base) json.refuse("needs a \"type\"");
  material.value =
      type ? default_material(MaterialType{type->choose(names_of(MaterialType{}))}) : base();
  std::visit([&](auto& kind) { kind.declare(key); }, material.value);
  key.finish();
  return material;
}

void read_materials(const KeyValue& materials, const ReadContext& context, Scene& scene) {
  materials.expect(materials.json().is_object(), "an object");
  for (const auto& entry : materials.json().items()) {
    scene.materials.push_back(
        {entry.key(), read_material(materials.child(entry.value(), entry.key()), context)});
  }
}

void read_objects(const KeyValue& objects, const ReadContext& context, Scene& scene) {
  objects.expect(objects.json().is_array(), "an array");
  ObjectReader reader(context, scene);
  std::size_t draws = 0;
  std::size_t triangles = 0;
  for (const Json& json : objects.json()) {
    scene.objects.push_back(reader.read(objects.child(json, std::to_string(scene.objects.size()))));
    const std::vector<Part>& parts = scene.objects.back().model->parts;
    draws += parts.size();
    triangles += parts.back().first_triangle + parts.back().mesh->triangles.size();
    if (draws > limits::draws || triangles > limits::triangles) {
      objects.refuse(fmt::format("past the limit of {} parts or {} triangles", limits::draws,
                                 limits::triangles));
    }
  }
}

}  // namespace assay
