// Set 0: what all passes of a frame share. frame.cpp fills the block, in this order.
#ifndef FRAME_GLSL
#define FRAME_GLSL

struct Camera {
  mat4 world_to_clip;
  mat4 world_to_still_clip;
  mat4 clip_to_relative;
  vec3 position;
  float view_height;
  vec3 right;
  vec3 up;
  vec3 back;
  bool orthographic;
};

struct ShadowView {
  mat4 world_to_clip;
  float normal_offset;
};

const int character_view = 4;

layout(set = 0, binding = 0, std140, row_major) uniform Frame {
  Camera camera;
  Camera previous_camera;
  // The four cascades, and then the character map.
  ShadowView shadow_views[5];
  // Centre and radius.
  vec4 cascade_spheres[4];
  vec3 sun_direction;
  vec3 sun_color;
  vec3 ambient_sky;
  vec3 ambient_ground;
  vec3 sky_zenith;
  vec3 sky_horizon;
  vec3 sky_ground;
  vec3 fog_color;
  float fog_start;
  float fog_density;
  float edge_threshold;
  float edge_strength;
  float edge_character_strength;
  float exposure;
  float shoulder;
  vec3 tint;
  float time;
  float history_weight;
  bool reversed_z;
  bool motion_y_up;
  ivec2 size;
  // Point and control, column after column.
  vec4 probes[350];
} frame;

layout(set = 0, binding = 1) uniform sampler2D previous_sensor_state;
layout(set = 0, binding = 2) uniform sampler2DShadow shadow_scene;
layout(set = 0, binding = 3) uniform sampler2DShadow shadow_character;
layout(set = 0, binding = 4) uniform sampler2D flags_before_effects;

#endif
