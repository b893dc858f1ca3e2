// Set 1: the keys and textures that the types share. material.cpp fills the block, in this order.
// Binding 1 and the slots from 5 to 10 belong to each type. An added stage has only the transforms.
#ifndef MATERIAL_GLSL
#define MATERIAL_GLSL

#include "features.glsl"

struct Rim {
  vec3 color;
  float power;
  float lift;
};

struct Outline {
  vec3 color;
  float surface_mix;
  float max_distance;
  float depth_offset;
  bool in_screen_units;
};

struct MaskLayer {
  vec3 color;
  float opacity;
  int channel;
  bool multiply;
};

layout(set = 1, binding = 0, std140) uniform Material {
  // Two rows for each slot.
  vec3 transforms[34];
  vec3 color;
  float alpha;
  vec3 emission;
  float alpha_cutoff;
  float fade;
  MaskLayer layers[3];
  // The rest is for characters.
  vec3 shade_color;
  float receive_shadow;
  Rim rim;
  Outline outline;
  float sensor_tint;
  float sensor_shade;
} material;

const uint placement_second_set = 1u;
const uint placement_transformed = 2u;

vec2 place_in_slot(int slot, uint placement, vec4 uvs) {
  vec2 uv = (placement & placement_second_set) != 0u ? uvs.zw : uvs.xy;
  if ((placement & placement_transformed) == 0u) return uv;
  vec3 u = material.transforms[2 * slot];
  vec3 v = material.transforms[2 * slot + 1];
  precise vec2 placed = vec2(u.x, v.x) * uv.x + vec2(u.y, v.y) * uv.y + vec2(u.z, v.z);
  return placed;
}

// Declares a slot. Whether it is filled is a specialisation constant, so an empty one is free.
#define TEXTURE(name, slot)                                  \
  layout(set = 1, binding = 2 + slot) uniform sampler2D name; \
  layout(constant_id = 12 + slot) const bool has_##name = false; \
  layout(constant_id = 29 + slot) const uint name##_placement = 0u; \
  const int name##_slot = slot

#define place(name, uvs) place_in_slot(name##_slot, name##_placement, uvs)
#define read(name, uvs) (has_##name ? texture(name, place(name, uvs)) : vec4(1.0))
#define look_up(name, p) textureLod(name, place(name, (p).xyxy), 0.0)

TEXTURE(color_texture, 0);
TEXTURE(width_texture, 1);
TEXTURE(emission_texture, 2);
TEXTURE(shade_texture, 3);
TEXTURE(control_texture, 4);

#endif
