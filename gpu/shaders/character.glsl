// The parts that character materials share.
#include "surface.glsl"

struct Tones {
  vec3 color;
  vec3 shade;
  float lit;
};

float half_lambert(vec3 n) { return 0.4975 * dot(n, frame.sun_direction) + 0.5; }

vec2 matcap_uv(vec3 d) {
  return vec2(0.5 + 0.5 * dot(d, frame.camera.right), 0.5 - 0.5 * dot(d, frame.camera.up));
}

vec3 shade_side(vec3 base, vec4 at) {
  return (has_shade_texture ? layered(read(shade_texture, at).rgb, at) : base) *
         material.shade_color;
}

void add_to_both(inout Tones tones, vec3 light) {
  tones.color += light;
  tones.shade += light;
}

void apply_sensor(inout Tones tones) {
  float s = sensor_shadow * material.sensor_shade;
  vec3 tint = 1.0 + (sensor_color - 0.5 * greatest(sensor_color)) * material.sensor_tint;
  tones.color = mix(tones.color, tones.shade, s) * tint;
  tones.shade *= tint;
  tones.lit *= 1.0 - s;
}

void finish(Tones tones, vec3 normal, float alpha) {
  vec3 glow = read_glow();
  if (has_rim) {
    float grazing = saturate(1.0 - dot(normal, view_direction()) + material.rim.lift);
    glow += material.rim.color * safe_pow(grazing, material.rim.power);
  }
  add_to_both(tones, glow);
  vec4 albedo = vec4(tones.color, material.receive_shadow);
  put_surface(true, normal, albedo, tones.shade, tones.lit, alpha);
}
