#include "pipeline/frame.hpp"

#include <algorithm>

namespace assay {
namespace {

Matrix to_vulkan_clip(Matrix projection, const Conventions& conventions) {
  auto& [x, y, z, w] = projection.rows;
  for (std::size_t column = 0; column < 4; ++column) {
    if (conventions.clip_y == ClipY::up) y[column] = -y[column];
    if (conventions.depth_range == DepthRange::minus_one_to_one) {
      z[column] = (z[column] + w[column]) / 2;
    }
  }
  return projection;
}

}  // namespace

Matrix jitter_matrix(Vec2<double> jitter, Size size) {
  Matrix shift;
  shift.rows[0][3] = 2 * jitter.x / size.width;
  shift.rows[1][3] = 2 * jitter.y / size.height;
  return shift;
}

float view_height(const Matrix& to_clip) {
  const std::array<double, 4>& y = to_clip.rows[1];
  return static_cast<float>(2 / std::max(length(Vec3d{y[0], y[1], y[2]}), 1e-30));
}

Camera make_camera(const Matrix& view, const Matrix& projection, const Conventions& conventions,
                   Size size, Vec2<double> jitter) {
  const Matrix view_to_world = inverse(view);
  const Matrix still = to_vulkan_clip(projection, conventions);
  const Matrix jittered = jitter_matrix(jitter, size) * still;

  Matrix turn = view_to_world;
  for (std::size_t row = 0; row < 3; ++row) turn.rows[row][3] = 0;
  const auto axis = [&](const Vec3d& v) {
    return as<float>(normalize(transform_direction(turn, v)));
  };
  const std::array<double, 4>& w = projection.rows[3];
  const Mat4f clip_to_relative = to_floats(turn * inverse(jittered));

  return {.position = as<float>(transform_point(view_to_world, {0, 0, 0})),
          .right = axis({1, 0, 0}),
          .up = axis({0, 1, 0}),
          .back = axis({0, 0, 1}),
          .orthographic = w[0] == 0 && w[1] == 0 && w[2] == 0,
          .jitter = as<float>(jitter),
          .world_to_clip = to_floats(jittered * view),
          .world_to_still_clip = to_floats(still * view),
          .view_height = view_height(projection),
          .clip_to_relative = is_finite(clip_to_relative) ? clip_to_relative : Mat4f{}};
}

Uniforms frame_uniforms(const Frame& frame, const Profile& profile) {
  return {.sun_direction = as<float>(normalize(as<double>(frame.lighting.sun.direction))),
          .view_position = frame.camera.position,
          .view_right = frame.camera.right,
          .view_up = frame.camera.up,
          .view_back = frame.camera.back,
          .orthographic = frame.camera.orthographic,
          .derivatives = derivatives_on(profile, frame.conventions.derivatives),
          .profile = profile,
          .time = frame.time,
          .head = {},
          .surroundings = {}};
}

}  // namespace assay
