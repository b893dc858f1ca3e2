// What every material starts from, and where its result goes. Each is compiled twice: for the
// G-buffer, and with EFFECTS defined, to be lit and blended.
#include "codes.glsl"
#include "coverage.glsl"
#include "draw.glsl"
#include "frame.glsl"
#include "terms.glsl"

layout(location = 2) in vec3 relative;
layout(location = 3) in vec3 vertex_normal;
layout(location = 4) flat in vec3 sensor_color;
layout(location = 5) flat in float sensor_shadow;
// side, facing and in_front.
layout(location = 6) flat in vec3 head_light;

vec3 surface_normal() { return safe_normalize(gl_FrontFacing ? vertex_normal : -vertex_normal); }

vec3 view_direction() {
  return frame.camera.orthographic ? frame.camera.back : safe_normalize(-relative);
}

float lobe(vec3 n, float shininess) {
  vec3 halfway = safe_normalize(view_direction() + frame.sun_direction);
  return safe_pow(saturate(dot(n, halfway)), shininess);
}

float vertex_value() { return vertex_control ? vertex_color.r : 1.0; }

vec3 read_glow() { return read(emission_texture, uvs).rgb * material.emission; }

#ifdef EFFECTS

#include "lighting.glsl"

layout(location = 0) out vec4 out_color;
layout(location = 1) out float out_flags;

void put_surface(bool character, vec3 normal, vec4 albedo, vec3 aux, float scalar, float alpha) {
  Surface surface = Surface(relative, safe_normalize(normal), albedo, aux, scalar);
  vec3 color = character ? light_character(surface, draw.flags)
                         : light_scenery(surface, draw.category, -view_direction());
  out_color = vec4(storable(color).rgb, saturate(alpha) * material.fade);
  // A logic operation would turn blending off. So the bit is set in a copy, and MAX keeps it.
  uint flags = fetch_code(flags_before_effects, ivec2(gl_FragCoord.xy));
  out_flags = out_color.a > 0.0 ? from_code(flags | flag_blended) : 0.0;
}

#else

layout(location = 0) out vec4 out_normal;
layout(location = 1) out vec4 out_albedo;
layout(location = 2) out vec4 out_aux;
layout(location = 3) out float out_category;
layout(location = 4) out float out_scalar;
layout(location = 5) out float out_flags;

void put_surface(bool character, vec3 normal, vec4 albedo, vec3 aux, float scalar, float alpha) {
  discard_uncovered(alpha);
  out_normal = vec4(normal * 0.5 + 0.5, 1.0);
  out_albedo = albedo;
  out_aux = vec4(aux, 1.0);
  out_category = from_code(draw.category);
  out_scalar = scalar;
  out_flags = from_code(draw.flags);
}

#endif
