// Everything that one frame is rendered from, as plain data.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/matrix.hpp"
#include "core/mesh.hpp"
#include "materials/edge.hpp"
#include "materials/final.hpp"
#include "materials/lighting.hpp"
#include "materials/material.hpp"
#include "materials/screen_stages.hpp"
#include "materials/sensor.hpp"
#include "materials/vertex_textures.hpp"

namespace assay {

/// How a mesh gets into the world: morphed, played from its vertex textures, skinned if it has
/// joints, and then transformed.
struct Pose {
  std::vector<float> morph_weights;
  std::vector<Mat4f> joints;
  Mat4f model = identity_mat4f;
  Mat4f normal = identity_mat4f;
  /// For a hull: its material's outline width.
  float hull_width = 0;
  /// For each clip of the draw's `vat`.
  std::vector<VatRows> vat_rows{};
  float vat_blend = 0;

  bool operator==(const Pose&) const = default;
};

/// A draw as it was before a deformer that is baked into its mesh or pose. Only traces read it.
struct BakedStep {
  std::string_view deformer;
  /// It comes before the morphs. The others come after the skin.
  bool early;
  std::shared_ptr<const Mesh> mesh;
  Pose pose;
  std::shared_ptr<const Vat> vat;
};

struct Draw {
  std::string object_name;
  std::string material_name;
  std::shared_ptr<const Mesh> mesh;
  std::size_t material = 0;
  /// For `gbuffer.id`.
  std::uint32_t object = 0;
  std::uint32_t first_triangle = 0;
  Pose pose;
  /// The frame before's, if the draw has moved since.
  std::optional<Pose> previous_pose;
  /// The frame before's vertices, if they were others. It needs a `previous_pose`.
  std::shared_ptr<const Mesh> previous_mesh{};
  /// It is the outline of its mesh.
  bool hull = false;
  Axes head;
  /// Which colour column and which shadow column it reads, if there are that many.
  std::optional<int> sensor_slot;
  /// Its front faces wind the other way.
  bool mirrored = false;
  std::shared_ptr<const Vat> vat{};
  std::optional<HeightMap> height_map{};
  std::vector<BakedStep> trail{};

  [[nodiscard]] std::string name() const { return object_name + "/" + material_name; }
};

struct Camera {
  Vec3f position{0, 0, 0};
  Vec3f right{1, 0, 0};
  Vec3f up{0, 1, 0};
  Vec3f back{0, 0, 1};
  bool orthographic = false;
  /// How far the picture is moved right and down, in pixels.
  Vec2f jitter{0, 0};
  /// To Vulkan's clip space, with the jitter.
  Mat4f world_to_clip = identity_mat4f;
  Mat4f world_to_still_clip = identity_mat4f;
  /// The picture's height in metres, where clip w is 1.
  float view_height = 2;
  /// The inverse of `world_to_clip`, to positions measured from the camera. All zero if there is
  /// none.
  Mat4f clip_to_relative = identity_mat4f;
};

/// Moves clip space by so many pixels.
Matrix jitter_matrix(Vec2<double> jitter, Size size);

/// The picture's height in metres, where clip w is 1.
float view_height(const Matrix& to_clip);

/// `projection` is in the clip space of `conventions`. `jitter` moves the picture, in pixels.
Camera make_camera(const Matrix& view, const Matrix& projection, const Conventions& conventions,
                   Size size, Vec2<double> jitter);

/// A point in the world. A control of 0 makes it invalid.
struct Probe {
  Vec3f point{0, 0, 0};
  float control = 0;

  void declare(auto& key) {
    key.require({"point", "control"});
    key("point", point, any_float);
    key("control", control, radiance_range);
  }
};

/// All that one frame takes from the frames before it. An empty image is the state before frame 0.
struct History {
  Image sensor_state;
  Image taa;
};

struct Frame {
  /// Frame 0 starts from no history.
  int number = 0;
  /// If given, the frame starts from this, whatever came before.
  std::shared_ptr<const History> history;
  /// It starts from no history either, whatever it is given.
  bool cut = false;
  /// In seconds.
  float time = 0;
  Size size;
  Conventions conventions;
  Camera camera;
  Camera previous_camera;
  Lighting lighting;
  ShadowLayout shadows;
  std::array<std::array<Probe, probes_per_column>, sensor_columns> probes{};
  /// The sensor's colour before frame 0, and at a cut.
  Vec3f initial_sensor_color{0, 0, 0};
  EdgeFilter edge;
  /// 0 rejects the history, as a camera cut does.
  float history_weight = 0;
  Final final;
  ScreenStages stages;
  std::vector<Material> materials;
  /// In submission order, with the blended ones last.
  std::vector<Draw> draws;

  /// It takes nothing from the frame before it.
  [[nodiscard]] bool stands_alone() const { return number == 0 || history || cut; }
};

/// Without what is particular to a draw.
Uniforms frame_uniforms(const Frame& frame, const Profile& profile);

}  // namespace assay
