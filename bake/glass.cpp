#include "bake/glass.hpp"

#include <map>

#include "core/error.hpp"

namespace assay {
namespace {

/// `facing` is the normal on the ray's side, and `ratio` the index it leaves over the one it
/// enters.
std::optional<Vec3d> refracted(const Vec3d& ray, const Vec3d& facing, double ratio) {
  const double cosine = -dot(ray, facing);
  const double squared = 1 - ratio * ratio * (1 - cosine * cosine);
  if (squared < 0) return std::nullopt;
  return normalize(ray * ratio + facing * (ratio * cosine - std::sqrt(squared)));
}

Vec3d glass_texel(const Ray& exit, const MapSquare& square, const GlassKeys& keys) {
  if (!keys.background_distance) return exit.direction * 0.5 + grey(0.5);
  // A ray that never gets there is taken to the background's side.
  const Vec3d from = (exit.origin - square.middle) * (1 / square.side);
  const double way =
      std::max(from.z + *keys.background_distance, 0.0) / std::max(-exit.direction.z, 1e-6);
  const Vec3d at = (from + exit.direction * way) * (1 / keys.background_side);
  return {std::clamp(0.5 + at.x, 0.0, 1.0), std::clamp(0.5 - at.y, 0.0, 1.0), 0};
}

/// To a millionth of its size, as the two sides of a seam may differ in their last bits.
std::vector<Vec4f> snapped(const Mesh& mesh) {
  const float step = max(static_cast<float>(MapSquare(mesh).side) * 0x1p-20F, 0x1p-100F);
  std::vector<Vec4f> points = mesh.positions;
  for (Vec4f& point : points) {
    point = with_w(each(point.xyz(), [&](float x) { return round_even(x / step); }), 0);
  }
  return points;
}

/// So that a filter at the silhouette reads glass on both sides.
Image spread_outwards(const Image& image) {
  Image spread = image;
  const auto [width, height] = image.size();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      for (int i = 0; i < 9 && image.load(x, y).a == 0; ++i) {
        const Rgba<float> other = image.load(std::clamp(x + i % 3 - 1, 0, width - 1),
                                             std::clamp(y + i / 3 - 1, 0, height - 1));
        if (other.a > 0) spread.store(x, y, with_alpha(other.rgb(), 0.0F));
      }
    }
  }
  return spread;
}

}  // namespace

void require_closed(const Mesh& mesh) {
  const std::vector<std::uint32_t> same = weld(snapped(mesh));
  const auto point = [&](std::uint32_t vertex) { return as<double>(mesh.positions[vertex].xyz()); };
  // Uses of each edge, and how many more of them run from its first end than from its second.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::array<int, 2>> edges;
  double volume = 0;
  for (const Triangle& triangle : mesh.triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t from = same[triangle[i]];
      const std::uint32_t to = same[triangle[(i + 1) % 3]];
      if (from == to) continue;
      auto& [uses, balance] = edges[std::minmax(from, to)];
      ++uses;
      balance += from < to ? 1 : -1;
    }
    volume += dot(point(triangle[0]) - point(0),
                  cross(point(triangle[1]) - point(0), point(triangle[2]) - point(0)));
  }
  for (const bool open : {true, false}) {
    const auto is_wrong = [&](const auto& edge) {
      return open ? edge.second[0] % 2 == 1 : edge.second[1] != 0;
    };
    const auto wrong = std::ranges::find_if(edges, is_wrong);
    if (wrong == edges.end()) continue;
    const Vec3d at = (point(wrong->first.first) + point(wrong->first.second)) * 0.5;
    fail("{} at {} of its edges, as at ({:.4g}, {:.4g}, {:.4g}). Glass must be a closed solid",
         open ? "the mesh is open" : "neighbouring triangles face opposite ways",
         std::ranges::count_if(edges, is_wrong), at.x, at.y, at.z);
  }
  if (!(volume > 0)) fail("the mesh {}", volume < 0 ? "is inside out" : "encloses nothing");
}

GlassPath trace_glass(const RayMesh& solid, Ray ray, const GlassKeys& keys) {
  const double least = 1e-7 * length(solid.bounds().size());
  GlassPath path{ray};
  // Solids may overlap, and only the surface of their union bends a ray.
  int depth = 0;
  while (const std::optional<RayHit> hit = solid.hit(ray, least)) {
    path.trapped = path.surfaces == keys.bounces;
    if (path.trapped) break;
    ++path.surfaces;
    ray.origin = ray.origin + ray.direction * hit->distance;
    const bool entering = dot(ray.direction, hit->face_normal) < 0;
    const int after = std::max(depth + (entering ? 1 : -1), 0);
    if ((depth == 0) == (after == 0)) {
      depth = after;
      continue;
    }
    const double side = entering ? 1 : -1;
    const Vec3d face = hit->face_normal * side;
    // Near a silhouette the smooth normal may send the ray to the wrong side of the triangle.
    for (const Vec3d& facing : {hit->normal * side, face}) {
      const std::optional<Vec3d> through =
          refracted(ray.direction, facing, entering ? 1 / keys.index : keys.index);
      const Vec3d next = through.value_or(reflect(ray.direction, facing));
      if (facing != face &&
          (dot(ray.direction, facing) >= 0 || (dot(next, face) < 0) != through.has_value())) {
        continue;
      }
      ray.direction = next;
      depth = through ? after : depth;
      path.reflections += through ? 0 : 1;
      break;
    }
  }
  path.exit = ray;
  return path;
}

GlassMap bake_glass_map(const Mesh& mesh, Size size, const GlassKeys& keys,
                        const Workers& workers) {
  require_closed(mesh);
  const MapSquare square(mesh);
  const RayMesh solid(mesh);
  const double front = solid.bounds().high.z + square.side;
  GlassMap map{Image(Format::rgba32f, size)};
  std::vector<std::array<std::size_t, 3>> counts(size.height);
  workers.for_each("glass", counts.size(), [&](std::size_t row) {
    const auto y = static_cast<int>(row);
    for (int x = 0; x < size.width; ++x) {
      const Vec3d start{square.middle.x + ((x + 0.5) / size.width - 0.5) * square.side,
                        square.middle.y - ((y + 0.5) / size.height - 0.5) * square.side, front};
      const GlassPath path = trace_glass(solid, {start, {0, 0, -1}}, keys);
      map.image.store(x, y,
                      with_alpha(as<float>(glass_texel(path.exit, square, keys)),
                                 path.surfaces > 0 ? 1.0F : 0.0F));
      counts[row][0] += path.surfaces > 0 ? 1 : 0;
      counts[row][1] += path.reflections > 0 ? 1 : 0;
      counts[row][2] += path.trapped ? 1 : 0;
    }
  });
  for (const auto& [covered, reflected, trapped] : counts) {
    map.covered += covered;
    map.reflected += reflected;
    map.trapped += trapped;
  }
  map.image = spread_outwards(map.image);
  return map;
}

}  // namespace assay
