// The write mask keeps the normal's blue and alpha.
#include "codes.glsl"
#include "frame.glsl"

layout(location = 0) out vec4 out_motion;

void put_motion(vec4 now, vec4 before) {
  // Were a product fused with the difference, what is still would seem to move by its rounding.
  precise vec2 motion = before.w > 0.0 ? (now.xy / now.w - before.xy / before.w) * 0.5 : vec2(1.0);
  if (frame.motion_y_up) motion.y = -motion.y;
  out_motion = vec4(encode_motion(motion), 0.0, 0.0);
}
