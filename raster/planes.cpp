#include "raster/planes.hpp"

#include "raster/depth_stencil.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

std::array<Lanes, 3> turn(const std::array<Lanes, 3>& v, const std::array<Mask, 2>& turned) {
  const auto from = [&](int i) {
    return select(turned[0], v[(i + 1) % 3], select(turned[1], v[(i + 2) % 3], v[i]));
  };
  return {from(0), from(1), from(2)};
}

/// How many places to turn, 0 to 3, so that a corner with this value comes first.
Ints turns_towards(const std::array<Lanes, 3>& v, const Lanes& wanted) {
  return select(v[1] == wanted, Ints(1), Ints(0)) + select(v[2] == wanted, Ints(2), Ints(0));
}

std::array<Mask, 2> as_turned(const Ints& places) {
  return {(places == 1) | (places == 4), (places == 2) | (places == 5)};
}

std::array<Vec4<Lanes>, 3> corners_by_quad(const PerQuad<SourceQuad>& sources) {
  PerQuad<std::array<const Vec4f*, 3>> all;
  for (int quad = 0; quad < quad_count; ++quad) {
    all[quad] = sources[quad].chunk->plane_corners(sources[quad].entry);
  }
  const auto corner = [&](int i) {
    return as_floats(spread(load_quads([&](int quad) { return all[quad][i]; })));
  };
  return {corner(0), corner(1), corner(2)};
}

}  // namespace

PlaneBasis::PlaneBasis(std::array<Vec4<Lanes>, 3> corners, const ScreenMapping& mapping)
    : device_(mapping.device()) {
  const auto& [a, b, c] = corners;
  if (device_ == Device::lavapipe) {
    anchor_ = {0.0F, 0.0F};
    first_ = {a.x - 0.5F, a.y - 0.5F};
    sides_ = {{{b.x - a.x, b.y - a.y}, {c.x - a.x, c.y - a.y}}};
    z_ = {a.z, b.z, c.z};
    inverse_w_ = {a.w, b.w, c.w};
    const auto& [p, q] = sides_;
    const Lanes scale = 1.0F / (p.x * q.y - p.y * q.x);
    gains_ = {{{0.0F, 0.0F}, {q.y * scale, -q.x * scale}, {-p.y * scale, p.x * scale}}};
    turned_ = as_turned(0);
    return;
  }

  // The corner with the greatest w comes first, and of equals the topmost.
  const Ints by_y = turns_towards({a.y, b.y, c.y}, min(min(a.y, b.y), c.y));
  const Lanes greatest = max(max(a.w, b.w), c.w);
  turned_ = as_turned(by_y + turns_towards(turn({a.w, b.w, c.w}, as_turned(by_y)), greatest));
  const std::array<Lanes, 3> x = turn({a.x, b.x, c.x}, turned_);
  const std::array<Lanes, 3> y = turn({a.y, b.y, c.y}, turned_);
  const std::array<Lanes, 3> z = turn({a.z, b.z, c.z}, turned_);
  const std::array<Lanes, 3> w = turn({a.w, b.w, c.w}, turned_);
  std::array<Vec2<Lanes>, 3> places;
  for (int i = 0; i < 3; ++i) {
    inverse_w_[i] = 1.0F / select(w[i] == 0.0F, Lanes(1.0F), w[i]);
    places[i] = mapping.snap_unclipped(Vec2<Lanes>{x[i], y[i]} * inverse_w_[i]);
    z_[i] = z[i] * inverse_w_[i];
  }
  anchor_ = first_ = places[0];
  sides_ = {places[1] - places[0], places[2] - places[0]};
  const Vec2<Lanes> p = sides_[0] * w[1];
  const Vec2<Lanes> q = sides_[1] * w[2];
  const Lanes area = p.x * q.y - q.x * p.y;
  const Lanes scale = select(area == 0.0F, Lanes(0.0F), 1.0F / area);
  gains_ = {Vec2<Lanes>{p.y * w[2] - q.y * w[1], q.x * w[1] - p.x * w[2]} * (scale * inverse_w_[0]),
            {q.y * scale, -q.x * scale},
            {-p.y * scale, p.x * scale}};
}

ValuePlane PlaneBasis::lavapipe_plane(const std::array<Lanes, 3>& values) const {
  const Vec2<Lanes> slope =
      gains_[1] * (values[1] - values[0]) + gains_[2] * (values[2] - values[0]);
  return {slope.x, slope.y, values[0] - (slope.x * first_.x + slope.y * first_.y)};
}

