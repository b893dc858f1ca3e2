// From a mesh's vertex to the world: each deformer, as docs/backend.md orders them.
//
// Coverage depends on every bit, so sums are spelled out: dot() and the matrix product may add in
// any order. `precise` does not reach into called functions, so each repeats it.
#ifndef DEFORM_GLSL
#define DEFORM_GLSL

#include "draw.glsl"
#include "frame.glsl"
#include "material.glsl"
#include "vertex_textures.glsl"

invariant gl_Position;

struct Vertex {
  uint index;
  vec3 position;
  vec3 normal;
  vec4 uvs;
  vec4 color;
};

// A morph target whose weight is not 0, and where its streams start in `offsets`, or -1.
struct Morph {
  float weight;
  int positions;
  int normals;
};

// `influences` holds a stream of joints and then one of weights, for each set. After those come
// the vat's elements, weights and pivots.
layout(set = 2, binding = 1, std430) readonly buffer Morphs { Morph morphs[]; };
layout(set = 2, binding = 2, std430) readonly buffer Offsets { float offsets[]; };
layout(set = 2, binding = 3, std430) readonly buffer Influences { uvec4 influences[]; };
layout(set = 2, binding = 4, std430) readonly buffer Joints { vec4 joint_rows[]; };
layout(set = 2, binding = 5, std430) readonly buffer OldOffsets { float previous_offsets[]; };
layout(set = 2, binding = 6, std430) readonly buffer OldInfluences { uvec4 previous_influences[]; };
layout(set = 2, binding = 7, std430) readonly buffer OldJoints { vec4 previous_joint_rows[]; };

// Callers give `previous` as a literal, so it costs nothing.
const bool this_frame = false;
const bool previous_frame = true;

vec3 offset_at(bool previous, uint i) {
  return previous ? vec3(previous_offsets[i], previous_offsets[i + 1u], previous_offsets[i + 2u])
                  : vec3(offsets[i], offsets[i + 1u], offsets[i + 2u]);
}

uvec4 influence_at(bool previous, uint i) {
  return previous ? previous_influences[i] : influences[i];
}

mat4x3 joint_at(bool previous, uint joint) {
  uint i = 4u * joint;
  return transpose(
      previous
          ? mat3x4(previous_joint_rows[i], previous_joint_rows[i + 1u], previous_joint_rows[i + 2u])
          : mat3x4(joint_rows[i], joint_rows[i + 1u], joint_rows[i + 2u]));
}

vec3 transform_normal(mat4x3 m, vec3 n) {
  precise vec3 result = (m[0] * n.x + m[1] * n.y) + m[2] * n.z;
  return result;
}

vec3 transform_point(mat4x3 m, vec3 p) {
  precise vec3 result = ((m[0] * p.x + m[1] * p.y) + m[2] * p.z) + m[3];
  return result;
}

vec4 to_clip(mat4 m, vec3 p) {
  precise vec4 result = ((m[0] * p.x + m[1] * p.y) + m[2] * p.z) + m[3];
  return result;
}

vec3 precise_normalize(vec3 v) {
  precise vec3 result = v * (1.0 / sqrt(max((v.x * v.x + v.y * v.y) + v.z * v.z, 1e-36)));
  return result;
}

vec3 add_scaled(vec3 sum, vec3 v, float weight) {
  precise vec3 result = sum + v * weight;
  return result;
}

void morph(bool previous, Pose pose, inout Vertex v) {
  for (uint i = 0u; i < pose.morph_count; ++i) {
    Morph target = morphs[pose.first_morph + i];
    if (target.positions >= 0) {
      vec3 offset = offset_at(previous, uint(target.positions) + 3u * v.index);
      v.position = add_scaled(v.position, offset, target.weight);
    }
    if (target.normals >= 0) {
      vec3 offset = offset_at(previous, uint(target.normals) + 3u * v.index);
      v.normal = add_scaled(v.normal, offset, target.weight);
    }
  }
}

uvec4 vat_stream(bool previous, uint stream, uint index) {
  return influence_at(previous, (2u * influence_sets + stream) * draw.vertex_count + index);
}

