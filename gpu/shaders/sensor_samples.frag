#version 450
#include "screen.glsl"
#include "shadows.glsl"

layout(set = 1, binding = 0) uniform sampler2D gbuffer_albedo;
layout(set = 1, binding = 1) uniform sampler2D gbuffer_category;

layout(location = 0) out vec4 out_sample;

vec4 color_probe(vec3 point, float control) {
  vec4 c = frame.camera.world_to_clip * vec4(point, 1.0);
  vec2 pixel = (c.xy / c.w * 0.5 + 0.5) * vec2(frame.size);
  bool seen = control > 0.0 && c.w > 0.0 && all(greaterThanEqual(pixel, vec2(0.0))) &&
              all(lessThan(pixel, vec2(frame.size)));
  if (!seen) return vec4(0.0);
  uint category = fetch_code(gbuffer_category, ivec2(pixel)) & category_mask;
  bool valid = category != category_face && category != category_character;
  return vec4(texelFetch(gbuffer_albedo, ivec2(pixel), 0).rgb, float(valid));
}

vec4 shadow_probe(vec3 point, float control) {
  return vec4(1.0 - textureLod(shadow_scene, in_atlas(point, vec3(0.0)), 0.0), 0.0, 0.0, control);
}

void main() {
  ivec2 texel = this_pixel();
  vec4 probe = frame.probes[texel.x * probe_rows + texel.y];
  out_sample = texel.x < color_columns ? color_probe(probe.xyz, probe.w)
                                       : shadow_probe(probe.xyz, probe.w);
}
