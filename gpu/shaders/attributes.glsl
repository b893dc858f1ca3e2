// The mesh's vertex. A stream that the mesh lacks is bound to its default, with a stride of 0.
#include "deform.glsl"

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec4 in_uvs;
layout(location = 3) in vec4 in_color;

Vertex world_vertex() {
  return deform(this_frame, Vertex(gl_VertexIndex, in_position, in_normal, in_uvs, in_color));
}
