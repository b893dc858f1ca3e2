#version 450
// Only casters with the alpha test have a fragment stage.
#include "coverage.glsl"

void main() { discard_uncovered(read_base(uvs).a); }
