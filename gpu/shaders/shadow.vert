#version 450
#include "attributes.glsl"

layout(push_constant) uniform Pass { int view; };

layout(location = 0) out vec4 uvs;
layout(location = 1) out vec4 vertex_color;

void main() {
  Vertex world = world_vertex();
  gl_Position = to_clip(frame.shadow_views[view].world_to_clip, world.position);
  uvs = world.uvs;
  vertex_color = world.color;
}
