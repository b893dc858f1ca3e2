// Splits light from shade.

TEXTURE(shadow_ramp, 5);

struct Split {
  float shade_threshold;
  float shade_softness;
  float ramp_offset;
};

Tones split(Split keys, float light, vec3 base, vec3 shade, float row) {
  float lit = linear_step(keys.shade_threshold - keys.shade_softness,
                          keys.shade_threshold + keys.shade_softness, light);
  vec3 color = mix(shade, base, lit);
  if (has_shadow_ramp) {
    color *= look_up(shadow_ramp, vec2(lit, row + keys.ramp_offset)).rgb;
    shade *= look_up(shadow_ramp, vec2(0.0, row + keys.ramp_offset)).rgb;
  }
  return Tones(color, shade, lit);
}
