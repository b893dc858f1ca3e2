#include "check/triangle.hpp"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

double area_of(Vec2d a, Vec2d b) { return a.x * b.y - a.y * b.x; }
Vec2d sizes(Vec2d v) { return {std::abs(v.x), std::abs(v.y)}; }
/// The most that a change of `reach` along each axis can do to a value with this gradient.
double effect(Vec2d gradient, Vec2d reach) {
  return std::abs(gradient.x) * reach.x + std::abs(gradient.y) * reach.y;
}

Vec2d lane_centre(Vec2<int> quad, int lane) {
  return {quad.x + (lane & 1) + 0.5, quad.y + (lane >> 1) + 0.5};
}

Vec2d half_size(const Viewport& viewport) {
  return {viewport.size.width / 2.0, viewport.size.height / 2.0};
}

Vec2d centre_of(const Viewport& viewport) {
  return half_size(viewport) + as<double>(Vec2<int>{viewport.x, viewport.y});
}

/// The middle of all the places that it may snap to, and how far they are from that.
std::array<Vec2d, 2> legal_snaps(Vec2d place, Vec2d drift, const Profile& profile) {
  if (!profile.leeway.measured) {
    const double reach = profile.leeway.steady ? 0 : snap_reach(profile);
    return {place, drift + Vec2d{reach, reach}};
  }
  const double steps = 1 << profile.subpixel_bits;
  const auto snap = [&](Vec2d v) {
    return Vec2d{std::floor(v.x * steps + 0.5), std::floor(v.y * steps + 0.5)} * (1 / steps);
  };
  const Vec2d low = snap(place - drift);
  const Vec2d high = snap(place + drift);
  return {(low + high) * 0.5, (high - low) * 0.5};
}

/// Rounds outwards.
Range to_range(const std::array<std::array<double, 3>, 4>& lanes) {
  const auto part = [&](int i, double side) {
    const auto one = [&](int lane) {
      const double x = std::clamp(lanes[lane][i], -1e19, 1e19);
      const auto near = static_cast<float>(x);
      return (x - static_cast<double>(near)) * side > 0
                 ? static_cast<float>(x + side * std::abs(x) * float_step)
                 : near;
    };
    return FourFloats{one(0), one(1), one(2), one(3)};
  };
  return {part(0, -1), part(1, 1), part(2, 1)};
}

constexpr std::array<double, 3> anything{-1e19, 1e19, 1e19};

}  // namespace

double snap_reach(const Profile& profile) {
  const Leeway& leeway = profile.leeway;
  return leeway.measured ? 0.5 / (1 << profile.subpixel_bits)
                         : static_cast<double>(leeway.rounding) / (1 << leeway.subpixel_bits);
}

bool may_be_clipped(const LooseVertex& vertex, const Profile& profile) {
  const auto& [p, error] = vertex;
  const float w = p.w - error.w;
  // A guard band is never wider than the profile's, and 16 half-viewports fit any.
  const float band = profile.leeway.measured ? min(profile.guard_band, 16.0F) : 1;
  return !(w > 0 && p.z >= error.z && p.z + error.z <= w && abs(p.x) + error.x <= w * band &&
           abs(p.y) + error.y <= w * band);
}

std::array<Vec2d, 2> place_vertex(const LooseVertex& vertex, const Viewport& viewport) {
  const Vec4<double> p = as<double>(vertex.clip);
  const Vec4<double> error = as<double>(vertex.error);
  const Vec2d reach = half_size(viewport) * (1 / p.w);
  const Vec2d centre = centre_of(viewport);
  const Vec2d offset{p.x * reach.x, p.y * reach.y};
  // The reciprocal, two products and a sum round.
  const Vec2d drift = Vec2d{error.x * reach.x, error.y * reach.y} +
                      sizes(offset) * (error.w / p.w + 2.5 * float_step) + centre * float_step;
  return {centre + offset, drift};
}

Vec2d LooseShape::slope(int edge) const {
  const Vec3d& a = corners[(edge + 1) % 3];
  const Vec3d& b = corners[(edge + 2) % 3];
  return {b.z * a.y - a.z * b.y, a.z * b.x - b.z * a.x};
}

std::array<Vec2d, 3> LooseShape::seen_from(Vec2d pixel) const {
  const auto seen = [&](const Vec3d& c) { return Vec2d{c.x, c.y} - pixel * c.z; };
  return {seen(corners[0]), seen(corners[1]), seen(corners[2])};
}

