#version 450
#include "gbuffer.glsl"

layout(location = 0) out vec4 out_color;

void main() {
  uint category = fetch_code(gbuffer_category, this_pixel());
  out_color = storable(light_scenery(stored_surface(), category, view_ray()));
}
