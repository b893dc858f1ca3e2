// For passes that cover the screen. Set 1 holds their inputs, in the order that passes.cpp gives.
#include "codes.glsl"
#include "frame.glsl"
#include "terms.glsl"

ivec2 this_pixel() { return ivec2(gl_FragCoord.xy); }

ivec2 in_picture(ivec2 pixel) { return clamp(pixel, ivec2(0), frame.size - 1); }

// One of the 3x3 pixels around this one, in reading order.
ivec2 neighbour(int i) { return in_picture(this_pixel() + ivec2(i % 3 - 1, i / 3 - 1)); }

vec2 screen_uv() { return gl_FragCoord.xy / vec2(frame.size); }

vec3 unproject(float depth) {
  vec4 p = frame.camera.clip_to_relative * vec4(screen_uv() * 2.0 - 1.0, depth, 1.0);
  return p.w == 0.0 ? vec3(0.0) : p.xyz / p.w;
}

vec3 view_ray() {
  return frame.camera.orthographic ? -frame.camera.back : safe_normalize(unproject(0.5));
}
