#version 450
#include "screen.glsl"

layout(set = 1, binding = 0) uniform sampler2D edge_color;
layout(set = 1, binding = 1) uniform sampler2D motion_vectors;
layout(set = 1, binding = 2) uniform sampler2D gbuffer_depth;
layout(set = 1, binding = 3) uniform sampler2D gbuffer_category;
layout(set = 1, binding = 4) uniform sampler2D history;

layout(location = 0) out vec4 out_color;

vec2 nearest_motion() {
  ivec2 nearest = this_pixel();
  float nearest_depth = texelFetch(gbuffer_depth, nearest, 0).r;
  for (int i = 0; i < 9; ++i) {
    if (i == 4) continue;
    float depth = texelFetch(gbuffer_depth, neighbour(i), 0).r;
    if (frame.reversed_z ? depth > nearest_depth : depth < nearest_depth) {
      nearest = neighbour(i);
      nearest_depth = depth;
    }
  }
  vec2 motion = decode_motion(texelFetch(motion_vectors, nearest, 0).rg);
  return frame.motion_y_up ? vec2(motion.x, -motion.y) : motion;
}

vec4 catmull_rom(float t) {
  return vec4(t * (t * (1.0 - 0.5 * t) - 0.5), 1.0 + t * t * (1.5 * t - 2.5),
              t * (0.5 + t * (2.0 - 1.5 * t)), t * t * (0.5 * t - 0.5));
}

vec3 read_history(vec2 history_uv) {
  vec2 p = saturate(history_uv) * vec2(frame.size) - 0.5;
  ivec2 corner = ivec2(floor(p)) - 1;
  vec4 across = catmull_rom(fract(p.x));
  vec4 down = catmull_rom(fract(p.y));
  vec3 past = vec3(0.0);
  for (int y = 0; y < 4; ++y) {
    vec3 row = vec3(0.0);
    for (int x = 0; x < 4; ++x) {
      row += texelFetch(history, in_picture(corner + ivec2(x, y)), 0).rgb * across[x];
    }
    past += row * down[y];
  }
  return past;
}

vec3 ycocg(vec3 c) {
  return vec3(0.25 * (c.r + c.b) + 0.5 * c.g, 0.5 * (c.r - c.b), 0.5 * c.g - 0.25 * (c.r + c.b));
}

vec3 clip_to_neighbours(vec3 past, vec3 centre) {
  vec3 low = ycocg(centre);
  vec3 high = low;
  for (int i = 0; i < 9; ++i) {
    if (i == 4) continue;
    vec3 c = ycocg(texelFetch(edge_color, neighbour(i), 0).rgb);
    low = min(low, c);
    high = max(high, c);
  }
  vec3 middle = (low + high) * 0.5;
  vec3 reach = (high - low) * 0.5 + (abs(middle.x) * 0.002 + 1e-6);
  vec3 offset = ycocg(past) - middle;
  vec3 c = middle + offset / max(greatest(abs(offset) / reach), 1.0);
  return vec3(c.x - c.z + c.y, c.x + c.z, c.x - c.z - c.y);
}

void main() {
  vec3 color = texelFetch(edge_color, this_pixel(), 0).rgb;
  if (frame.history_weight > 0.0) {
    vec2 history_uv = screen_uv() - nearest_motion();
    float temporal = float(fetch_code(gbuffer_category, this_pixel()) >> 6);
    bool on_screen = history_uv == saturate(history_uv);
    float weight = on_screen ? frame.history_weight * saturate(1.0 - 0.5 * temporal) : 0.0;
    color = mix(color, clip_to_neighbours(read_history(history_uv), color), weight);
  }
  out_color = storable(color);
}
