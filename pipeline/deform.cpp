// Takes each draw's vertices to the world, once for all the passes that draw them.

#include "pipeline/follow_ground.hpp"
#include "pipeline/loops.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

Vertex morph(const Mesh& mesh, std::span<const float> weights, std::size_t first) {
  Vertex vertex{load_vectors(mesh.positions, first).xyz(), load_vectors(mesh.normals, first).xyz()};
  for (std::size_t index = 0; index < weights.size(); ++index) {
    if (weights[index] == 0) continue;
    const auto add = [&](Vec3<Lanes>& value, std::span<const Vec4f> offsets) {
      if (!offsets.empty()) value = value + load_vectors(offsets, first).xyz() * weights[index];
    };
    add(vertex.position, mesh.morph_targets[index].positions);
    add(vertex.normal, mesh.morph_targets[index].normals);
  }
  return vertex;
}

/// Linear blend skinning. Normals go through the same matrices as positions.
Vertex skin(const Vertex& rest, const Mesh& mesh, std::span<const Mat4f> joints,
            std::size_t first) {
  Vertex sum{grey(Lanes(0.0F)), grey(Lanes(0.0F))};
  const std::size_t last = mesh.positions.size() - 1;
  for (const Influences& influences : mesh.influences) {
    const Vec4<Lanes> weights = load_vectors(influences.weights, first);
    const auto add = [&](const Lanes& weight, Int Vec4<Int>::*joint) {
      const Mask moves = weight > 0.0F;
      if (!any(moves)) return;
      const auto row = [&](int index) {
        return as_floats(load_records([&](std::size_t lane) {
          return &joints[influences.joints[std::min(first + lane, last)].*joint][index];
        }));
      };
      const Vec4<Lanes> x = row(0);
      const Vec4<Lanes> y = row(1);
      const Vec4<Lanes> z = row(2);
      const auto turn = [&](const Vec3<Lanes>& v) {
        return Vec3<Lanes>{dot(x.xyz(), v), dot(y.xyz(), v), dot(z.xyz(), v)};
      };
      const Vec3<Lanes> moved = turn(rest.position) + Vec3<Lanes>{x.w, y.w, z.w};
      sum = {select(moves, sum.position + moved * weight, sum.position),
             select(moves, sum.normal + turn(rest.normal) * weight, sum.normal)};
    };
    add(weights.x, &Vec4<Int>::x);
    add(weights.y, &Vec4<Int>::y);
    add(weights.z, &Vec4<Int>::z);
    add(weights.w, &Vec4<Int>::w);
  }
  return sum;
}

Vec3<Lanes> extrude(const Vertex& vertex, const Character& material, const Mesh& mesh, float width,
                    const Camera& camera, const Profile& profile, std::size_t first) {
  const Outline& outline = material.outline;
  Lanes reach = width;
  if (outline.unit == WidthUnit::screen) {
    const Lanes depth = transform_point(camera.world_to_still_clip, vertex.position).w;
    reach = reach * clamp(depth, 0, outline.max_distance) * camera.view_height;
  }
  if (material.vertex_color == VertexColor::control && !mesh.colors.empty()) {
    reach = reach * load_vectors(mesh.colors, first).w;
  }
  if (outline.width_texture && !mesh.uvs.empty()) {
    const Vec2<Lanes> uv = outline.width_texture.place(load_vectors(mesh.uvs, first));
    reach = reach * sample_level(*outline.width_texture.texture, uv, 0.0F, profile).g;
  }
  const Vec3<Lanes> position = vertex.position + vertex.normal * reach;
  const Vec3<Lanes> away = camera.orthographic ? -as<Lanes>(camera.back)
                                               : normalize(position - as<Lanes>(camera.position));
  return position + away * outline.depth_offset;
}

