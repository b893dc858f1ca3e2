#version 450
#include "surface.glsl"

layout(set = 1, binding = 1, std140) uniform Glass {
  vec3 right;
  vec3 up;
  vec3 forward;
  vec3 centre;
  float side;
  vec3 zenith;
  vec3 horizon;
  vec3 ground;
  float reflectance;
  // Half a texel of the environment's height.
  float margin;
} glass;

TEXTURE(refraction, 5);
TEXTURE(environment, 6);
TEXTURE(background, 7);

const bool is_cube = variant != 0u;

vec2 cube_place(vec3 d) {
  vec3 size = abs(d);
  int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  float side = d[axis] < 0.0 ? -1.0 : 1.0;
  vec2 along = axis == 0 ? vec2(-side * d.z, -d.y)
             : axis == 1 ? vec2(d.x, side * d.z) : vec2(side * d.x, -d.y);
  vec2 uv = clamp(0.5 + 0.5 * along / size[axis], glass.margin, 1.0 - glass.margin);
  return vec2((float(2 * axis) + float(side < 0.0) + uv.x) / 6.0, uv.y);
}

vec2 equirectangular_place(vec3 d) {
  float v = acos(clamp(d.y, -1.0, 1.0)) / (0.5 * two_pi);
  return vec2(0.5 + atan(d.x, -d.z) / two_pi, clamp(v, glass.margin, 1.0 - glass.margin));
}

vec3 seen_along(vec3 d) {
  if (!has_environment) {
    return mix(d.y < 0.0 ? glass.ground : glass.zenith, glass.horizon, cube(1.0 - abs(d.y)));
  }
  vec2 uv = is_cube ? cube_place(d) : equirectangular_place(d);
  return look_up(environment, uv).rgb;
}

vec3 seen_through(vec3 ray) {
  if (!has_refraction) return seen_along(ray);
  mat3 axes = mat3(glass.right, glass.up, glass.forward);
  vec2 offset = ((relative - (glass.centre - frame.camera.position)) * axes).xy / glass.side;
  vec3 texel = look_up(refraction, vec2(0.5 + offset.x, 0.5 - offset.y)).rgb;
  if (has_background) return look_up(background, texel.rg).rgb;
  return seen_along(safe_normalize(axes * (texel * 2.0 - 1.0)));
}

void main() {
  vec3 N = surface_normal();
  vec3 ray = -view_direction();
  vec4 base = read_base(uvs);
  float grazing = 1.0 - saturate(-dot(N, ray));
  float fresnel = mix(glass.reflectance, saturate(glass.reflectance * 25.0),
                      cube(grazing) * grazing * grazing);
  vec3 aux = read_glow() + seen_along(reflect(ray, N)) * fresnel;
  put_surface(false, N, vec4(base.rgb * seen_through(ray), 0.0), aux, 0.0, base.a);
}
