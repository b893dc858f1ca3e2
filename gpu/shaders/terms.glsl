// The terms that docs/shading.md defines and GLSL lacks, or leaves undefined at their edges.
#ifndef TERMS_GLSL
#define TERMS_GLSL

#define saturate(x) clamp(x, 0.0, 1.0)

const float two_pi = 6.2831853;

vec3 safe_normalize(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

float safe_pow(float x, float y) { return y == 0.0 ? 1.0 : pow(x, y); }

float cube(float x) { return x * x * x; }

float greatest(vec3 v) { return max(max(v.x, v.y), v.z); }

float linear_step(float a, float b, float x) {
  return a == b ? float(x > a) : saturate((x - a) / (b - a));
}

float smooth_step(float a, float b, float x) {
  float t = linear_step(a, b, x);
  return t * t * (3.0 - 2.0 * t);
}

// Vulkan bounds the error of sin and cos only from -pi to pi.
float turns_to_radians(float turns) { return two_pi * (turns - round(turns)); }

vec2 rotate(vec2 p, float angle_degrees) {
  float angle = turns_to_radians(angle_degrees / 360.0);
  return vec2(p.x * cos(angle) - p.y * sin(angle), p.x * sin(angle) + p.y * cos(angle));
}

#endif
