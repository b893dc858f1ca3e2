// Set 2: one draw. draw.cpp fills the block, in this order.
#ifndef DRAW_GLSL
#define DRAW_GLSL

struct VatRows {
  int row;
  int next_row;
  float share;
};

// A texture's value is low + code * step. Floats have a `top` of 0, and are the values themselves.
struct VatRange {
  vec4 low;
  vec4 step;
  float top;
};

struct Pose {
  mat4 model;
  mat4 normal;
  float hull_width;
  // Its part of `morphs`.
  uint first_morph;
  uint morph_count;
  bool has_uvs;
  bool has_colors;
  float vat_blend;
  VatRows vat_rows[2];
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
  VatRange vat_ranges[6];
  ivec2 vat_elements;
  // Texels a metre, and metres a code.
  vec2 ground_density;
  vec3 ground_origin;
  float ground_top;
  float ground_step;
} draw;

#endif
