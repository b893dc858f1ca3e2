// Looks points up in the shadow maps.
#include "frame.glsl"

vec3 project(int view, vec3 p, vec3 n) {
  vec3 moved = p + n * frame.shadow_views[view].normal_offset;
  vec4 c = frame.shadow_views[view].world_to_clip * vec4(moved, 1.0);
  return vec3(c.xy * 0.5 + 0.5, c.z);
}

vec3 in_atlas(vec3 p, vec3 n) {
  for (int i = 0; i < 4; ++i) {
    vec4 sphere = frame.cascade_spheres[i];
    vec3 from_centre = p - sphere.xyz;
    if (dot(from_centre, from_centre) < sphere.w * sphere.w) {
      vec3 q = project(i, p, n);
      return vec3((q.xy + vec2(i % 2, i / 2)) * 0.5, q.z);
    }
  }
  return vec3(0.0);
}

float filtered(sampler2DShadow map, vec3 q) {
  vec2 reach = 0.5 / vec2(textureSize(map, 0));
  return 0.25 * (textureLod(map, q + vec3(-reach.x, -reach.y, 0.0), 0.0) +
                 textureLod(map, q + vec3(reach.x, -reach.y, 0.0), 0.0) +
                 textureLod(map, q + vec3(-reach.x, reach.y, 0.0), 0.0) +
                 textureLod(map, q + vec3(reach.x, reach.y, 0.0), 0.0));
}

float scene_sun(vec3 p, vec3 n) { return filtered(shadow_scene, in_atlas(p, n)); }

float character_sun(vec3 p, vec3 n) {
  return filtered(shadow_character, project(character_view, p, n));
}
