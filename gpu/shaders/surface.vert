#version 450
// The vertex stage of `gbuffer` and `effects`.
#include "attributes.glsl"

layout(location = 0) out vec4 uvs;
layout(location = 1) out vec4 vertex_color;
layout(location = 2) out vec3 relative;
layout(location = 3) out vec3 vertex_normal;
layout(location = 4) flat out vec3 sensor_color;
layout(location = 5) flat out float sensor_shadow;
layout(location = 6) flat out vec3 head_light;

vec4 sensor_column(int column) {
  return column < 0 ? vec4(0.0) : texelFetch(previous_sensor_state, ivec2(column, 0), 0);
}

vec2 plane(vec3 axis) {
  vec2 light = vec2(dot(frame.sun_direction, axis), dot(frame.sun_direction, draw.head_forward));
  return light / max(length(light), 0.0001);
}

void main() {
  Vertex world = world_vertex();
  gl_Position = to_clip(frame.camera.world_to_clip, world.position);
  uvs = world.uvs;
  vertex_color = world.color;
  relative = world.position - frame.camera.position;
  vertex_normal = world.normal;
  sensor_color = sensor_column(draw.color_column).rgb;
  sensor_shadow = sensor_column(draw.shadow_column).r;
  head_light = vec3(plane(draw.head_right), plane(draw.head_up).y);
}