std::array<std::array<double, 2>, 3> LooseShape::edges_at(Vec2d pixel) const {
  const std::array<Vec2d, 3> seen = seen_from(pixel);
  const auto turned = [](Vec2d v) { return Vec2d{v.y, v.x}; };
  const auto edge = [&](int i, int j, int k) {
    return std::array{area_of(seen[j], seen[k]),
                      effect(sizes(seen[j]) + errors[j], turned(errors[k])) +
                          effect(seen[k], turned(errors[j])) +
                          (snap > 0 ? effect(slope(i), {snap, snap}) : 0)};
  };
  return {edge(0, 1, 2), edge(1, 2, 0), edge(2, 0, 1)};
}

LooseTriangle::LooseTriangle(const std::array<LooseVertex, 3>& vertices,
                             std::span<const Vec2d> polygon, const Viewport& viewport,
                             const Profile& profile)
    : vertices_(vertices),
      polygon_(polygon),
      profile_(&profile),
      clipped_(std::ranges::any_of(
          vertices, [&](const LooseVertex& v) { return may_be_clipped(v, profile); })) {
  const double noise = profile.leeway.steady ? 0 : 1;
  const bool unsnapped = profile.device == Device::lavapipe;
  const Vec2d reach = half_size(viewport);
  const Vec2d centre = centre_of(viewport);
  for (int i = 0; i < 3; ++i) {
    const Vec4<double> p = as<double>(vertices[i].clip);
    if (clipped_) {
      const Vec4<double> error = as<double>(vertices[i].error);
      // Cutting an edge rounds too.
      const double shared = error.w * noise + std::abs(p.w) * 2 * float_step;
      outline_.corners[i] = {p.x * reach.x + centre.x * p.w, p.y * reach.y + centre.y * p.w, p.w};
      outline_.errors[i] = {(error.x * noise + std::abs(p.x) * 2 * float_step + shared) * reach.x,
                            (error.y * noise + std::abs(p.y) * 2 * float_step + shared) * reach.y};
      continue;
    }
    const auto [place, drift] = place_vertex(vertices[i], viewport);
    const auto [snapped, radius] = legal_snaps(place, drift * noise, profile);
    outline_.corners[i] = {snapped.x, snapped.y, 1};
    outline_.errors[i] = radius;
    const Vec2d own = unsnapped ? place : snapped;
    surface_.corners[i] = {own.x * p.w, own.y * p.w, p.w};
    surface_.errors[i] = (unsnapped ? drift * noise : radius) * p.w;
  }
  if (!clipped_) return;
  const double rounding = 4 * float_step * std::max(centre.x, centre.y);
  outline_.snap = snap_reach(profile) + rounding;
  surface_ = outline_;
  if (unsnapped) surface_.snap = rounding;
}

std::array<LooseCoverage, 2> LooseTriangle::cover(Vec2<int> quad) const {
  std::array<LooseCoverage, 2> both{};
  for (int lane = 0; lane < 4; ++lane) {
    const auto edges = outline_.edges_at(lane_centre(quad, lane));
    double area = 0;
    double doubt = 0;
    for (int i = 0; i < 3; ++i) {
      area += edges[i][0] * outline_.corners[i].z;
      doubt += edges[i][1] * std::abs(outline_.corners[i].z);
    }
    for (int way = 0; way < 2; ++way) {
      const double sign = way == 0 ? 1 : -1;
      bool may = area * sign >= -doubt;
      for (int i = 0; i < 3; ++i) {
        const auto [value, margin] = edges[i];
        may = may && value * sign >= -margin;
        both[way].inside[i] |= static_cast<unsigned>(value * sign > margin && area * sign > doubt)
                               << lane;
      }
      both[way].may |= static_cast<unsigned>(may) << lane;
    }
  }
  return both;
}

bool LooseTriangle::may_reach(Vec2<int> corner, int side) const {
  const double reach = side / 2.0;
  const auto edges = outline_.edges_at(as<double>(corner) + Vec2d{reach, reach});
  std::array<bool, 2> may{true, true};
  for (int i = 0; i < 3; ++i) {
    const Vec2d& a = outline_.errors[(i + 1) % 3];
    const Vec2d& b = outline_.errors[(i + 2) % 3];
    // The margin itself grows across the square.
    const double growth = (a.x + a.y) * std::abs(outline_.corners[(i + 2) % 3].z) +
                          (b.x + b.y) * std::abs(outline_.corners[(i + 1) % 3].z);
    const double margin = edges[i][1] + effect(outline_.slope(i), {reach, reach}) + growth * reach;
    may = {may[0] && edges[i][0] >= -margin, may[1] && edges[i][0] <= margin};
  }
  return may[0] || may[1];
}

