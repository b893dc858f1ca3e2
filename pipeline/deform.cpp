// Morphs, skins and places each draw's vertices, once for all the passes that draw them.

#include "pipeline/loops.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

struct Vertex {
  Vec3<Lanes> position;
  Vec3<Lanes> normal;
};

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
Vertex skin(const Vertex& rest, const Mesh& mesh, std::span<const Mat4f> joints, std::size_t first) {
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

Vertex deform(const Mesh& mesh, const Pose& pose, std::size_t first) {
  Vertex vertex = morph(mesh, pose.morph_weights, first);
  if (!pose.joints.empty()) vertex = skin(vertex, mesh, pose.joints, first);
  return {transform_point(pose.model, vertex.position).xyz(),
          normalize(transform_direction(pose.normal, vertex.normal))};
}

}  // namespace

void run_deform(const StageContext& context) {
  const std::vector<Draw>& draws = context.frame.draws;
  std::vector<DrawVertices>& vertices = context.memory.vertices;
  vertices.resize(draws.size());
  std::vector<std::size_t> counts;
  for (std::size_t draw = 0; draw < draws.size(); ++draw) {
    counts.push_back(draws[draw].mesh->positions.size());
    vertices[draw].world.resize(counts.back());
    vertices[draw].normals.resize(counts.back());
  }
  for_each_vertex(context.workers, counts, [&](std::size_t draw, std::size_t first) {
    const Vertex vertex = deform(*draws[draw].mesh, draws[draw].pose, first);
    store_points(vertices[draw].world, first, vertex.position);
    store_points(vertices[draw].normals, first, vertex.normal);
  });
}

}  // namespace ASSAY_ISA
}  // namespace assay
