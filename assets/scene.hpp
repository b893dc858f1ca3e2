// A scene as its file describes it. docs/scene-format.md explains each key.
#pragma once

#include "assets/axes.hpp"
#include "assets/clip_file.hpp"
#include "assets/deformers.hpp"
#include "assets/rig.hpp"
#include "assets/track.hpp"
#include "assets/vat_file.hpp"
#include "assets/weather.hpp"
#include "core/limits.hpp"
#include "materials/edge.hpp"
#include "materials/final.hpp"
#include "materials/lighting.hpp"
#include "materials/screen_stages.hpp"
#include "materials/sensor.hpp"

namespace assay {

struct CameraSettings {
  /// Chooses those of the next four that are not given, so that everything is in the picture.
  bool fit = false;
  std::optional<Vec3f> position;
  std::optional<Vec3f> target;
  std::optional<float> near;
  std::optional<float> far;
  Vec3f up{0, 1, 0};
  float fov_y = 30;
  std::optional<Mat4f> view;
  std::optional<Mat4f> projection;
  /// Frames that have nothing to do with the one before.
  std::vector<int> cuts;

  void declare(auto& key) {
    key("fit", fit);
    key("position", position, any_number);
    key("target", target, any_number);
    key("near", near, Limits{1e-9F, 1e9F});
    key("far", far, Limits{1e-9F, 1e12F});
    key("up", up, any_number);
    key("fov_y", fov_y, Limits{0.01F, 179});
    key("view", view, any_number);
    key("projection", projection, any_number);
    key("cuts", cuts, not_negative);
  }
};

struct ShadowSettings {
  /// How far from the camera the cascades reach. By default, to the end of the scene.
  std::optional<float> distance;
  float constant_bias = 1;
  float slope_bias = 2;
  /// In texels.
  float normal_offset = 1.5F;

  void declare(auto& key) {
    key("distance", distance, Limits{1e-6F, 1e9F});
    key("constant_bias", constant_bias, Limits{-1000, 1000});
    key("slope_bias", slope_bias, Limits{-1000, 1000});
    key("normal_offset", normal_offset, Limits{0, 1000});
  }
};

struct SensorSettings {
  Vec3f initial_color{0, 0, 0};

  void declare(auto& key) { key("initial_color", initial_color, radiance_range); }
};

struct TaaSettings {
  bool jitter = false;
  float history_weight = 0.9F;

  void declare(auto& key) {
    key("jitter", jitter);
    key("history_weight", history_weight, unit_range);
  }
};

/// All of a scene's keys that can be animated, but for materials and objects.
struct Settings {
  CameraSettings camera;
  Lighting lighting;
  ShadowSettings shadows;
  SensorSettings sensor;
  EdgeFilter edge;
  TaaSettings taa;
  Final final;
  ScreenStages stages;
  Wind wind;

  void declare(auto& key) {
    key("camera", camera);
    lighting.declare(key);
    key("shadows", shadows);
    key("sensor", sensor);
    key("edge", edge);
    key("taa", taa);
    key("final", final);
    key("wind", wind);
    key("stages", stages);
  }
};

struct ObjectSensor {
  /// Objects with one slot are sensed as one character.
  std::optional<int> slot;
  /// Makes the shade change faster. Above 999 it changes at once.
  float control = 1;
  /// In the object's own space. By default they are set around its bounds.
  std::optional<std::vector<Vec3f>> color_probes;
  std::optional<std::vector<Vec3f>> shadow_probes;

  void declare(auto& key) {
    key("slot", slot, Limits{0, shadow_columns - 1});
    key("control", control, radiance_range);
    key("color_probes", color_probes, any_number);
    key("shadow_probes", shadow_probes, any_number);
  }
};

/// The weight of each of a model's expressions.
struct ExpressionWeights {
  const Model* model = nullptr;
  std::vector<float> weights;

  void declare(auto& key) {
    for (std::size_t i = 0; i < weights.size(); ++i) {
      key(model->expressions[i].name, weights[i], unit_range);
    }
  }
};

/// The value of each of a rig's controllers.
struct Controls {
  std::shared_ptr<const Rig> rig;
  std::vector<float> values;

  void declare(auto& key) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      key(rig->controllers[i].name, values[i], rig->controllers[i].range);
    }
  }
};

