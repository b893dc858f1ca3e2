// The shading of `body` and `cloth`, which differ only in their normals.
#include "character.glsl"

#include "control.glsl"
#include "normal_map.glsl"
#include "split.glsl"

layout(set = 1, binding = 1, std140) uniform Body {
  ControlMap map;
  Split split;
  vec3 matcap_color;
  float normal_strength;
  float metal_threshold;
} body;

TEXTURE(metal_texture, 7);
TEXTURE(specular_ramp, 8);
TEXTURE(matcap_texture, 9);

void shade_body(Control control, vec3 normal) {
  Group group = body.map.groups[control.group];
  vec4 base_rgba = read_base(uvs);
  vec3 base = base_rgba.rgb;
  bool metal = has_metal_texture && control.specular > body.metal_threshold;
  if (metal) base *= look_up(metal_texture, matcap_uv(normal)).rgb;

  float light = half_lambert(normal) * control.occlusion * vertex_value();
  vec3 shade = shade_side(base, uvs) * group.shade_color;
  Tones tones = split(body.split, light, base, shade, group.ramp_row);

  float h = lobe(normal, group.shininess);
  vec3 highlight = vec3(hard(h, control) * control.specular);
  if (has_specular_ramp && metal) highlight = look_up(specular_ramp, vec2(h, 0.5)).rgb;
  tones.color += highlight * group.highlight_color * tones.lit;
  if (has_matcap_texture) {
    add_to_both(tones, look_up(matcap_texture, matcap_uv(normal)).rgb * body.matcap_color);
  }
  apply_sensor(tones);
  finish(tones, normal, base_rgba.a);
}
