#version 450
#include "gbuffer.glsl"

layout(location = 0) out vec4 out_color;

void main() {
  out_color = storable(light_character(stored_surface(), fetch_code(gbuffer_flags, this_pixel())));
}
