// The G-buffer, as `lighting` reads it.
#include "lighting.glsl"
#include "screen.glsl"

layout(set = 1, binding = 0) uniform sampler2D gbuffer_normal;
layout(set = 1, binding = 1) uniform sampler2D gbuffer_albedo;
layout(set = 1, binding = 2) uniform sampler2D gbuffer_aux;
layout(set = 1, binding = 3) uniform sampler2D gbuffer_category;
layout(set = 1, binding = 4) uniform sampler2D gbuffer_scalar;
layout(set = 1, binding = 5) uniform sampler2D gbuffer_flags;
layout(set = 1, binding = 6) uniform sampler2D gbuffer_depth;

Surface stored_surface() {
  ivec2 pixel = this_pixel();
  return Surface(unproject(texelFetch(gbuffer_depth, pixel, 0).r),
                 safe_normalize(texelFetch(gbuffer_normal, pixel, 0).rgb * 2.0 - 1.0),
                 texelFetch(gbuffer_albedo, pixel, 0), texelFetch(gbuffer_aux, pixel, 0).rgb,
                 texelFetch(gbuffer_scalar, pixel, 0).r);
}
