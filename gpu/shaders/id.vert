#version 450
// `gbuffer.id`. gl_PrimitiveID would need the geometry shader feature. So this draw has no index
// buffer: it takes the indices as an attribute, fetches each vertex, and counts the corners.
#include "deform.glsl"

layout(location = 0) in uint index;

layout(set = 3, binding = 0, std430) readonly buffer Positions { float positions[]; };
layout(set = 3, binding = 1, std430) readonly buffer Normals { float normals[]; };
layout(set = 3, binding = 2, std430) readonly buffer Uvs { vec4 mesh_uvs[]; };
layout(set = 3, binding = 3, std430) readonly buffer Colors { vec4 colors[]; };

layout(location = 0) out vec4 uvs;
layout(location = 1) out vec4 vertex_color;
layout(location = 2) flat out uvec2 id;

void main() {
  uint i = 3u * index;
  uvs = mesh_uvs[draw.pose.has_uvs ? index : 0u];
  vertex_color = colors[draw.pose.has_colors ? index : 0u];
  Vertex v = Vertex(index, vec3(positions[i], positions[i + 1u], positions[i + 2u]),
                    vec3(normals[i], normals[i + 1u], normals[i + 2u]), uvs, vertex_color);
  gl_Position = to_clip(frame.camera.world_to_clip, deform(this_frame, v).position);
  id = uvec2(draw.object, draw.first_triangle + uint(gl_VertexIndex) / 3u);
}
