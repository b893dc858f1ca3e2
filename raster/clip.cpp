#include "raster/clip.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace assay {
namespace {

/// The software drivers cut in floats, and the others are modelled in doubles.
template <class Real>
struct Corner {
  /// x, y, z, w, and the weights of the second and third vertex.
  std::array<Real, 6> parts;
  /// Among the points of `Cuts`.
  std::uint8_t point;

  [[nodiscard]] Real distance(const Vec4<Real>& plane) const {
    return plane.x * parts[0] + plane.y * parts[1] + plane.z * parts[2] + plane.w * parts[3];
  }
};

template <class Real>
class Polygon {
 public:
  explicit Polygon(Device device) : device_(device) {}

  [[nodiscard]] std::span<const Corner<Real>> corners() const { return {corners_.data(), size_}; }
  [[nodiscard]] const Cuts& cuts() const { return cuts_; }

  /// Only a degenerate polygon, which rounding has bent, can have more corners than fit.
  void add(const Corner<Real>& corner) {
    if (size_ < corners_.size()) corners_[size_++] = corner;
  }

  void cut(const Vec4<Real>& plane) {
    const auto before = corners_;
    const std::size_t count = std::exchange(size_, 0);
    for (std::size_t i = 0; i < count; ++i) {
      const Corner<Real>& from = before[i];
      const Corner<Real>& to = before[(i + 1) % count];
      const bool from_inside = from.distance(plane) >= 0;
      if (from_inside) add(from);
      if (from_inside != (to.distance(plane) >= 0)) add(crossing(plane, from, to));
    }
  }

 private:
  /// Two triangles cut their shared edge at one point, as the result does not depend on its way.
  Corner<Real> crossing(const Vec4<Real>& plane, Corner<Real> a, Corner<Real> b) {
    const bool swapped = device_ == Device::lavapipe
                             ? std::abs(b.distance(plane)) < std::abs(a.distance(plane))
                             : a.distance(plane) < 0;
    if (swapped) std::swap(a, b);
    const Real near = a.distance(plane);
    const Real far = b.distance(plane);
    const Real share = near / (near - far);
    Corner<Real> corner{{}, static_cast<std::uint8_t>(2 + std::min<int>(cuts_.step_count + 1, 12))};
    std::ranges::transform(a.parts, b.parts, corner.parts.begin(), [&](Real from, Real to) {
      if (device_ == Device::swiftshader) return (far * from - near * to) * (1 / (far - near));
      return from + (to - from) * share;
    });
    if (cuts_.step_count < cuts_.steps.size()) {
      cuts_.steps[cuts_.step_count++] = {a.point, b.point, static_cast<float>(share)};
    }
    return corner;
  }

  Device device_;
  std::array<Corner<Real>, max_pieces + 2> corners_{};
  std::size_t size_ = 0;
  Cuts cuts_{};
};

/// In the order that the device cuts by them.
template <class Real>
std::array<Vec4<Real>, 6> clip_planes(const ScreenMapping& mapping) {
  const auto band = static_cast<Real>(mapping.guard_band());
  const Vec4<Real> near{0, 0, 1, 0};
  const Vec4<Real> far{0, 0, -1, 1};
  const Vec4<Real> left{1, 0, 0, band};
  const Vec4<Real> right{-1, 0, 0, band};
  const Vec4<Real> top{0, 1, 0, band};
  const Vec4<Real> bottom{0, -1, 0, band};
  if (mapping.device() == Device::lavapipe) return {right, left, bottom, top, near, far};
  if (mapping.device() == Device::swiftshader) return {near, far, left, right, bottom, top};
  return {near, far, left, right, top, bottom};
}

template <class Real>
void clip_in(const RasterDraw& draw, std::uint32_t triangle, const ScreenMapping& mapping,
             std::vector<Piece>& pieces) {
  Polygon<Real> polygon(mapping.device());
  for (std::uint8_t point = 0; point < 3; ++point) {
    const Vec4<Real> p = as<Real>(draw.positions[draw.triangles[triangle][point]]);
    const Corner<Real> corner{{p.x, p.y, p.z, p.w, Real(point == 1), Real(point == 2)}, point};
    if (!std::ranges::all_of(corner.parts, [](Real x) { return std::isfinite(x); })) return;
    polygon.add(corner);
  }
  const Polygon<Real> whole = polygon;
  for (const Vec4<Real>& plane : clip_planes<Real>(mapping)) {
    const auto past = [&](const Corner<Real>& corner) { return corner.distance(plane) < 0; };
    // The drivers leave out a plane that no vertex is past, whatever rounding does later.
    if (std::is_same_v<Real, double> || std::ranges::any_of(whole.corners(), past)) {
      polygon.cut(plane);
    }
  }

  const std::span<const Corner<Real>> corners = polygon.corners();
  std::array<Vec4f, max_pieces + 2> windows{};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto at = [&](int part) { return static_cast<float>(corners[i].parts[part]); };
    // A triangle through the eye is seen edge on.
    if (!(at(3) >= std::numeric_limits<float>::min())) return;
    windows[i] = mapping.window(Vec4f{at(0), at(1), at(2), at(3)}, corners[i].point > 2);
  }
  for (std::size_t last = 2; last < corners.size(); ++last) {
    Piece& piece = pieces.emplace_back();
    piece.triangle = triangle;
    if (mapping.device() == Device::lavapipe) piece.cuts = polygon.cuts();
    for (std::size_t i = 0; i < 3; ++i) {
      const std::size_t own = i == 0 ? 0 : last + i - 2;
      piece.corners[i] = std::bit_cast<ScreenVertex>(mapping.snap(windows[own]));
      piece.weights[i] = as<float>(Vec2<Real>{corners[own].parts[4], corners[own].parts[5]});
      piece.windows[i] = windows[own];
      if (piece.cuts) piece.cuts->corners[i] = corners[own].point;
    }
  }
}

}  // namespace

std::array<Vec4f, 3> Cuts::apply(const std::array<Vec4f, 3>& vertices) const {
  std::array<Rgba<float>, 3 + std::tuple_size_v<decltype(steps)>> points;
  std::ranges::transform(vertices, points.begin(), std::bit_cast<Rgba<float>, Vec4f>);
  for (std::size_t i = 0; i < step_count; ++i) {
    points[3 + i] = lerp(points[steps[i].from], points[steps[i].to], steps[i].share);
  }
  const auto at = [&](int i) { return std::bit_cast<Vec4f>(points[corners[i]]); };
  return {at(0), at(1), at(2)};
}

void clip_triangle(const RasterDraw& draw, std::uint32_t triangle, const ScreenMapping& mapping,
                   std::vector<Piece>& pieces) {
  if (mapping.device() == Device::lavapipe || mapping.device() == Device::swiftshader) {
    return clip_in<float>(draw, triangle, mapping, pieces);
  }
  clip_in<double>(draw, triangle, mapping, pieces);
}

}  // namespace assay
