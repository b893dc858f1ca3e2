// The formulas that `lighting` and `effects` share.
#include "codes.glsl"
#include "shadows.glsl"
#include "terms.glsl"

struct Surface {
  vec3 relative;
  vec3 n;
  vec4 albedo;
  vec3 aux;
  float scalar;
};

vec3 sky(vec3 d) {
  vec3 pole = d.y < 0.0 ? frame.sky_ground : frame.sky_zenith;
  return mix(pole, frame.sky_horizon, cube(1.0 - abs(d.y)));
}

vec3 fogged(vec3 color, vec3 relative) {
  float depth = max(length(relative) - frame.fog_start, 0.0);
  return mix(color, frame.fog_color, 1.0 - exp2(-frame.fog_density * depth));
}

vec3 light_character(Surface surface, uint flags) {
  vec3 position = surface.relative + frame.camera.position;
  float sunlight = character_sun(position, surface.n);
  if ((flags & flag_sensed) == 0u) sunlight = min(sunlight, scene_sun(position, surface.n));
  sunlight = mix(1.0, sunlight, surface.albedo.a);
  vec3 color = mix(surface.albedo.rgb, surface.aux, 1.0 - sunlight) *
               mix(vec3(1.0), frame.sun_color, surface.scalar * sunlight);
  return fogged(color, surface.relative);
}

vec3 light_scenery(Surface surface, uint category, vec3 ray) {
  vec3 n = surface.n;
  vec3 color = surface.albedo.rgb;
  if ((category & category_mask) != category_unlit) {
    float n_dot_l = saturate(dot(n, frame.sun_direction));
    float n_dot_v = saturate(-dot(n, ray));
    float sunlight = scene_sun(surface.relative + frame.camera.position, n);
    vec3 around = mix(frame.ambient_ground, frame.ambient_sky, 0.5 + 0.5 * n.y);
    color *= mix(around * surface.scalar, frame.sun_color, n_dot_l * sunlight);

    float reflectance = surface.albedo.a;
    float grazing = 1.0 - n_dot_v;
    float fresnel =
        mix(reflectance, saturate(reflectance * 25.0), cube(grazing) * grazing * grazing);
    color = mix(color, sky(ray + n * (2.0 * n_dot_v)), fresnel);
  }
  return fogged(color + surface.aux, surface.relative);
}
