#version 450
#include "body.glsl"

TEXTURE(detail_texture, 10);

vec3 detailed_normal(vec3 N, float k) {
  vec3 t = read_tangent_normal(body.normal_strength);
  vec3 d = unpack(read(detail_texture, uvs), 1.0);
  vec2 uv = has_normal_texture ? place(normal_texture, uvs) : place(detail_texture, uvs);
  return to_world(vec3(t.xy + d.xy * k, t.z * mix(1.0, d.z, saturate(k))), N, uv);
}

void main() {
  Control control = read_control(body.map);
  vec3 N = surface_normal();
  vec3 normal = has_detail_texture
                    ? detailed_normal(N, body.map.groups[control.group].detail_strength)
                    : mapped_normal(N, body.normal_strength);
  shade_body(control, normal);
}
