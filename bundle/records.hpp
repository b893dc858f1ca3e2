// A bundle's JSON, as structs that are both read and written through their `declare`.
// docs/bundle-format.md explains each key.
#pragma once

#include "core/limits.hpp"
#include "pipeline/render_state.hpp"

namespace assay {

/// A path from the bundle's folder.
using FileName = std::string;

struct HistoryRecord {
  std::optional<FileName> sensor_state;
  std::optional<FileName> taa_color;

  void declare(auto& key) {
    key("sensor_state", sensor_state);
    key("taa_color", taa_color);
  }
};

/// Without those that are in the matrices already.
struct ConventionsRecord : Conventions {
  void declare(auto& key) {
    key("reversed_z", reversed_z);
    key("front_face", front_face);
    key("motion_y", motion_y);
    key("derivatives", derivatives);
  }
};

struct IndexRecord {
  int version = 1;
  std::array<int, 2> size{};
  int first_frame = 0;
  std::optional<std::array<int, 2>> chosen_frames;
  ConventionsRecord conventions;
  HistoryRecord history;
  std::vector<FileName> frames;
  std::vector<FileName> files;

  void declare(auto& key) {
    key.require({"version", "size", "frames"});
    key("version", version, not_negative);
    key("size", size, Limits{1, limits::image_side});
    key("first_frame", first_frame, Limits{0, limits::frames - 1});
    key("chosen_frames", chosen_frames, Limits{0, limits::frames - 1});
    key("conventions", conventions);
    key("history", history);
    key("frames", frames);
    key("files", files);
  }
};

struct TextureRecord {
  FileName file;
  Sampler sampler;
  int uv_set = 0;
  std::optional<UvTransform> transform;

  void declare(auto& key) {
    key.require({"file"});
    key("file", file);
    declare_sampler(key, sampler);
    key("uv_set", uv_set, unit_range);
    key("transform", transform, any_float);
  }
};

struct MaterialRecord {
  Material value;

  void declare(auto& key) {
    key.require({"type"});
    MaterialType type = type_of(value);
    key("type", type);
    if (type != type_of(value)) value = default_material(type);
    const auto unresolved = [&](std::string_view name, auto& member, auto... details) {
      if (name != "uv_scroll" && name != "uv_spin" && name != "order") {
        key(name, member, details...);
      }
    };
    std::visit(
        [&](auto& kind) {
          kind.declare(unresolved);
          kind.declare_followed(key);
        },
        value);
  }
};

struct InfluencesRecord {
  FileName joints;
  FileName weights;

  bool operator==(const InfluencesRecord&) const = default;

  void declare(auto& key) {
    key.require({"joints", "weights"});
    key("joints", joints);
    key("weights", weights);
  }
};

struct MorphRecord {
  std::optional<FileName> positions;
  std::optional<FileName> normals;

  bool operator==(const MorphRecord&) const = default;

  void declare(auto& key) {
    key("positions", positions);
    key("normals", normals);
  }
};

struct VatStreamsRecord {
  FileName elements;
  std::optional<FileName> weights;
  std::optional<FileName> pivots;

  bool operator==(const VatStreamsRecord&) const = default;

  void declare(auto& key) {
    key.require({"elements"});
    key("elements", elements);
    key("weights", weights);
    key("pivots", pivots);
  }
};

struct MeshRecord {
  FileName positions;
  FileName normals;
  std::optional<FileName> uvs;
  std::optional<FileName> colors;
  std::vector<InfluencesRecord> influences;
  std::vector<MorphRecord> morph_targets;
  FileName indices;
  std::optional<VatStreamsRecord> vat;

  bool operator==(const MeshRecord&) const = default;

  void declare(auto& key) {
    key.require({"positions", "normals", "indices"});
    key("positions", positions);
    key("normals", normals);
    key("uvs", uvs);
    key("colors", colors);
    key("influences", influences);
    key("morph_targets", morph_targets);
    key("indices", indices);
    key("vat", vat);
  }
};

struct PoseRecord {
  std::vector<float> morph_weights;
  std::optional<FileName> joints;
  Mat4f model = identity_mat4f;
  std::optional<Mat4f> normal;
  float hull_width = 0;
  std::vector<VatRows> vat_rows;
  float vat_blend = 0;

  void declare(auto& key) {
    key("morph_weights", morph_weights, any_float);
    key("joints", joints);
    key("model", model, any_float);
    key("normal", normal, any_float);
    key("hull_width", hull_width, not_negative);
    key("vat_rows", vat_rows);
    key("vat_blend", vat_blend, unit_range);
  }
};

struct DrawRecord {
  std::optional<std::string> object_name;
  std::optional<std::string> material_name;
  std::uint32_t mesh = 0;
  std::uint32_t material = 0;
  std::optional<std::uint32_t> object;
  std::uint32_t first_triangle = 0;
  PoseRecord pose;
  std::optional<PoseRecord> previous_pose;
  std::optional<std::uint32_t> previous_mesh;
  bool hull = false;
  bool mirrored = false;
  Axes head;
  std::optional<int> sensor_slot;
  std::optional<RenderState> state;
  std::optional<Vat> vat;
  std::optional<HeightMap> height_map;

  void declare(auto& key) {
    key.require({"mesh", "material"});
    key("object_name", object_name);
    key("material_name", material_name);
    key("mesh", mesh);
    key("material", material);
    key("object", object);
    key("first_triangle", first_triangle);
    key("pose", pose);
    key("previous_pose", previous_pose);
    key("previous_mesh", previous_mesh);
    key("hull", hull);
    key("mirrored", mirrored);
    key("head", head);
    key("sensor_slot", sensor_slot, Limits{0, limits::draws});
    key("state", state);
    key("vat", vat);
    key("height_map", height_map);
  }
};

struct CameraRecord {
  /// Holds what cannot be worked out.
  Camera given;
  std::optional<Mat4f> world_to_clip;
  std::optional<Mat4f> clip_to_relative;
  std::optional<float> view_height;

  void declare(auto& key) {
    key.require({"position", "right", "up", "back", "world_to_still_clip"});
    key("position", given.position, any_float);
    key("right", given.right, any_number);
    key("up", given.up, any_number);
    key("back", given.back, any_number);
    key("orthographic", given.orthographic);
    key("world_to_still_clip", given.world_to_still_clip, any_float);
    key("jitter", given.jitter, any_number);
    key("world_to_clip", world_to_clip, any_float);
    key("clip_to_relative", clip_to_relative, any_float);
    key("view_height", view_height, any_float);
  }
};

struct FrameRecord {
  /// Holds the keys that need no resolving.
  Frame given;
  CameraRecord camera;
  std::optional<CameraRecord> previous_camera;
  std::vector<MaterialRecord> materials;
  std::vector<MeshRecord> meshes;
  std::vector<DrawRecord> draws;

  void declare(auto& key) {
    key.require({"camera", "shadows", "materials", "meshes", "draws"});
    key("time", given.time, any_number);
    key("cut", given.cut);
    key("camera", camera);
    key("previous_camera", previous_camera);
    given.lighting.declare(key);
    key("edge", given.edge);
    key("final", given.final);
    key("stages", given.stages);
    key("shadows", given.shadows);
    key("initial_sensor_color", given.initial_sensor_color, radiance_range);
    key("history_weight", given.history_weight, unit_range);
    key("materials", materials);
    key("meshes", meshes);
    key("draws", draws);
    key("probes", given.probes);
  }
};

}  // namespace assay
