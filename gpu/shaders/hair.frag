#version 450
#include "character.glsl"

#include "control.glsl"
#include "split.glsl"

struct Band {
  vec3 color;
  float height;
  float width;
  float softness;
  float in_shade;
};

layout(set = 1, binding = 1, std140) uniform Hair {
  ControlMap map;
  Split split;
  Band band;
} hair;

void main() {
  vec3 N = surface_normal();
  vec4 base = read_base(uvs);
  Control control = read_control(hair.map);
  Group group = hair.map.groups[control.group];

  float light = half_lambert(N) * control.occlusion * vertex_value();
  vec3 shade = shade_side(base.rgb, uvs) * group.shade_color;
  Tones tones = split(hair.split, light, base.rgb, shade, group.ramp_row);

  Band band = hair.band;
  float inside = band.width * control.highlight_size - abs(dot(N, frame.camera.up) - band.height);
  vec3 shine = band.color * group.highlight_color *
               (control.specular * smooth_step(0.0, band.softness, inside));
  tones.color += shine * mix(band.in_shade, 1.0, tones.lit);
  tones.shade += shine * band.in_shade;
  apply_sensor(tones);
  finish(tones, N, base.a);
}
