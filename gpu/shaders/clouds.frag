#version 450
#include "added_stage.glsl"

struct Precision {
  vec2 planes;
  float time;
  int mantissa_bits;
  int depth_bits;
};

layout(set = 1, binding = 1, std140) uniform Clouds {
  vec3 shade_color;
  float amount;
  vec2 velocity;
  float size;
  float softness;
  float edge;
  // For the left half of the picture, and the right.
  Precision halves[2];
} clouds;

TEXTURE(density, 5);

const bool coarse_depth = (variant & 1u) != 0u;
const bool coarse_floats = (variant & 2u) != 0u;
const bool two_halves = (variant & 4u) != 0u;

layout(location = 0) out vec4 out_color;

vec2 rounded(vec2 x, int bits) {
  if (!coarse_floats) return x;
  uint unit = 1u << (23 - bits);
  return uintBitsToFloat((floatBitsToUint(x) + unit / 2u) & ~(unit - 1u));
}

vec3 placed(Precision own) {
  vec3 relative = own_relative();
  if (!coarse_depth || own.depth_bits == 0 || own.planes.x >= own.planes.y) return relative;
  float near = own.planes.x, far = own.planes.y;
  float z = -dot(relative, frame.camera.back);
  float codes = float((1 << own.depth_bits) - 1) * (far / (far - near));
  float code = floor((1.0 - near / clamp(z, near, far)) * codes + 0.5);
  float rebuilt = near / (1.0 - code / codes);
  if (frame.camera.orthographic) return relative - frame.camera.back * (rebuilt - z);
  return relative * (rebuilt / z);
}

void main() {
  Precision own = clouds.halves[0];
  if (two_halves && this_pixel().x >= frame.size.x / 2) own = clouds.halves[1];
  vec3 position = placed(own) + frame.camera.position;
  vec2 ground = position.xz - frame.sun_direction.xz * (position.y / max(frame.sun_direction.y, 0.2));
  vec2 tiles_a_second = clouds.velocity / clouds.size;
  vec2 drift = vec2(scrolled(tiles_a_second.x, own.time), scrolled(tiles_a_second.y, own.time));
  vec2 uv = rounded(rounded(ground, own.mantissa_bits) / clouds.size - drift, own.mantissa_bits);
  float thickness = look_up(density, uv).r;
  float cover = smooth_step(clouds.edge - clouds.softness, clouds.edge + clouds.softness, thickness);
  vec3 shade = mix(vec3(1.0), clouds.shade_color, cover * clouds.amount);
  out_color = storable(is_sky() ? own_color() : own_color() * shade);
}