LooseQuad::LooseQuad(const LooseTriangle& triangle, Vec2<int> quad, unsigned covered)
    : triangle_(triangle), covered_(covered) {
  const LooseShape& shape = triangle.surface_;
  determinant_ = dot(shape.corners[0], cross(shape.corners[1] - shape.corners[0],
                                             shape.corners[2] - shape.corners[0]));
  for (int i = 0; i < 3; ++i) {
    edge_slopes_[i] = shape.slope(i);
    depth_slope_ =
        depth_slope_ +
        edge_slopes_[i] * (static_cast<double>(triangle.vertices_[i].clip.z) / determinant_);
  }
  for (int lane = 0; lane < 4; ++lane) lanes_[lane] = measure(lane_centre(quad, lane));
}

double LooseQuad::piece_strain(Vec2d pixel) const {
  // A device may divide the polygon in any way.
  const std::span<const Vec2d> polygon = triangle_.polygon_;
  const double snap = triangle_.surface_.snap;
  const double near = triangle_.outline_.snap + 1.5;
  double strain = 0;
  for (std::size_t a = 0; a < polygon.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      for (std::size_t c = 0; c < b; ++c) {
        const std::array seen{polygon[a] - pixel, polygon[b] - pixel, polygon[c] - pixel};
        const double area = area_of(seen[1] - seen[0], seen[2] - seen[0]);
        double around = 0;
        bool reaches = true;
        for (int i = 0; i < 3; ++i) {
          const double side = effect(seen[i] - seen[(i + 1) % 3], {1, 1});
          reaches = reaches &&
                    area_of(seen[i], seen[(i + 1) % 3]) * std::copysign(1.0, area) >= -side * near;
          around += side;
        }
        if (reaches) strain = std::max(strain, snap * around / std::max(std::abs(area), 1e-9));
      }
    }
  }
  return strain;
}

LooseQuad::Lane LooseQuad::measure(Vec2d pixel) const {
  const LooseShape& shape = triangle_.surface_;
  const std::array<Vec2d, 3> seen = shape.seen_from(pixel);
  const std::array edges{area_of(seen[1], seen[2]), area_of(seen[2], seen[0]),
                         area_of(seen[0], seen[1])};
  const double total = edges[0] + edges[1] + edges[2];
  const Vec2d total_slope = edge_slopes_[0] + edge_slopes_[1] + edge_slopes_[2];

  Lane lane{.pixel = pixel,
            .weights{},
            .slopes{},
            .w = determinant_ / total,
            .shift{0, 0},
            .strain{0, 0},
            .levers{},
            .wild = false};
  Vec2d furthest{0, 0};
  for (int i = 0; i < 3; ++i) {
    const Vec2d away = sizes(seen[i]) * (1 / std::max(std::abs(shape.corners[i].z), 1e-3 * lane.w));
    furthest = {std::max(furthest.x, away.x), std::max(furthest.y, away.y)};
  }
  double squeeze = 0;
  for (int i = 0; i < 3; ++i) {
    const double snapped = shape.snap * std::abs(shape.corners[i].z);
    const Vec2d error = shape.errors[i] + Vec2d{snapped, snapped};
    const Vec2d steepness = sizes(edge_slopes_[i] * (1 / determinant_));
    lane.weights[i] = edges[i] / total;
    lane.slopes[i] = (edge_slopes_[i] - total_slope * lane.weights[i]) * (1 / total);
    lane.levers[i] = effect(edge_slopes_[i], furthest) / std::abs(total);
    lane.shift = lane.shift + error * std::abs(edges[i] / determinant_);
    lane.strain = lane.strain + error * std::max(steepness.x, steepness.y);
    squeeze += effect(steepness, error);
  }
  const double pieces = piece_strain(pixel);
  // With perspective, the gradient itself changes on the way.
  const double bend = 2 * effect(total_slope, lane.shift) / std::abs(total);
  squeeze += pieces + bend;
  lane.wild = !(lane.w > 0 && squeeze < 0.75);
  // A plane that starts at the screen's corner rounds as if the pixel were somewhere else.
  lane.shift = lane.shift * (1 / (1 - squeeze)) + pixel * (2 * float_step);
  lane.strain = (lane.strain + Vec2d{pieces + bend, pieces + bend}) * (1 / (1 - squeeze)) +
                pixel * float_step;
  return lane;
}

bool LooseQuad::stays_between_corners(int lane) const {
  const Profile& profile = *triangle_.profile_;
  return (covered_ >> lane & 1U) != 0 && profile.leeway.measured && !profile.software();
}

