#version 450
#include "added_stage.glsl"

layout(set = 1, binding = 1, std140) uniform RainSheet {
  vec3 thunder;
  float amount;
  float tiles;
  float speed;
  float slant;
  float intensity;
  float time;
} sheet;

TEXTURE(streaks, 5);

layout(location = 0) out vec4 out_color;

void main() {
  vec2 p = gl_FragCoord.xy * (sheet.tiles / float(frame.size.y));
  vec2 uv = vec2(p.x - p.y * sheet.slant, p.y - scrolled(sheet.speed, sheet.time));
  vec4 texel = look_up(streaks, uv);
  vec3 rain = texel.rgb * (texel.a * sheet.intensity) + sheet.thunder;
  out_color = storable(own_color() + rain * sheet.amount);
}
