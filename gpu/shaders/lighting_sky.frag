#version 450
#include "lighting.glsl"
#include "screen.glsl"

layout(location = 0) out vec4 out_color;

void main() { out_color = storable(sky(view_ray())); }
