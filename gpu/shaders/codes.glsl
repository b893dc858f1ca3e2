// How values are stored in the targets.
#ifndef CODES_GLSL
#define CODES_GLSL

const uint category_sky = 0u;
const uint category_unlit = 2u;
const uint category_face = 4u;
const uint category_character = 5u;
// The two bits above it hold the temporal control.
const uint category_mask = 0x3Fu;

const uint flag_sensed = 0x10u;
const uint flag_blended = 0x80u;

const int color_columns = 10;
const int probe_rows = 5;

const float motion_zero = 0.498039216;

float from_code(uint code) { return float(code) / 255.0; }

uint fetch_code(sampler2D target, ivec2 pixel) {
  return uint(texelFetch(target, pixel, 0).r * 255.0 + 0.5);
}

vec4 storable(vec3 color) { return vec4(clamp(color, 0.0, 65504.0), 1.0); }

vec2 encode_motion(vec2 motion) { return sign(motion) * sqrt(abs(motion)) * 0.5 + motion_zero; }

vec2 decode_motion(vec2 stored) {
  vec2 q = stored - motion_zero;
  return sign(q) * (2.0 * q) * (2.0 * q);
}

#endif
