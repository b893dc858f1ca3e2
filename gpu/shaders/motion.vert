#version 450
#include "attributes.glsl"

layout(location = 4) in vec3 previous_position;
layout(location = 5) in vec3 previous_normal;
layout(location = 6) in vec4 previous_uvs;
layout(location = 7) in vec4 previous_color;

layout(location = 0) out vec4 uvs;
layout(location = 1) out vec4 vertex_color;
layout(location = 2) out vec4 now;
layout(location = 3) out vec4 before;

void main() {
  Vertex world = world_vertex();
  Vertex previous_world = deform(
      previous_frame,
      Vertex(gl_VertexIndex, previous_position, previous_normal, previous_uvs, previous_color));
  gl_Position = to_clip(frame.camera.world_to_clip, world.position);
  uvs = world.uvs;
  vertex_color = world.color;
  now = to_clip(frame.camera.world_to_still_clip, world.position);
  before = to_clip(frame.previous_camera.world_to_still_clip, previous_world.position);
}
