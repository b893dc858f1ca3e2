#version 450
// The example's TAA, as its engine would have it. It takes the place of assay-vulkan's taa.frag.
#include "screen.glsl"

layout(set = 1, binding = 0) uniform sampler2D edge_color;
layout(set = 1, binding = 1) uniform sampler2D motion_vectors;
layout(set = 1, binding = 4) uniform sampler2D history;

layout(location = 0) out vec4 out_color;

vec3 past_at(ivec2 pixel) { return texelFetch(history, in_picture(pixel), 0).rgb; }

void main() {
  vec3 color = texelFetch(edge_color, this_pixel(), 0).rgb;
  if (frame.history_weight > 0.0) {
    vec3 low = color;
    vec3 high = color;
    for (int i = 1; i < 9; i += 2) {
      vec3 c = texelFetch(edge_color, neighbour(i), 0).rgb;
      low = min(low, c);
      high = max(high, c);
    }
    vec2 motion = decode_motion(texelFetch(motion_vectors, this_pixel(), 0).rg);
    vec2 p = gl_FragCoord.xy - 0.5 - motion * vec2(frame.size);
    ivec2 corner = ivec2(floor(p));
    vec2 t = fract(p);
    vec3 past = mix(mix(past_at(corner), past_at(corner + ivec2(1, 0)), t.x),
                    mix(past_at(corner + ivec2(0, 1)), past_at(corner + ivec2(1, 1)), t.x), t.y);
    color = mix(color, clamp(past, low - SLACK, high + SLACK), frame.history_weight);
  }
  out_color = storable(color);
}
