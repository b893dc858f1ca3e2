#include "animation/attachment.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <nanoflann.hpp>
#include <optional>

#include "core/error.hpp"

namespace assay {
namespace {

using Corners = std::array<Vec3d, 3>;

Corners corners_of(std::span<const Vec4f> positions, const Triangle& t) {
  return {as<double>(positions[t[0]].xyz()), as<double>(positions[t[1]].xyz()),
          as<double>(positions[t[2]].xyz())};
}

Vec3d point_on(const Corners& c, const Vec3d& weights) {
  return c[0] * weights.x + c[1] * weights.y + c[2] * weights.z;
}

Vec3d area_normal(const Corners& c) { return cross(c[1] - c[0], c[2] - c[0]); }

/// The weights of the triangle's point that is nearest to `p`.
Vec3d nearest_weights(const Corners& c, const Vec3d& p) {
  const Vec3d n = area_normal(c);
  const auto facing = [&](int a, int b) { return dot(cross(c[a] - p, c[b] - p), n) / dot(n, n); };
  const Vec3d inside{facing(1, 2), facing(2, 0), facing(0, 1)};
  if (inside.x >= 0 && inside.y >= 0 && inside.z >= 0) return inside;
  const auto along = [&](int a, int b) {
    return std::clamp(dot(p - c[a], c[b] - c[a]) / dot(c[b] - c[a], c[b] - c[a]), 0.0, 1.0);
  };
  const auto [u, v, w] = Vec3d{along(0, 1), along(1, 2), along(2, 0)};
  const std::array on_edges{Vec3d{1 - u, u, 0}, Vec3d{0, 1 - v, v}, Vec3d{w, 0, 1 - w}};
  return *std::ranges::min_element(
      on_edges, {}, [&](const Vec3d& weights) { return length(point_on(c, weights) - p); });
}

/// The centres of triangles of about one size, as nanoflann asks for them.
struct Centres {
  std::vector<std::array<double, 3>> points;
  std::vector<std::uint32_t> triangles;
  /// No corner is further from its centre.
  double reach = 0;

  [[nodiscard]] std::size_t kdtree_get_point_count() const { return points.size(); }
  [[nodiscard]] double kdtree_get_pt(std::size_t i, std::size_t axis) const {
    return points[i][axis];
  }
  bool kdtree_get_bbox(auto& /*box*/) const { return false; }
};

using CentreTree =
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, Centres>, Centres, 3>;

/// Takes every triangle whose centre is near enough for it to hold a nearer spot. So the result
/// does not depend on how the tree was split.
struct NearestSearch {
  using DistanceType = double;
  using IndexType = std::uint32_t;

  const Mesh& skin;
  Vec3d point;
  const Centres* centres = nullptr;
  SkinSpot best{};
  double distance = 1e150;

  // NOLINTBEGIN(readability-identifier-naming): nanoflann calls these.
  [[nodiscard]] double worstDist() const {
    return (distance + centres->reach) * (distance + centres->reach) * (1 + 1e-9);
  }

  bool addPoint(double /*squared*/, std::uint32_t index) {
    const std::uint32_t triangle = centres->triangles[index];
    const Corners c = corners_of(skin.positions, skin.triangles[triangle]);
    const Vec3d weights = nearest_weights(c, point);
    const double own = length(point_on(c, weights) - point);
    if (std::pair(own, triangle) < std::pair(distance, best.triangle)) {
      best = {triangle, weights};
      distance = own;
    }
    return true;
  }
  // NOLINTEND(readability-identifier-naming)

