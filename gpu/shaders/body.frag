#version 450
#include "body.glsl"

void main() {
  shade_body(read_control(body.map), mapped_normal(surface_normal(), body.normal_strength));
}
