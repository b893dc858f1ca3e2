// Raises vertices by a height map.
#pragma once

#include "pipeline/play_vat.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// In metres above the map's origin, at a place in texels. Past the map, its edge holds.
inline Lanes ground_at(const HeightMap& map, const Vec2<Lanes>& at) {
  const Size size = size_of(map.texture);
  const auto within = [](const Lanes& x, int count) {
    // NaN fails the comparison.
    return select(x > 0.0F, min(x, Lanes(to_float(count - 1))), Lanes(0.0F));
  };
  const Vec2<Lanes> place{within(at.x, size.width), within(at.y, size.height)};
  const Vec2<Lanes> corner{floor(place.x), floor(place.y)};
  const PerLane<Int> xs = spill(to_int(corner.x));
  const PerLane<Int> ys = spill(to_int(corner.y));
  const auto texel = [&](int right, int down) {
    const auto neighbour = [&](int lane) {
      return Vec2<int>{std::min(xs[lane] + right, size.width - 1),
                       std::min(ys[lane] + down, size.height - 1)};
    };
    return fetch_stored(*map.texture.texture, neighbour).r;
  };
  const auto mix = [](const Lanes& a, const Lanes& b, const Lanes& t) { return a + (b - a) * t; };
  const Vec2<Lanes> share = place - corner;
  const float top = top_code(map.texture.texture->format());
  return mix(mix(texel(0, 0), texel(1, 0), share.x), mix(texel(0, 1), texel(1, 1), share.x),
             share.y) *
         (top == 0 ? map.height : map.height / top);
}

/// The ground is read under `anchor`. Both are in the world.
inline Vertex follow_ground(const HeightMap& map, Vertex vertex, const Vec3<Lanes>& anchor) {
  const Size size = size_of(map.texture);
  const Vec2f density{to_float(size.width) / map.size.x, to_float(size.height) / map.size.y};
  const Vec2<Lanes> at{(anchor.x - map.origin.x) * density.x - 0.5F,
                       (anchor.z - map.origin.z) * density.y - 0.5F};
  vertex.position.y = vertex.position.y + (ground_at(map, at) + map.origin.y);
  if (map.mode == HeightMode::snap) return vertex;

  // Over two texels, so that it does not jump from one to the next.
  const auto slope = [&](const Vec2<Lanes>& step, float per_metre) {
    return (ground_at(map, at + step) - ground_at(map, at - step)) * (0.5F * per_metre);
  };
  const Vec3<Lanes> n = vertex.normal;
  vertex.normal = normalize(Vec3<Lanes>{n.x - n.y * slope({1.0F, 0.0F}, density.x), n.y,
                                        n.z - n.y * slope({0.0F, 1.0F}, density.y)});
  return vertex;
}

}  // namespace ASSAY_ISA
}  // namespace assay