void play_vat(bool previous, Pose pose, inout Vertex v) {
  ivec4 elements = ivec4(vat_stream(previous, 0u, v.index));
  if (vat_kind == vat_vertices) {
    v.position = vat_position(elements.x, pose);
    if (vat_has_rotations) v.normal = vat_rotation(elements.x, pose).xyz;
  } else if (vat_kind == vat_pieces) {
    vec3 pivot = uintBitsToFloat(vat_stream(previous, 2u, v.index).xyz);
    move_by_element(elements.x, pivot, pose, v.position, v.normal);
  } else {
    vec4 weights = uintBitsToFloat(vat_stream(previous, 1u, v.index));
    Vertex rest = v;
    v.position = v.normal = vec3(0.0);
    for (int slot = 0; slot < 4; ++slot) {
      if (weights[slot] > 0.0) {
        Vertex own = rest;
        move_by_element(elements[slot], vat_rest_offset(elements[slot], pose), pose, own.position,
                        own.normal);
        v.position = add_scaled(v.position, own.position, weights[slot]);
        v.normal = add_scaled(v.normal, own.normal, weights[slot]);
      }
    }
  }
}

void raise_vertex(bool previous, Pose pose, inout Vertex v) {
  if (ground_mode == ground_displace) {
    follow_ground(v.position, v.position, v.normal);
    v.normal = precise_normalize(v.normal);
    return;
  }
  vec3 foot = vec3(0.0);
  if (vat_kind == vat_pieces) foot = vat_position(int(vat_stream(previous, 0u, v.index).x), pose);
  follow_ground(transform_point(mat4x3(pose.model), foot), v.position, v.normal);
}

void skin(bool previous, inout Vertex v) {
  vec3 p_sum = vec3(0.0);
  vec3 n_sum = vec3(0.0);
  for (uint set = 0u; set < influence_sets; ++set) {
    uint first = 2u * set * draw.vertex_count + v.index;
    uvec4 joints = influence_at(previous, first);
    vec4 weights = uintBitsToFloat(influence_at(previous, first + draw.vertex_count));
    for (int i = 0; i < 4; ++i) {
      if (weights[i] > 0.0) {
        mat4x3 joint = joint_at(previous, joints[i]);
        p_sum = add_scaled(p_sum, transform_point(joint, v.position), weights[i]);
        n_sum = add_scaled(n_sum, transform_normal(joint, v.normal), weights[i]);
      }
    }
  }
  v.position = p_sum;
  v.normal = n_sum;
}

void push_out_hull(Pose pose, Camera camera, inout Vertex v) {
  precise float reach = pose.hull_width;
  if (material.outline.in_screen_units) {
    float w = to_clip(camera.world_to_still_clip, v.position).w;
    reach = reach * clamp(w, 0.0, material.outline.max_distance) * camera.view_height;
  }
  if (vertex_control && pose.has_colors) reach = reach * v.color.a;
  if (has_width_texture && pose.has_uvs) {
    reach = reach * textureLod(width_texture, place(width_texture, v.uvs), 0.0).g;
  }
  v.position = add_scaled(v.position, v.normal, reach);
  precise vec3 relative = v.position - camera.position;
  vec3 away = camera.orthographic ? -camera.back : precise_normalize(relative);
  v.position = add_scaled(v.position, away, material.outline.depth_offset);
}

// The same vertex, with its position and normal in the world.
Vertex deform(bool previous, Vertex v) {
  Pose pose = draw.pose;
  Camera camera = frame.camera;
  if (previous) {
    pose = draw.previous_pose;
    camera = frame.previous_camera;
  }
  if (morphed) morph(previous, pose, v);
  if (vat_kind != vat_none) play_vat(previous, pose, v);
  if (previous ? previous_skinned : skinned) skin(previous, v);
  v.position = transform_point(mat4x3(pose.model), v.position);
  v.normal = precise_normalize(transform_normal(mat4x3(pose.normal), v.normal));
  if (ground_mode != ground_none) raise_vertex(previous, pose, v);
  if (hull) push_out_hull(pose, camera, v);
  return v;
}

#endif
