// The triangle test is that of Möller and Trumbore, 1997.
#include "bake/ray_mesh.hpp"

#include <algorithm>

namespace assay {
namespace {

constexpr double no_hit = 1e300;
constexpr std::array box_axes{&Vec3d::x, &Vec3d::y, &Vec3d::z};

bool enters(const Ray& ray, const Box& box, double before) {
  double from = 0;
  double to = before;
  const double slack = 1e-9 * length(box.size());
  for (const auto axis : box_axes) {
    const double low = box.low.*axis - slack - ray.origin.*axis;
    const double high = box.high.*axis + slack - ray.origin.*axis;
    const double step = ray.direction.*axis;
    if (step == 0) {
      if (low > 0 || high < 0) return false;
      continue;
    }
    from = std::max(from, (step > 0 ? low : high) / step);
    to = std::min(to, (step > 0 ? high : low) / step);
  }
  return from <= to;
}

}  // namespace

RayMesh::RayMesh(Mesh mesh) : mesh_(std::move(mesh)) { split(0, mesh_.triangles.size()); }

void RayMesh::split(std::size_t first, std::size_t last) {
  const std::span own = std::span(mesh_.triangles).subspan(first, last - first);
  Box box;
  for (const Triangle& triangle : own) {
    for (int i = 0; i < 3; ++i) box.add(corner(triangle, i));
  }
  const std::size_t index = nodes_.size();
  nodes_.push_back({box, first, last});
  if (own.size() <= 4) return;
  const auto longest =
      *std::ranges::max_element(box_axes, {}, [&](auto axis) { return box.size().*axis; });
  std::ranges::stable_sort(own, {}, [&](const Triangle& triangle) {
    return (corner(triangle, 0) + corner(triangle, 1) + corner(triangle, 2)).*longest;
  });
  const std::size_t middle = first + own.size() / 2;
  split(first, middle);
  nodes_[index].second_child = nodes_.size();
  split(middle, last);
}

std::optional<RayHit> RayMesh::hit(const Ray& ray, double least) const {
  RayHit nearest{no_hit, {}, {}};
  search(0, ray, least, nearest);
  return nearest.distance < no_hit ? std::optional(nearest) : std::nullopt;
}

void RayMesh::search(std::size_t index, const Ray& ray, double least, RayHit& nearest) const {
  const Node& node = nodes_[index];
  if (!enters(ray, node.box, nearest.distance)) return;
  if (node.second_child != 0) {
    search(index + 1, ray, least, nearest);
    search(node.second_child, ray, least, nearest);
    return;
  }
  for (std::size_t i = node.first; i < node.last; ++i) {
    try_triangle(mesh_.triangles[i], ray, least, nearest);
  }
}

void RayMesh::try_triangle(const Triangle& triangle, const Ray& ray, double least,
                           RayHit& nearest) const {
  const Vec3d first = corner(triangle, 1) - corner(triangle, 0);
  const Vec3d second = corner(triangle, 2) - corner(triangle, 0);
  const Vec3d across = cross(ray.direction, second);
  const double volume = dot(first, across);
  if (volume == 0) return;
  const Vec3d offset = ray.origin - corner(triangle, 0);
  const Vec3d along = cross(offset, first);
  const double u = dot(offset, across) / volume;
  const double v = dot(ray.direction, along) / volume;
  const double distance = dot(second, along) / volume;
  // Neighbours overlap by this much, so that no ray slips between them.
  constexpr double overlap = 1e-9;
  if (u < -overlap || v < -overlap || u + v > 1 + overlap || distance <= least ||
      distance >= nearest.distance) {
    return;
  }
  const auto normal = [&](int i) { return as<double>(mesh_.normals[triangle[i]].xyz()); };
  nearest = {distance, normalize(cross(first, second)),
             normalize(normal(0) * (1 - u - v) + normal(1) * u + normal(2) * v)};
}

}  // namespace assay
