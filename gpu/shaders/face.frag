#version 450
#include "character.glsl"

#include "control.glsl"

struct Secondary {
  vec2 scale;
  vec2 offset;
  float boundary;
  float softness;
  float level;
};

struct FaceHalf {
  vec2 offset;
  vec2 scale;
  bool mirror;
};

struct Expression {
  FaceHalf left;
  FaceHalf right;
  int columns;
  int rows;
  int index;
  int second_index;
  float angle;
  float speed;
  float opacity;
  float shadow_behind;
  float shadow_in_front;
};

layout(set = 1, binding = 1, std140) uniform Face {
  ControlMap map;
  int mirror;
  float threshold_offset;
  float threshold_min;
  float threshold_max;
  float steepness;
  float dark_end;
  float bright_end;
  Secondary secondary;
  Expression expression;
} face;

TEXTURE(sdf_texture, 5);
TEXTURE(atlas, 6);

float light_from_sdf(float side, float facing) {
  vec2 uv = place(sdf_texture, uvs);
  if (face.mirror == 1 || (face.mirror == 0 && side < 0.0)) uv.x = 1.0 - uv.x;
  vec4 sdf = has_sdf_texture ? texture(sdf_texture, uv) : vec4(1.0, 0.0, 0.0, 1.0);

  float sdf_threshold = sdf.a > 0.0001 ? 0.5 * (sdf.a + 1.0) : 0.5 * sdf.r;
  float light_threshold =
      clamp(0.5 - 0.5 * facing + face.threshold_offset, face.threshold_min, face.threshold_max);
  float delta = (sdf_threshold - light_threshold) * face.steepness;
  float falloff = exp2(-49.828922 * abs(delta));
  float lit_side = (delta >= 0.0 ? 1.0 : falloff) / (1.0 + falloff);
  float face_light = mix(face.dark_end, face.bright_end, lit_side);

  if (has_secondary) {
    Secondary secondary = face.secondary;
    vec2 phases = fract(light_threshold * secondary.scale + secondary.offset);
    float phase = uv.x < secondary.boundary ? phases.x : phases.y;
    float band = smooth_step(0.0, secondary.softness, sdf.g - phase) *
                 smooth_step(0.0, secondary.softness, phase - sdf.b);
    face_light = mix(face_light, secondary.level, band);
  }
  return face_light;
}

vec4 cell(int index, vec2 p) {
  ivec2 cells = ivec2(face.expression.columns, face.expression.rows);
  vec2 corner = vec2(index % cells.x, cells.y - 1 - index / cells.x);
  return textureLod(atlas, (p + corner) / vec2(cells), 0.0);
}

void paint_expression(inout Tones tones, float in_front) {
  Expression expression = face.expression;
  vec2 uv = place(atlas, uvs);
  FaceHalf side = expression.right;
  if (uv.x < 0.5) side = expression.left;
  vec2 p = (uv - 0.5 - side.offset) * side.scale;
  if (side.mirror) p.x = -p.x;
  p = saturate(rotate(p, expression.angle + expression.speed * frame.time) + 0.5);

  vec4 paint = cell(expression.index, p);
  if (expression.second_index >= 0) {
    vec4 second = cell(expression.second_index, p);
    paint = mix(paint, vec4(second.rgb, 1.0), second.a);
  }
  float cover = paint.a * expression.opacity;
  float shadow = mix(expression.shadow_behind, expression.shadow_in_front, saturate(in_front));
  vec3 shaded = paint.rgb * mix(vec3(1.0), material.shade_color, shadow);
  tones.color = mix(tones.color, mix(shaded, paint.rgb, tones.lit), cover);
  tones.shade = mix(tones.shade, shaded, cover);
}

void main() {
  vec3 N = surface_normal();
  vec4 base = read_base(uvs);
  Control control = read_control(face.map);
  Group group = face.map.groups[control.group];

  Tones tones;
  tones.lit = light_from_sdf(head_light.x, head_light.y) * control.occlusion;
  tones.shade = shade_side(base.rgb, uvs) * group.shade_color;
  float highlight = hard(lobe(N, group.shininess), control) * control.specular * tones.lit;
  tones.color = mix(tones.shade, base.rgb, tones.lit) + group.highlight_color * highlight;
  if (has_atlas) paint_expression(tones, head_light.z);
  apply_sensor(tones);
  finish(tones, N, base.a);
}
