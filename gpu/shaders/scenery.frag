#version 450
#include "surface.glsl"

#include "normal_map.glsl"

layout(set = 1, binding = 1, std140) uniform Scenery {
  float normal_strength;
  float reflectance;
} scenery;

TEXTURE(light_map, 5);

void main() {
  vec4 base = read_base(uvs);
  vec3 normal = mapped_normal(surface_normal(), scenery.normal_strength);
  vec3 aux = read_glow();
  if (has_light_map) aux += base.rgb * read(light_map, uvs).rgb;
  float scalar = has_light_map ? 0.0 : 1.0;
  put_surface(false, normal, vec4(base.rgb, scenery.reflectance), aux, scalar, base.a);
}
