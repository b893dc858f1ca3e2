#version 450
#include "added_stage.glsl"

layout(set = 2, binding = 3) uniform usampler2D gbuffer_id;

TEXTURE(table, 5);

layout(location = 0) out float out_value;

void main() {
  float number = float(texelFetch(gbuffer_id, this_pixel(), 0).r + 1u);
  vec2 uv = vec2((number + 0.5) / float(textureSize(table, 0).x), 0.5);
  out_value = has_table ? floor(look_up(table, uv).r + 0.5) : number;
}
