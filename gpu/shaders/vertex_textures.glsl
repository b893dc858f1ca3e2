// Vertex animation textures and the height map, with the arithmetic of docs/backend.md.
#ifndef VERTEX_TEXTURES_GLSL
#define VERTEX_TEXTURES_GLSL

#include "draw.glsl"
#include "features.glsl"

layout(set = 2, binding = 8) uniform sampler2D first_positions;
layout(set = 2, binding = 9) uniform sampler2D first_rotations;
layout(set = 2, binding = 10) uniform sampler2D first_scales;
layout(set = 2, binding = 11) uniform sampler2D second_positions;
layout(set = 2, binding = 12) uniform sampler2D second_rotations;
layout(set = 2, binding = 13) uniform sampler2D second_scales;
layout(set = 2, binding = 14) uniform sampler2D ground;

// Places among a clip's three textures.
const int positions_slot = 0;
const int rotations_slot = 1;
const int scales_slot = 2;

// The code itself, whichever way the device divides it by `top`.
vec4 fetch_stored(sampler2D from, ivec2 texel, float top) {
  vec4 value = texelFetch(from, texel, 0);
  return top == 0.0 ? value : roundEven(value * top);
}

vec4 read_row(sampler2D from, int clip, int slot, int element, int row) {
  ivec2 size = textureSize(from, 0);
  int span = min(draw.vat_elements[clip], size.x);
  int line = row * ((draw.vat_elements[clip] + span - 1) / span) + element / span;
  VatRange range = draw.vat_ranges[3 * clip + slot];
  vec4 stored =
      fetch_stored(from, ivec2(line / size.y * span + element % span, line % size.y), range.top);
  precise vec4 value = range.low + stored * range.step;
  return range.top == 0.0 ? stored : value;
}

vec4 mix_values(vec4 a, vec4 b, float share, int slot) {
  precise float agreement = ((a.x * b.x + a.y * b.y) + a.z * b.z) + a.w * b.w;
  bool opposite = slot == rotations_slot && vat_kind != vat_vertices && agreement < 0.0;
  precise vec4 value = a + ((opposite ? -b : b) - a) * share;
  return value;
}

vec4 read_clip(sampler2D from, int clip, int slot, int element, VatRows rows) {
  if ((vat_textures >> (3 * clip + slot) & 1u) == 0u) return vec4(1.0);
  vec4 value = read_row(from, clip, slot, element, rows.row);
  if (rows.share == 0.0) return value;
  return mix_values(value, read_row(from, clip, slot, element, rows.next_row), rows.share, slot);
}

vec4 read_blended(sampler2D first, sampler2D second, int slot, int element, Pose pose) {
  vec4 value = read_clip(first, 0, slot, element, pose.vat_rows[0]);
  if (vat_textures < 8u || pose.vat_blend == 0.0) return value;
  return mix_values(value, read_clip(second, 1, slot, element, pose.vat_rows[1]), pose.vat_blend,
                    slot);
}

vec3 vat_position(int element, Pose pose) {
  return read_blended(first_positions, second_positions, positions_slot, element, pose).xyz;
}

vec3 vat_rest_offset(int element, Pose pose) {
  pose.vat_rows[0] = pose.vat_rows[1] = VatRows(0, 0, 0.0);
  return vat_position(element, pose);
}

const bool vat_has_rotations = (vat_textures & 2u) != 0u;

vec4 vat_rotation(int element, Pose pose) {
  return read_blended(first_rotations, second_rotations, rotations_slot, element, pose);
}

vec3 precise_cross(vec3 a, vec3 b) {
  precise vec3 result = a.yzx * b.zxy - a.zxy * b.yzx;
  return result;
}

vec3 turn_by(vec4 q, vec3 v) {
  precise float twice = 2.0 / max(((q.x * q.x + q.y * q.y) + q.z * q.z) + q.w * q.w, 1e-12);
  precise vec3 inner = precise_cross(q.xyz, v) + v * q.w;
  precise vec3 result = v + precise_cross(q.xyz, inner) * twice;
  return result;
}

// By one piece or one bone.
void move_by_element(int element, vec3 pivot, Pose pose, inout vec3 position, inout vec3 normal) {
  vec3 scale = read_blended(first_scales, second_scales, scales_slot, element, pose).xyz;
  precise vec3 p = (position - pivot) * scale;
  precise vec3 n = normal * (vat_kind == vat_bones ? scale : scale.yzx * scale.zxy);
  if (vat_has_rotations) {
    vec4 turn = vat_rotation(element, pose);
    p = turn_by(turn, p);
    n = turn_by(turn, n);
  }
  p = p + vat_position(element, pose);
  position = p;
  normal = n;
}

float ground_texel(ivec2 texel) {
  return fetch_stored(ground, min(texel, textureSize(ground, 0) - 1), draw.ground_top).r;
}

// In metres above the map's origin, at a place in texels.
float ground_at(vec2 at) {
  vec2 inside = mix(vec2(0.0), min(at, vec2(textureSize(ground, 0) - 1)), greaterThan(at, vec2(0.0)));
  ivec2 corner = ivec2(inside);
  precise vec2 share = inside - vec2(corner);
  vec2 left = vec2(ground_texel(corner), ground_texel(corner + ivec2(0, 1)));
  vec2 right = vec2(ground_texel(corner + ivec2(1, 0)), ground_texel(corner + ivec2(1, 1)));
  precise vec2 rows = left + (right - left) * share.x;
  precise float height = (rows.x + (rows.y - rows.x) * share.y) * draw.ground_step;
  return height;
}

// The ground is read under `anchor`. The normal is left to be normalised.
void follow_ground(vec3 anchor, inout vec3 position, inout vec3 normal) {
  precise vec2 at = (anchor.xz - draw.ground_origin.xz) * draw.ground_density - 0.5;
  precise float y = position.y + (ground_at(at) + draw.ground_origin.y);
  position.y = y;
  if (ground_mode != ground_displace) return;
  precise vec2 rise = vec2(ground_at(at + vec2(1.0, 0.0)) - ground_at(at - vec2(1.0, 0.0)),
                           ground_at(at + vec2(0.0, 1.0)) - ground_at(at - vec2(0.0, 1.0)));
  precise vec2 tilted = normal.xz - normal.y * (rise * (0.5 * draw.ground_density));
  normal.xz = tilted;
}

#endif
