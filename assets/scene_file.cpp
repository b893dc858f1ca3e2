// The top level of a scene file.

#include "assets/overrides.hpp"
#include "assets/scene_json.hpp"
#include "assets/scene_objects.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"

namespace assay {
namespace {

Conventions read_conventions(const KeyValue& json) {
  const auto preset = [](const std::optional<KeyValue>& name) {
    using Api = ConventionsPreset;
    Api api = Api::vulkan;
    if (name) name->read(api);
    Conventions conventions;
    if (api != Api::vulkan) conventions.clip_y = ClipY::up;
    if (api == Api::opengl) conventions.depth_range = DepthRange::minus_one_to_one;
    return conventions;
  };
  if (json.json().is_string()) return preset(json);
  KeyReader key(json);
  Conventions conventions = preset(key.find("preset"));
  conventions.declare(key);
  key.finish();
  return conventions;
}

void check_wind_field(const WindField& field) {
  if (field.extent.x >= field.extent.y) fail("/wind_field/extent: must rise from left to right");
  if (field.gust_duration > field.gust_interval) {
    fail("/wind_field/gust_duration: must not be longer than the gust_interval");
  }
  for (std::size_t i = 0; i < field.swipes.size(); ++i) {
    if (field.swipes[i].to.x <= field.swipes[i].from.x) {
      fail("/wind_field/swipes/{}: must end later than it starts", i);
    }
  }
}

}  // namespace

Scene read_scene_json(const Json& json, Loader& loader, const std::filesystem::path& folder) {
  Scene scene;
  const ReadContext fixed{loader, folder, ""};
  const ReadContext animated{loader, folder, "", &scene.settings.tracks};
  KeyReader key({json, animated});
  const auto find_fixed = [&](const char* name) -> std::optional<KeyValue> {
    if (!key.find(name)) return std::nullopt;
    return KeyValue(json[name], fixed, fmt::format("/{}", name));
  };

  // It is for editors.
  key.find("$schema");
  if (const auto version = find_fixed("version")) version->require_version(scene_format_version);
  if (const auto size = find_fixed("size")) {
    std::array<int, 2> sides{};
    size->read(sides, Limits{1, limits::image_side});
    scene.size = within("/size", [&] { return checked_size(sides[0], sides[1]); });
  }
  if (const auto frames = find_fixed("frames")) {
    frames->read(scene.frames, Limits{1, limits::frames});
  }
  if (const auto rate = find_fixed("frame_rate")) rate->read(scene.frame_rate, frame_rate_range);
  if (const auto conventions = find_fixed("conventions")) {
    scene.conventions = read_conventions(*conventions);
  }
  scene.settings.value.declare(key);
  key.read_fixed(scene.simulations);
  if (scene.simulations.wind_field) check_wind_field(*scene.simulations.wind_field);
  const std::optional<KeyValue> materials = find_fixed("materials");
  const std::optional<KeyValue> objects = find_fixed("objects");
  key.finish();
  if (!objects) fail("has no \"objects\"");
  if (materials) read_materials(*materials, fixed, scene);
  read_objects(*objects, fixed, scene);
  return scene;
}

Scene read_scene(const std::filesystem::path& path, std::span<const std::string> overrides,
                 const Warn& warn) {
  Loader loader(warn);
  Json json;
  if (is_model_file(path)) {
    json = {{"size", {1024, 1024}},
            {"camera", {{"fit", true}}},
            // From the side that the camera is not on, so that both light and shade show.
            {"sun", {{"direction", {-0.5, 0.6, 0.6}}}},
            {"objects", Json::array({{{"mesh", path.filename().string()}}})}};
  } else {
    const std::string text = loader.read(path);
    if (extension_of(path) != ".json") {
      fail(
          "{}: expected a .json scene, a bundle, or a .gltf, .glb, .vrm, .obj or .unity.json model",
          path.string());
    }
    json = within(path, [&] { return parse_json(text); });
  }
  apply_overrides(json, overrides);
  Scene scene;
  try {
    scene = read_scene_json(json, loader, path.parent_path());
  } catch (const Error& error) {
    // A bare model's own errors name it already.
    if (std::string_view(error.what()).starts_with(path.string())) throw;
    fail("{}: {}", path.string(), error.what());
  }
  scene.endless = is_model_file(path);
  scene.files = loader.files();
  return scene;
}

}  // namespace assay
