#version 450
#include "coverage.glsl"
#include "motion.glsl"

layout(location = 2) in vec4 now;
layout(location = 3) in vec4 before;

void main() {
  discard_uncovered(read_base(uvs).a);
  put_motion(now, before);
}
