#version 450
#include "added_stage.glsl"

layout(set = 2, binding = 3) uniform usampler2D gbuffer_id;

TEXTURE(table, 5);

layout(location = 0) out float out_value;

void main() {
  int number = int(texelFetch(gbuffer_id, this_pixel(), 0).r + 1u);
  int column = min(number, textureSize(table, 0).x - 1);
  out_value = has_table ? texelFetch(table, ivec2(column, 0), 0).r : float(number);
}
