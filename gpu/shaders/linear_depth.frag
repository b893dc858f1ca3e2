#version 450
#include "added_stage.glsl"

layout(set = 1, binding = 1, std140) uniform LinearDepth {
  float background;
} depth;

layout(location = 0) out float out_value;

void main() { out_value = is_sky() ? depth.background : -dot(own_relative(), frame.camera.back); }