/// What snaps to the ground, before the model matrix: a piece's pivot, or else the origin.
Vec3<Lanes> foot_of(const Draw& draw, const Mesh& mesh, const Pose& pose, std::size_t first) {
  const bool pieces =
      draw.vat && !holds_vertices(draw.vat->kind) && draw.vat->kind != VatKind::bones;
  return pieces ? VatPlayer(*draw.vat, mesh, pose, first).place() : grey(Lanes(0.0F));
}

/// Kept out of line, so that the common draw's loop stays small.
[[gnu::noinline]] void play_vat(const Vat& vat, const Mesh& mesh, const Pose& pose,
                                std::size_t first, Vertex& vertex) {
  vertex = VatPlayer(vat, mesh, pose, first).play(vertex);
}

[[gnu::noinline]] void raise_vertex(const Draw& draw, const Mesh& mesh, const Pose& pose,
                                    std::size_t first, Vertex& vertex) {
  const HeightMap& map = *draw.height_map;
  vertex = follow_ground(map, vertex,
                         map.mode == HeightMode::displace
                             ? vertex.position
                             : transform_point(pose.model, foot_of(draw, mesh, pose, first)).xyz());
}

Vertex deform(const Frame& frame, const Profile& profile, const Draw& draw, const Mesh& mesh,
              const Pose& pose, const Camera& camera, std::size_t first) {
  Vertex vertex = morph(mesh, pose.morph_weights, first);
  if (draw.vat) play_vat(*draw.vat, mesh, pose, first, vertex);
  if (!pose.joints.empty()) vertex = skin(vertex, mesh, pose.joints, first);
  vertex = {transform_point(pose.model, vertex.position).xyz(),
            normalize(transform_direction(pose.normal, vertex.normal))};
  if (draw.height_map) raise_vertex(draw, mesh, pose, first, vertex);
  if (draw.hull) {
    const Character& material = *part_of<Character>(frame.materials[draw.material]);
    vertex.position = extrude(vertex, material, mesh, pose.hull_width, camera, profile, first);
  }
  return vertex;
}

}  // namespace

DrawVertices deform_some(const Frame& frame, const Draw& draw, const Profile& profile,
                         std::size_t first, std::size_t count) {
  DrawVertices own;
  own.world.resize(count);
  own.normals.resize(count);
  for (std::size_t i = 0; i < count; i += lane_count) {
    const Vertex vertex =
        deform(frame, profile, draw, *draw.mesh, draw.pose, frame.camera, first + i);
    store_points(own.world, i, vertex.position);
    store_points(own.normals, i, vertex.normal);
  }
  return own;
}

void run_deform(const StageContext& context) {
  const Frame& frame = context.frame;
  std::vector<DrawVertices>& vertices = context.memory.vertices;
  vertices.resize(frame.draws.size());
  std::vector<std::size_t> all;
  for (const Draw& draw : frame.draws) {
    const std::size_t count = draw.mesh->positions.size();
    DrawVertices& own = vertices[all.size()];
    own.world.resize(count);
    own.normals.resize(count);
    // A hull moves with the camera too.
    own.previous_world.resize(draw.previous_pose || draw.hull ? count : 0);
    all.push_back(all.size());
  }
  for_each_vertex(context, all, [&](std::size_t index, std::size_t first) {
    const Draw& draw = frame.draws[index];
    DrawVertices& own = vertices[index];
    const Vertex vertex =
        deform(frame, context.profile, draw, *draw.mesh, draw.pose, frame.camera, first);
    store_points(own.world, first, vertex.position);
    store_points(own.normals, first, vertex.normal);
    if (own.previous_world.empty()) return;
    const Pose& before = draw.previous_pose ? *draw.previous_pose : draw.pose;
    const Mesh& mesh = draw.previous_mesh ? *draw.previous_mesh : *draw.mesh;
    store_points(
        own.previous_world, first,
        deform(frame, context.profile, draw, mesh, before, frame.previous_camera, first).position);
  });
}

}  // namespace ASSAY_ISA
}  // namespace assay
