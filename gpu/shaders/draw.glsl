// Set 2: one draw. draw.cpp fills the block, in this order.
#ifndef DRAW_GLSL
#define DRAW_GLSL

struct Pose {
  mat4 model;
  mat4 normal;
  float hull_width;
  // Its part of `morphs`.
  uint first_morph;
  uint morph_count;
  bool has_uvs;
  bool has_colors;
};

layout(set = 2, binding = 0, std140, row_major) uniform Draw {
  Pose pose;
  Pose previous_pose;
  vec3 head_right;
  vec3 head_up;
  vec3 head_forward;
  uint vertex_count;
  uint category;
  uint flags;
  // -1 for none.
  int color_column;
  int shadow_column;
  uint object;
  uint first_triangle;
} draw;

#endif
