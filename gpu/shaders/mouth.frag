#version 450
#include "scenery.glsl"

layout(set = 1, binding = 1, std140) uniform Mouth {
  float normal_strength;
  float reflectance;
  float full_angle;
  float least_light;
  vec3 lips[6];
} mouth;

const bool has_lips = variant != 0u;

float solid_angle() {
  vec3 P[6], N[6];
  for (int i = 0; i < 6; ++i) {
    P[i] = safe_normalize(mouth.lips[i] - frame.camera.position - relative);
  }
  for (int i = 0; i < 6; ++i) N[i] = -safe_normalize(cross(P[(i + 5) % 6], P[i]));
  float area = two_pi;
  for (int i = 0; i < 6; ++i) {
    float turn = acos(clamp(dot(N[i], N[(i + 1) % 6]), -1.0, 1.0));
    area -= dot(N[i], P[(i + 1) % 6]) < 0.0 ? -turn : turn;
  }
  return area;
}

void main() {
  float open = has_lips ? saturate(solid_angle() / mouth.full_angle) : 1.0;
  shade_scenery(mouth.normal_strength, mouth.reflectance, mix(mouth.least_light, 1.0, open));
}
