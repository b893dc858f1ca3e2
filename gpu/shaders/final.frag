#version 450
#include "screen.glsl"

layout(set = 1, binding = 0) uniform sampler2D taa_color;

layout(location = 0) out vec4 out_color;

void main() {
  vec3 x = texelFetch(taa_color, this_pixel(), 0).rgb * frame.exposure * frame.tint;
  float room = 1.0 - frame.shoulder;
  vec3 bent = 1.0 - room * room / (x - frame.shoulder + room);
  out_color = vec4(mix(x, bent, greaterThan(x, vec3(frame.shoulder))), 1.0);
}
