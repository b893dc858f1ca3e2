// Normal maps, in a tangent frame made from screen-space derivatives.

TEXTURE(normal_texture, 6);

#define ddx(v) \
  (derivatives == derivatives_fine ? dFdxFine(v) : \
   derivatives == derivatives_coarse ? dFdxCoarse(v) : dFdx(v))
#define ddy(v) \
  (derivatives == derivatives_fine ? dFdyFine(v) : \
   derivatives == derivatives_coarse ? dFdyCoarse(v) : dFdy(v))

vec3 unpack(vec4 texel, float strength) {
  vec2 xy = texel.rg * 2.0 - 1.0;
  return vec3(xy * strength, sqrt(1.0 - min(dot(xy, xy), 1.0)));
}

vec3 read_tangent_normal(float strength) {
  return has_normal_texture ? unpack(read(normal_texture, uvs), strength) : vec3(0.0, 0.0, 1.0);
}

vec3 to_world(vec3 t, vec3 N, vec2 uv) {
  vec2 uv_dx = ddx(uv);
  vec2 uv_dy = ddy(uv);
  vec3 relative_dx = ddx(relative);
  vec3 a = cross(ddy(relative), N);
  vec3 b = cross(N, relative_dx);
  float handedness = dot(relative_dx, a) < 0.0 ? -1.0 : 1.0;
  vec3 gradient_u = safe_normalize(a * uv_dx.x + b * uv_dy.x) * handedness;
  vec3 gradient_v = safe_normalize(a * uv_dx.y + b * uv_dy.y) * handedness;
  return safe_normalize(gradient_u * t.x - gradient_v * t.y + N * t.z);
}

vec3 mapped_normal(vec3 N, float strength) {
  if (!has_normal_texture) return N;
  return to_world(read_tangent_normal(strength), N, place(normal_texture, uvs));
}