struct Placement {
  Vec3f position{0, 0, 0};
  /// Degrees about x, then y, then z.
  Vec3f rotation{0, 0, 0};
  Vec3f scale{1, 1, 1};
  /// Seconds into the clip at frame 0.
  float clip_start = 0;
  float clip_speed = 1;
  bool loop = true;
  ExpressionWeights expressions;
  ObjectSensor sensor;
  std::vector<CapturePlayback> captures;
  Controls controls;
  std::optional<Jaw> jaw;
  std::optional<Sway> sway;
  std::optional<VatPlayback> vat;

  void declare(auto& key) {
    key("position", position, any_number);
    key("rotation", rotation, any_number);
    key("scale", scale, any_number);
    key("clip_start", clip_start, any_number);
    key("clip_speed", clip_speed, Limits{-1000, 1000});
    key("loop", loop);
    key("expressions", expressions);
    key("sensor", sensor);
    key("captures", captures);
    key("controls", controls);
    key("jaw", jaw);
    key("sway", sway);
    key("vat", vat);
  }
};

/// Points that are carried on a skin, for the object's materials to follow.
struct Anchors {
  /// An earlier object. By default, this one.
  std::string on;
  /// In that object's own space, at rest.
  std::vector<Vec3f> points;

  void declare(auto& key) {
    key.require({"points"});
    key("on", on);
    key("points", points, any_number);
  }
};

/// An object's keys that cannot be animated.
struct Fittings {
  std::string rig;
  /// Plays a VRM's own spring bones.
  bool springs = false;
  std::vector<DynamicBones> dynamic_bones;
  std::vector<Card> cards;
  std::optional<Entry> entry;
  std::optional<Attach> attach;
  std::optional<HeightMap> height_map;
  std::optional<Anchors> anchors;
  /// For `object_id`. By default its place among the objects, counted from 1.
  std::optional<int> id;

  void declare(auto& key) {
    key("rig", rig);
    key("springs", springs);
    key("dynamic_bones", dynamic_bones);
    key("cards", cards);
    key("entry", entry);
    key("attach", attach);
    key("height_map", height_map);
    key("anchors", anchors);
    key("id", id, Limits{0, 0xFFFFFF});
  }
};

struct Capture {
  ClipFile file;
  /// For each of its shapes, the index among the model's expressions.
  std::vector<std::size_t> expressions;
};

/// What an object's deformers name, found and read. Lists follow those of its keys.
struct Rigging {
  std::vector<Capture> captures;
  std::vector<VatFile> vat_files;
  std::shared_ptr<const Vat> vat;
  std::vector<SpringChain> chains;
  /// Without a node, it is the whole object.
  std::vector<std::optional<std::size_t>> card_nodes;
  std::optional<std::size_t> jaw_node;
  /// An earlier object.
  std::optional<std::size_t> attached_to;
  /// An earlier object, or itself.
  std::optional<std::size_t> anchored_on;
  /// When its entry starts, in seconds.
  double entry_start = 0;
};

struct NamedMaterial {
  std::string name;
  Animated<Material> material;
};

struct Object {
  std::string name;
  std::shared_ptr<const Model> model;
  /// For each of the model's materials that a part uses, its index among the scene's.
  std::map<std::size_t, std::size_t> materials;
  std::vector<std::size_t> clips;
  std::optional<std::size_t> head;
  Animated<Placement> placement;
  /// Those that its file was converted from.
  AxisSystem axes = AxisSystem::gltf;
  Fittings fittings{};
  Rigging rigging{};
};

/// The keys of a shot that are not settings.
struct ShotKeys {
  std::string name;
  /// Its first frame, which is a cut.
  std::uint32_t start = 0;

  void declare(auto& key) {
    key.require({"start"});
    key("name", name);
    key("start", start);
  }
};

struct Shot : ShotKeys {
  /// The scene's, with its own keys over them.
  Animated<Settings> settings;
};

struct Scene {
  Size size{256, 256};
  int frames = 1;
  /// A bare model has no last frame.
  bool endless = false;
  float frame_rate = 30;
  Conventions conventions;
  Animated<Settings> settings;
  /// In order. Before the first, the scene's own settings hold.
  std::vector<Shot> shots;
  Simulations simulations;
  Weather weather;
  std::vector<NamedMaterial> materials;
  std::vector<Object> objects;
  FileHashes files;

  /// Those that can be asked for.
  [[nodiscard]] int frame_count() const { return endless ? limits::frames : frames; }
};

/// Reads a scene file, or makes a scene for a bare model. Each override is "/json/pointer=VALUE",
/// where a value that is not JSON is a string. Errors name the file.
Scene read_scene(const std::filesystem::path& path, std::span<const std::string> overrides,
                 const Warn& warn);

}  // namespace assay
