#version 450
#include "character.glsl"

layout(set = 1, binding = 1, std140) uniform TwoMap {
  float threshold;
  float glow;
} toon;

TEXTURE(glow_texture, 5);

void main() {
  vec3 N = surface_normal();
  vec4 base = read_base(uvs);
  vec3 shade = shade_side(base.rgb, uvs);
  bool lit = dot(N, frame.sun_direction) > toon.threshold;
  Tones tones = Tones(lit ? base.rgb : shade, shade, float(lit));
  if (has_glow_texture) add_to_both(tones, base.rgb * (read(glow_texture, uvs).g * toon.glow));
  finish(tones, N, base.a);
}
