#include "core/mesh.hpp"

#include <map>

namespace assay {

Mesh pick_vertices(const Mesh& mesh, std::span<const std::uint32_t> indices) {
  const auto pick = [&]<class Entry>(const std::vector<Entry>& stream) {
    std::vector<Entry> picked(stream.empty() ? 0 : indices.size());
    for (std::size_t i = 0; i < picked.size(); ++i) picked[i] = stream[indices[i]];
    return picked;
  };
  Mesh own{pick(mesh.positions), pick(mesh.normals), pick(mesh.uvs), pick(mesh.colors), {}, {}, {},
           pick(mesh.more_uvs)};
  for (const Influences& set : mesh.influences) {
    own.influences.push_back({pick(set.joints), pick(set.weights)});
  }
  for (const MorphTarget& target : mesh.morph_targets) {
    own.morph_targets.push_back({pick(target.positions), pick(target.normals)});
  }
  return own;
}

std::vector<std::uint32_t> corners_in(const Mesh& mesh) {
  std::vector<std::uint32_t> corners;
  for (const Triangle& triangle : mesh.triangles) {
    corners.insert(corners.end(), triangle.begin(), triangle.end());
  }
  return corners;
}

void flip_winding(Mesh& mesh) {
  for (Triangle& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
}

void append_surface(const Mesh& mesh, Mesh& whole) {
  const auto base = static_cast<std::uint32_t>(whole.positions.size());
  whole.positions.insert(whole.positions.end(), mesh.positions.begin(), mesh.positions.end());
  whole.normals.insert(whole.normals.end(), mesh.normals.begin(), mesh.normals.end());
  for (const Triangle& t : mesh.triangles) {
    whole.triangles.push_back({base + t[0], base + t[1], base + t[2]});
  }
}

std::vector<std::uint32_t> weld(std::span<const Vec4f> points) {
  std::map<std::array<float, 3>, std::uint32_t> seen;
  std::vector<std::uint32_t> first;
  for (const Vec4f& p : points) {
    first.push_back(seen.try_emplace({p.x, p.y, p.z}, first.size()).first->second);
  }
  return first;
}

Mesh joined(std::span<const Mesh> parts) {
  Mesh whole;
  for (const Mesh& part : parts) append_surface(part, whole);
  return whole;
}

}  // namespace assay
