// The control map, and the group that its alpha picks.

struct Group {
  vec3 shade_color;
  float shininess;
  vec3 highlight_color;
  float ramp_row;
  // 0 where `detail` is false.
  float detail_strength;
};

struct ControlMap {
  vec4 control;
  vec4 group_thresholds;
  int specular_channel;
  int occlusion_channel;
  int highlight_size_channel;
  Group groups[5];
};

struct Control {
  float specular;
  float occlusion;
  float highlight_size;
  int group;
};

Control read_control(ControlMap map) {
  vec4 texel = has_control_texture ? read(control_texture, uvs) : map.control;
  int group = 0;
  for (int i = 1; i <= 4; ++i) {
    if (texel.a >= map.group_thresholds[i - 1]) group = i;
  }
  return Control(texel[map.specular_channel], texel[map.occlusion_channel],
                 texel[map.highlight_size_channel], group);
}

float hard(float h, Control control) { return h > 1.03 - control.highlight_size ? 1.0 : 0.0; }
