#include "assets/scene_objects.hpp"

#include <algorithm>

#include "assets/axes.hpp"
#include "assets/scene_deformers.hpp"
#include "assets/scene_materials.hpp"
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

AxisSystem read_axes(const std::optional<KeyValue>& declared, const std::filesystem::path& model) {
  AxisSystem axes = AxisSystem::gltf;
  if (!declared) return axes;
  if (is_unity_file(model) || extension_of(model) == ".vrm") {
    declared->refuse("this kind of file declares its own");
  }
  declared->read(axes);
  return axes;
}

class ObjectReader {
 public:
  explicit ObjectReader(Scene& scene) : scene_(scene), declared_(scene.materials) {}

  void add(const KeyValue& source) {
    scene_.objects.push_back(read(source));
    const std::vector<Part>& parts = scene_.objects.back().model->parts;
    draws_ += parts.size();
    triangles_ += parts.back().first_triangle + parts.back().mesh->triangles.size();
    if (draws_ > limits::draws || triangles_ > limits::triangles) {
      fail("/objects: past the limit of {} parts or {} triangles", limits::draws,
           limits::triangles);
    }
  }

 private:
  Object read(const KeyValue& source) {
    Json json = source.json();
    if (json.contains("scale") && json["scale"].is_number()) {
      json["scale"] = Json::array({json["scale"], json["scale"], json["scale"]});
    }
    Object object;
    const ReadContext context{source.context().loader, source.context().folder, source.pointer(),
                              &object.placement.tracks};
    KeyReader key({json, context});

    const std::optional<KeyValue> mesh = key.find("mesh");
    if (!mesh) source.refuse("needs a \"mesh\"");
    std::string file_name;
    mesh->read(file_name);
    const std::filesystem::path path = context.folder / file_name;
    mesh->expect(is_model_file(path), "a .obj, .gltf, .glb, .vrm or .unity.json file");
    object.axes = read_axes(key.find("axes"), path);
    const ModelFile& file = model_file(path, object.axes, context.loader);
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
          read_rig(context.folder / object.fittings.rig, *file.model, context.loader));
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

  const ModelFile& model_file(const std::filesystem::path& path, AxisSystem axes, Loader& loader) {
    const auto [entry, fresh] = models_.try_emplace({path, axes});
    ModelFile& file = entry->second;
    if (fresh) file = read_model_file(path, loader);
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
      const auto own = [&] { return Animated<Material>{file.read_material(part.material), {}}; };
      if (choice && !choice->json().is_object()) {
        object.materials[part.material] = choice->choose(names_in(declared_));
      } else {
        object.materials[part.material] = scene_.materials.size();
        scene_.materials.push_back(
            {names[part.material], choice ? read_material(*choice, declared_, own) : own()});
      }
    }
  }

  Scene& scene_;
  std::vector<NamedMaterial> declared_;
  std::size_t draws_ = 0;
  std::size_t triangles_ = 0;
  std::map<std::pair<std::filesystem::path, AxisSystem>, ModelFile> models_;
};

}  // namespace

void read_objects(const SceneDocuments& documents, Scene& scene) {
  ObjectReader reader(scene);
  for (const SceneDocument& document : documents) {
    document.within_file([&] {
      for (const KeyValue& object : elements_of(document.find("objects"))) reader.add(object);
    });
  }
}

}  // namespace assay
