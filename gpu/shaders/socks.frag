#version 450
#include "character.glsl"

#include "split.glsl"

layout(set = 1, binding = 1, std140) uniform Socks {
  Split split;
  vec3 skin_color;
  float sheerness;
  vec3 sheen_color;
  float shininess;
  float ramp_row;
} socks;

void main() {
  vec3 N = surface_normal();
  vec4 base_rgba = read_base(uvs);
  float skin = socks.sheerness * cube(saturate(dot(N, view_direction())));
  vec3 base = mix(base_rgba.rgb, socks.skin_color, skin);
  float light = half_lambert(N) * vertex_value();
  Tones tones = split(socks.split, light, base, shade_side(base, uvs), socks.ramp_row);
  tones.color += socks.sheen_color * (lobe(N, socks.shininess) * tones.lit);
  finish(tones, N, base_rgba.a);
}
