#version 450
#include "screen.glsl"

layout(set = 1, binding = 0) uniform sampler2D effects_color;
layout(set = 1, binding = 1) uniform sampler2D gbuffer_category;

layout(location = 0) out vec4 out_color;

vec3 color_at(int i) { return texelFetch(effects_color, neighbour(i), 0).rgb; }

uint category_at(int i) { return fetch_code(gbuffer_category, neighbour(i)) & category_mask; }

float brightness(vec3 color) { return sqrt(saturate(dot(color, vec3(0.25, 0.5, 0.25)))); }

float bend(float before, float middle, float after) { return abs(before + after - 2.0 * middle); }

float strength() {
  uint category = category_at(4);
  if (category == category_character) return frame.edge_character_strength;
  if (category != category_sky && category != category_face) return frame.edge_strength;
  uvec4 around = uvec4(category_at(1), category_at(3), category_at(5), category_at(7));
  return around == uvec4(category) ? 0.0 : frame.edge_strength;
}

void main() {
  vec3 c1 = color_at(1), c3 = color_at(3), c4 = color_at(4), c5 = color_at(5), c7 = color_at(7);
  float b1 = brightness(c1), b3 = brightness(c3), b4 = brightness(c4);
  float b5 = brightness(c5), b7 = brightness(c7);
  float range = max(max(max(b1, b3), max(b5, b7)), b4) - min(min(min(b1, b3), min(b5, b7)), b4);

  vec3 color = c4;
  if (range > frame.edge_threshold) {
    float b0 = brightness(color_at(0)), b2 = brightness(color_at(2));
    float b6 = brightness(color_at(6)), b8 = brightness(color_at(8));
    bool horizontal = bend(b0, b3, b6) + 2.0 * bend(b1, b4, b7) + bend(b2, b5, b8) >=
                      bend(b0, b1, b2) + 2.0 * bend(b3, b4, b5) + bend(b6, b7, b8);
    vec3 other = horizontal ? (abs(b1 - b4) >= abs(b7 - b4) ? c1 : c7)
                            : (abs(b3 - b4) >= abs(b5 - b4) ? c3 : c5);
    float along = horizontal ? bend(b3, b4, b5) : bend(b1, b4, b7);
    color = mix(c4, other, 0.25 * along / range * strength());
  }
  out_color = storable(color);
}
