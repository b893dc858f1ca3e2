// The shading of `scenery` and `mouth`, which differ only in how much light reaches them.
#include "surface.glsl"

#include "normal_map.glsl"

TEXTURE(light_map, 5);

void shade_scenery(float normal_strength, float reflectance, float light) {
  vec4 base = read_base(uvs);
  vec3 normal = mapped_normal(surface_normal(), normal_strength);
  vec3 aux = read_glow();
  if (has_light_map) aux += base.rgb * read(light_map, uvs).rgb;
  float scalar = has_light_map ? 0.0 : 1.0;
  put_surface(false, normal, vec4(base.rgb, reflectance) * light, aux * light, scalar, base.a);
}
