// Everything that one frame is rendered from, as plain data.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/matrix.hpp"
#include "core/mesh.hpp"
#include "materials/final.hpp"
#include "materials/lighting.hpp"
#include "materials/material.hpp"

namespace assay {

/// How a mesh gets into the world: morphed, then skinned if it has joints, then transformed.
struct Pose {
  std::vector<float> morph_weights;
  std::vector<Mat4f> joints;
  Mat4f model = identity_mat4f;
  Mat4f normal = identity_mat4f;
};

struct Draw {
  std::string name;
  std::shared_ptr<const Mesh> mesh;
  std::size_t material = 0;
  /// For `gbuffer.id`.
  std::uint32_t object = 0;
  std::uint32_t first_triangle = 0;
  Pose pose;
  /// Its front faces wind the other way.
  bool mirrored = false;
};

struct Camera {
  Vec3f position{0, 0, 0};
  Vec3f right{1, 0, 0};
  Vec3f up{0, 1, 0};
  Vec3f back{0, 0, 1};
  bool orthographic = false;
  /// To Vulkan's clip space, with the jitter.
  Mat4f world_to_clip = identity_mat4f;
  /// Its inverse, to positions measured from the camera. All zero if there is none.
  Mat4f clip_to_relative = identity_mat4f;
};

/// `projection` is in the clip space of `conventions`. `jitter` moves the picture, in pixels.
Camera make_camera(const Matrix& view, const Matrix& projection, const Conventions& conventions,
                   Size size, Vec2<double> jitter);

struct Frame {
  int number = 0;
  Size size;
  Conventions conventions;
  Camera camera;
  Lighting lighting;
  Final final;
  std::vector<Material> materials;
  /// In submission order.
  std::vector<Draw> draws;
};

Uniforms frame_uniforms(const Frame& frame, const Profile& profile);

}  // namespace assay