ValuePlane PlaneBasis::depth() const {
  return device_ == Device::lavapipe ? lavapipe_plane(z_) : depth_by_cross_product();
}

ValuePlane PlaneBasis::depth_by_cross_product() const {
  const auto& [p, q] = sides_;
  const Lanes to_second = z_[1] - z_[0];
  const Lanes to_third = z_[2] - z_[0];
  const Lanes scale = 1.0F / (p.x * q.y - q.x * p.y);
  return {(q.y * to_second - p.y * to_third) * scale, (p.x * to_third - q.x * to_second) * scale,
          z_[0]};
}

ValuePlane PlaneBasis::over_w(const std::array<Lanes, 3>& values) const {
  if (device_ == Device::lavapipe) {
    return lavapipe_plane(
        {values[0] * inverse_w_[0], values[1] * inverse_w_[1], values[2] * inverse_w_[2]});
  }
  const std::array<Lanes, 3> v = turn(values, turned_);
  const Vec2<Lanes> slope = gains_[0] * v[0] + gains_[1] * v[1] + gains_[2] * v[2];
  return {slope.x, slope.y, v[0] * inverse_w_[0]};
}

DepthPlanes depth_planes(const Chunk& chunk, std::span<const Chunk::Entry> entries,
                         const Pass& pass, const ScreenMapping& mapping) {
  PerLane<std::array<const Vec4f*, 3>> all;
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    all[lane] = chunk.plane_corners(entries[lane < entries.size() ? lane : 0]);
  }
  const auto corner = [&](int i) {
    return as_floats(load_records([&](int lane) { return all[lane][i]; }));
  };
  const PlaneBasis basis({corner(0), corner(1), corner(2)}, mapping);
  const ValuePlane plane = basis.depth();
  const DepthBias& bias = pass.draws[chunk.draw].state.depth_bias;
  Lanes offset = 0.0F;
  if (bias.constant != 0 || bias.slope != 0) {
    const auto& [a, b, c] = basis.depths();
    const ValuePlane slopes = basis.depth_by_cross_product();
    offset = max(abs(slopes.ddx), abs(slopes.ddy)) * bias.slope +
             bias_unit(max(max(a, b), c), pass) * bias.constant;
  }
  return {basis.device(),          spill(plane.ddx),        spill(plane.ddy), spill(plane.origin),
          spill(basis.anchor().x), spill(basis.anchor().y), spill(offset)};
}

VaryingPlanes::VaryingPlanes(const PerQuad<SourceQuad>& sources, const ScreenMapping& mapping,
                             const Vec2<Ints>& pixel)
    : basis_(corners_by_quad(sources), mapping),
      pixel_(Vec2<Lanes>{to_float(pixel.x), to_float(pixel.y)} - basis_.anchor()),
      w_(1.0F / basis_.over_w({1.0F, 1.0F, 1.0F}).at(pixel_, basis_.device())) {
  for (int quad = 0; quad < quad_count; ++quad) {
    const Piece* const piece = sources[quad].chunk->piece(sources[quad].entry);
    if (piece != nullptr && piece->cuts) cuts_[quad] = piece->cuts;
  }
}

ASSAY_FLATTEN Vec4<Lanes> VaryingPlanes::interpolate(
    std::span<const Vec4f> stream, const PerQuad<const Triangle*>& indices) const {
  PerQuad<std::array<Vec4f, 3>> cut_values;
  PerQuad<std::array<const Vec4f*, 3>> values;
  for (int quad = 0; quad < quad_count; ++quad) {
    const auto [a, b, c] = *indices[quad];
    values[quad] = {&stream[a], &stream[b], &stream[c]};
    const std::optional<Cuts>& cuts = cuts_[quad];
    if (!cuts) continue;
    cut_values[quad] = cuts->apply({stream[a], stream[b], stream[c]});
    values[quad] = {cut_values[quad].data(), &cut_values[quad][1], &cut_values[quad][2]};
  }
  // Each quad's four lanes hold the four components.
  const auto corner = [&](int i) {
    return from_bits(load_quads([&](int quad) { return values[quad][i]; }));
  };
  const ValuePlane planes = basis_.over_w({corner(0), corner(1), corner(2)});
  const std::array<Lanes, 4> across = spread(planes.ddx);
  const std::array<Lanes, 4> down = spread(planes.ddy);
  const std::array<Lanes, 4> origin = spread(planes.origin);
  const auto at = [&](int i) {
    return ValuePlane{across[i], down[i], origin[i]}.at(pixel_, basis_.device()) * w_;
  };
  return {at(0), at(1), at(2), at(3)};
}

}  // namespace ASSAY_ISA
}  // namespace assay
