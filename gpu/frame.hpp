// One frame's JSON, checked and in plain structs. The files that it names are not opened here.
#pragma once

#include <vulkan/vulkan.h>

#include <string>
#include <vector>

#include "gpu/added_stages.hpp"
#include "gpu/block.hpp"
#include "gpu/bundle.hpp"
#include "gpu/material.hpp"

namespace assay::gpu {

inline constexpr int sensor_columns = 70;
inline constexpr int sensor_color_columns = 10;
inline constexpr int sensor_rows = 5;

struct Influence {
  std::string joints;
  std::string weights;
};

struct MorphTarget {
  std::string positions;
  std::string normals;
};

/// Names of files. An empty one is absent.
struct Mesh {
  std::string positions;
  std::string normals;
  std::string uvs;
  std::string colors;
  std::string indices;
  std::vector<Influence> influences;
  std::vector<MorphTarget> morph_targets;
  /// Elements, weights and pivots.
  std::array<std::string, 3> vat;
};

/// As features.glsl numbers them.
enum class VatKind { none, vertices, pieces, bones };

struct VatTexture {
  std::string file;
  std::vector<float> low{0, 0, 0, 0};
  std::vector<float> high{1, 1, 1, 1};
};

struct VatClip {
  /// 0 if the clip is absent.
  int elements = 0;
  /// Positions, rotations and scales.
  std::array<VatTexture, 3> textures;
};

struct VatRows {
  int row = 0;
  int next_row = 0;
  float share = 0;
};

struct HeightMap {
  std::string file;
  /// None, displace or snap.
  int mode = 0;
  std::vector<float> origin{0, 0, 0};
  std::vector<float> size{1, 1};
  float height = 0;
};

struct Pose {
  std::vector<float> morph_weights;
  std::string joints;
  Matrix model{};
  Matrix normal{};
  float hull_width = 0;
  std::array<VatRows, 2> vat_rows{};
  float vat_blend = 0;
};

enum class Blend { none, over, add };

struct DrawState {
  bool in_effects = false;
  VkCullModeFlags cull = VK_CULL_MODE_NONE;
  VkFrontFace front_face = VK_FRONT_FACE_COUNTER_CLOCKWISE;
  VkCompareOp depth_compare = VK_COMPARE_OP_LESS;
  Blend blend = Blend::none;
  int stencil = 0;
  int category = 0;
  int flags = 0;
  /// -1 for none.
  int color_column = -1;
  int shadow_column = -1;
  bool scene_shadow = false;
  bool character_shadow = false;
};

struct Draw {
  /// Its file and JSON pointer, for errors.
  std::string place;
  std::size_t mesh = 0;
  std::size_t previous_mesh = 0;
  std::size_t material = 0;
  std::uint32_t object = 0;
  std::uint32_t first_triangle = 0;
  Pose pose;
  Pose previous_pose;
  bool hull = false;
  /// Right, up and forward.
  std::array<std::vector<float>, 3> head;
  DrawState state;
  VatKind vat_kind = VatKind::none;
  std::array<VatClip, 2> vat_clips;
  HeightMap height_map;
};

struct Frame {
  /// The block of frame.glsl.
  Block block;
  float constant_bias = 0;
  float slope_bias = 0;
  std::vector<float> initial_sensor_color;
  bool cut = false;
  /// Those that it runs.
  std::map<Stage, Parameters> added;
  std::vector<Material> materials;
  std::vector<Mesh> meshes;
  std::vector<Draw> draws;
};

Frame read_frame(const Bundle& bundle, int number);

}  // namespace assay::gpu
