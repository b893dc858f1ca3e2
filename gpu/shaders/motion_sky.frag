#version 450
#include "motion.glsl"
#include "screen.glsl"

void main() {
  if (frame.camera.orthographic) {
    put_motion(vec4(0.0, 0.0, 0.0, 1.0), vec4(0.0, 0.0, 0.0, 1.0));
    return;
  }
  vec4 direction = vec4(unproject(0.5), 0.0);
  put_motion(frame.camera.world_to_still_clip * direction,
             frame.previous_camera.world_to_still_clip * direction);
}