std::array<double, 3> LooseQuad::bound(int lane, const std::array<double, 3>& values,
                                       const std::array<double, 3>& errors) const {
  const Lane& at = lanes_[lane];
  if (at.wild) {
    const auto [low, high] = std::ranges::minmax(values);
    const double slack =
        0.01 * (high - low) + 1e-3 * std::max(-low, high) + std::ranges::max(errors);
    return low == high || stays_between_corners(lane) ? std::array{low - slack, high + slack, 1e19}
                                                      : anything;
  }
  double value = 0;
  Vec2d gradient{0, 0};
  for (int i = 0; i < 3; ++i) {
    value += at.weights[i] * values[i];
    gradient = gradient + at.slopes[i] * values[i];
  }
  const Profile& profile = *triangle_.profile_;
  // SwiftShader makes its planes from the values themselves, and the others from their differences.
  const bool raw = profile.device == Device::swiftshader || !profile.leeway.measured;
  double reach = effect(gradient, at.shift);
  double spread = effect(gradient, at.strain) + 3 * float_step * std::abs(value);
  for (int i = 0; i < 3; ++i) {
    const double size = std::abs(values[i]) + std::abs(value);
    const double depth_change = std::abs(triangle_.surface_.corners[i].z - at.w) / at.w;
    const double change = raw ? size : std::abs(values[i] - value) + size * depth_change;
    const double own = errors[i] + 2 * float_step * size;
    reach += std::abs(at.weights[i]) * own + 2 * float_step * change * at.levers[i];
    spread += std::max(std::abs(at.slopes[i].x), std::abs(at.slopes[i].y)) * own;
  }
  return {value - reach, value + reach, spread + float_step * std::abs(value)};
}

Vec4<Range> LooseQuad::interpolate(const std::array<Vec4f, 3>& values,
                                   const std::array<Vec4f, 3>& errors) const {
  const auto component = [&](float Vec4f::*part) {
    const auto of = [&](const std::array<Vec4f, 3>& v) {
      return std::array{static_cast<double>(v[0].*part), static_cast<double>(v[1].*part),
                        static_cast<double>(v[2].*part)};
    };
    const auto lane = [&](int i) { return bound(i, of(values), of(errors)); };
    return to_range({lane(0), lane(1), lane(2), lane(3)});
  };
  return {component(&Vec4f::x), component(&Vec4f::y), component(&Vec4f::z), component(&Vec4f::w)};
}

Range LooseQuad::depth() const {
  const double noise = triangle_.profile_->leeway.steady ? 0 : 1;
  const auto lane = [&](int index) {
    const Lane& at = lanes_[index];
    double depth = 0;
    std::array<double, 3> own{};
    for (int i = 0; i < 3; ++i) {
      const Vec4<double> p = as<double>(triangle_.vertices_[i].clip);
      depth += at.weights[i] * p.z / at.w;
      own[i] = p.z / p.w;
    }
    if (at.wild) {
      const auto [low, high] = std::ranges::minmax(own);
      const double slack = 0.01 * (high - low) + 1e-4;
      const bool between = stays_between_corners(index) && !triangle_.clipped_;
      return between ? std::array{low - slack, high + slack, 1e19} : anything;
    }
    double reach = effect(depth_slope_, at.shift) + 3 * float_step * std::abs(depth);
    for (int i = 0; i < 3; ++i) {
      const Vec4<double> p = as<double>(triangle_.vertices_[i].clip);
      const Vec4<double> error = as<double>(triangle_.vertices_[i].error);
      const double moved =
          (error.z + std::abs(depth) * error.w) * noise + 2 * float_step * std::abs(p.z);
      reach += (std::abs(at.weights[i]) * moved +
                2 * float_step * std::abs(p.z - depth * p.w) * at.levers[i]) /
               at.w;
    }
    return std::array{depth - reach, depth + reach, 1e19};
  };
  return to_range({lane(0), lane(1), lane(2), lane(3)});
}

Range LooseQuad::depth_slope() const {
  const auto lane = [&](int index) {
    const Lane& at = lanes_[index];
    if (at.wild) return std::array{0.0, 1e19, 1e19};
    double reach = effect(depth_slope_, at.strain);
    for (int i = 0; i < 3; ++i) {
      const auto& [clip, error] = triangle_.vertices_[i];
      reach += effect(edge_slopes_[i], {1, 1}) / std::abs(determinant_) *
               static_cast<double>(error.z + error.w + 0x1p-22F * abs(clip.z));
    }
    const Vec2d slope = sizes(depth_slope_);
    // An API allows the gradient's length in place of its greater part.
    const double most = triangle_.profile_->leeway.measured
                            ? std::max(slope.x, slope.y)
                            : std::sqrt(slope.x * slope.x + slope.y * slope.y);
    return std::array{std::max(std::max(slope.x, slope.y) - reach, 0.0), most + 1.5 * reach, 1e19};
  };
  return to_range({lane(0), lane(1), lane(2), lane(3)});
}

}  // namespace assay
