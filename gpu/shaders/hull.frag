#version 450
// The outline of a character of any type.
#include "surface.glsl"

void main() {
  vec4 base = read_base(uvs);
  vec3 line = material.outline.color * mix(vec3(1.0), base.rgb, material.outline.surface_mix);
  put_surface(true, surface_normal(), vec4(line, 0.0), line, 0.0, base.a);
}
