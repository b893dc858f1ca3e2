// The top level of a scene file.

#include "assets/overrides.hpp"
#include "assets/scene_json.hpp"
#include "assets/scene_materials.hpp"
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

void check_timeline(std::span<const WeatherChange> timeline) {
  for (std::size_t i = 1; i < timeline.size(); ++i) {
    const WeatherChange& before = timeline[i - 1];
    if (const std::uint32_t free = before.frame + std::max(before.blend, 1U);
        timeline[i].frame < free) {
      fail(
          "/weather/timeline/{}: must start at frame {} or later, once the change before it is "
          "over",
          i, free);
    }
  }
}

/// Ends those of the camera's earlier keys that `json` gives in another form.
void make_way_for_camera(const Json& json, Animated<Settings>& settings) {
  if (!json.contains("camera")) return;
  const auto gives = [&](const char* name) { return json["camera"].contains(name); };
  const auto end = [&](auto& value, std::string_view path) {
    value.reset();
    std::erase_if(settings.tracks,
                  [&](const Track& track) { return track.path.starts_with(path); });
  };
  CameraSettings& camera = settings.value.camera;
  if (gives("view")) {
    end(camera.position, "/camera/position");
    end(camera.target, "/camera/target");
  }
  if (gives("position") || gives("target")) end(camera.view, "/camera/view");
  if (gives("fov_y") || gives("near") || gives("far")) end(camera.projection, "/camera/projection");
}

/// Over what earlier files have given.
void read_settings(const SceneDocument& document, Scene& scene) {
  ReadContext animated = document.context;
  animated.tracks = &scene.settings.tracks;
  KeyReader key({document.json, animated});
  const auto find_fixed = [&](const char* name) {
    key.find(name);
    return document.find(name);
  };

  // The first is for editors, and the others are read elsewhere.
  for (const char* const name : {"$schema", "include", "shots", "materials", "objects"}) {
    key.find(name);
  }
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
  make_way_for_camera(document.json, scene.settings);
  scene.settings.value.declare(key);
  key.read_fixed(scene.simulations);
  if (scene.simulations.wind_field) check_wind_field(*scene.simulations.wind_field);
  if (const auto weather = find_fixed("weather")) weather->read(scene.weather);
  check_timeline(scene.weather.timeline);
  key.finish();
}

std::vector<Shot> read_shots(const KeyValue& list, const Animated<Settings>& shared) {
  std::vector<Shot> shots;
  for (const KeyValue& json : elements_of(list)) {
    Shot shot{{}, shared};
    const ReadContext& outer = json.context();
    const ReadContext context{outer.loader, outer.folder, json.pointer(), &shot.settings.tracks};
    KeyReader key({json.json(), context});
    shot.declare(key);
    make_way_for_camera(json.json(), shot.settings);
    shot.settings.value.declare(key);
    key.finish();
    if (!shots.empty() && shot.start <= shots.back().start) {
      json.refuse("must start later than the shot before it");
    }
    if (shot.start >= limits::frames) {
      json.refuse(fmt::format("starts past the limit of {} frames", limits::frames));
    }
    shots.push_back(std::move(shot));
  }
  return shots;
}

}  // namespace

Scene read_scene_json(const Json& json, Loader& loader, const std::filesystem::path& file) {
  const SceneDocuments documents = gather_documents(json, file, loader);
  Scene scene;
  for (const SceneDocument& own : documents) own.within_file([&] { read_settings(own, scene); });
  for (const SceneDocument& own : documents) {
    const std::optional<KeyValue> shots = own.find("shots");
    if (shots) own.within_file([&] { scene.shots = read_shots(*shots, scene.settings); });
  }
  if (std::ranges::none_of(documents,
                           [](const SceneDocument& own) { return own.json.contains("objects"); })) {
    fail("has no \"objects\"");
  }
  scene.materials = read_materials(documents);
  read_objects(documents, scene);
  if (const std::string& name = scene.weather.ripples.around; !name.empty()) {
    within("/weather/ripples/around", [&] { return index_of_name(name, names_in(scene.objects)); });
  }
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
    scene = read_scene_json(json, loader, path);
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
