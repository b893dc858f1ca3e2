#version 450
#include "coverage.glsl"

layout(location = 2) flat in uvec2 id;
layout(location = 0) out uvec2 out_id;

void main() {
  discard_uncovered(read_base(uvs).a);
  out_id = id;
}