  [[nodiscard]] static bool full() { return true; }
  static void sort() {}
};

/// Orthonormal: along the first edge, across it, and the normal. Absent if the triangle has no
/// area.
std::optional<Matrix> spot_frame(const Corners& c, const Vec3d& weights) {
  const Vec3d z = normalize(area_normal(c));
  if (length(z) == 0) return std::nullopt;
  const Vec3d x = normalize(c[1] - c[0]);
  const Vec3d y = cross(z, x);
  const Vec3d at = point_on(c, weights);
  return Matrix{
      {{{x.x, y.x, z.x, at.x}, {x.y, y.y, z.y, at.y}, {x.z, y.z, z.z, at.z}, {0, 0, 0, 1}}}};
}

}  // namespace

std::vector<SkinSpot> nearest_spots(const Mesh& skin, std::span<const Vec3d> points) {
  // A tree for each size, so that one large triangle does not widen every search.
  std::map<int, Centres> by_size;
  for (std::uint32_t i = 0; i < skin.triangles.size(); ++i) {
    const Corners c = corners_of(skin.positions, skin.triangles[i]);
    if (!(length(area_normal(c)) > 0)) continue;
    const Vec3d centre = point_on(c, grey(1.0 / 3));
    const double reach =
        std::max({length(c[0] - centre), length(c[1] - centre), length(c[2] - centre)});
    Centres& own = by_size[std::ilogb(reach) >> 1];
    own.points.push_back({centre.x, centre.y, centre.z});
    own.triangles.push_back(i);
    own.reach = std::max(own.reach, reach);
  }
  if (by_size.empty()) fail("the skin has no triangle with an area");
  std::vector<std::pair<const Centres*, std::unique_ptr<CentreTree>>> trees;
  trees.reserve(by_size.size());
  for (const auto& [size, centres] : by_size) {
    trees.emplace_back(&centres, std::make_unique<CentreTree>(3, centres));
  }

  std::vector<SkinSpot> spots;
  for (const Vec3d& point : points) {
    NearestSearch search{skin, point};
    for (const auto& [centres, tree] : trees) {
      search.centres = centres;
      tree->findNeighbors(search, std::array{point.x, point.y, point.z}.data(), {});
    }
    spots.push_back(search.best);
  }
  return spots;
}

std::vector<std::uint32_t> find_islands(const Mesh& mesh, std::vector<std::uint32_t> link) {
  // Each vertex goes on pointing to an earlier one of its island, or to itself.
  const auto first_of = [&](std::uint32_t v) {
    while (link[v] != v) v = link[v] = link[link[v]];
    return v;
  };
  for (const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t corner : triangle) {
      const std::uint32_t a = first_of(triangle[0]);
      const std::uint32_t b = first_of(corner);
      link[std::max(a, b)] = std::min(a, b);
    }
  }
  std::vector<std::uint32_t> islands(link.size());
  std::uint32_t count = 0;
  for (std::uint32_t v = 0; v < link.size(); ++v) {
    islands[v] = link[v] == v ? count++ : islands[link[v]];
  }
  return islands;
}

Attachment::Attachment(const Mesh& rest, std::span<const Vec3d> anchors) {
  bound_.reserve(anchors.size());
  for (const SkinSpot& spot : nearest_spots(rest, anchors)) {
    const Triangle& corners = rest.triangles[spot.triangle];
    const Matrix frame =
        spot_frame(corners_of(rest.positions, corners), spot.weights).value_or(Matrix{});
    bound_.push_back({corners, spot.weights, inverse(frame)});
  }
}

std::vector<Matrix> Attachment::motions(std::span<const Vec4f> now) const {
  std::vector<Matrix> all;
  all.reserve(bound_.size());
  for (const Bound& bound : bound_) {
    const Corners c = corners_of(now, bound.corners);
    std::optional<Matrix> frame = spot_frame(c, bound.weights);
    if (!frame) {
      // It keeps the turn that it had at rest.
      frame = inverse(bound.to_spot);
      const Vec3d at = point_on(c, bound.weights);
      std::tie(frame->rows[0][3], frame->rows[1][3], frame->rows[2][3]) =
          std::tie(at.x, at.y, at.z);
    }
    all.push_back(*frame * bound.to_spot);
  }
  return all;
}

}  // namespace assay
