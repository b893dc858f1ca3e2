#version 450
#include "scenery.glsl"

layout(set = 1, binding = 1, std140) uniform Scenery {
  float normal_strength;
  float reflectance;
} scenery;

void main() { shade_scenery(scenery.normal_strength, scenery.reflectance, 1.0); }
