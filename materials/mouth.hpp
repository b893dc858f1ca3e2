// Teeth and tongue: scenery that gets only as much light as it sees of the opening of the lips.
#pragma once

#include "core/error.hpp"
#include "materials/lights.hpp"
#include "materials/scenery.hpp"

namespace assay {

struct Mouth : Scenery {
  static constexpr std::string_view type = "mouth";

  /// Steradians of opening that give full light.
  float full_angle = 2 * pi;
  /// The share of the light that is left with none.
  float least_light = 0.02F;
  /// In the world, clockwise as seen from the front. Without them nothing is occluded.
  std::optional<std::array<Vec3f, 6>> lips;

  void declare(auto& key) {
    Scenery::declare(key);
    key("full_angle", full_angle, Limits{0.01F, 13});
    key("least_light", least_light, unit_range);
  }

  void declare_followed(auto& key) { key("lips", lips, any_float); }

  void follow(const Whereabouts& where, const Lighting& /*lighting*/) {
    if (where.anchors.empty()) return;
    if (where.anchors.size() != lips.emplace().size()) {
      fail("a mouth needs 6 anchors around the lips, not {}", where.anchors.size());
    }
    std::ranges::copy(where.anchors, lips->begin());
    if (where.anchors_mirrored) std::ranges::reverse(*lips);
  }
};

/// Of a spherical polygon, by Girard's theorem. Its corners are unit vectors, and at a convex one
/// `dot(cross(before, corner), after)` is negative. The other order gives the rest of the sphere.
template <Number T, std::size_t Count>
T solid_angle(const std::array<Vec3<T>, Count>& corners) {
  std::array<Vec3<T>, Count> normals;
  for (std::size_t i = 0; i < Count; ++i) {
    normals[i] = normalize(cross(corners[i], corners[(i + Count - 1) % Count]));
  }
  // Each interior angle is pi less a turn, so their sum less (n - 2) pi is 2 pi less the turns.
  T area = 2 * pi;
  for (std::size_t i = 0; i < Count; ++i) {
    const std::size_t next = (i + 1) % Count;
    const T turn = quick_acos(clamp(dot(normals[i], normals[next]), -1, 1));
    area = area - select(dot(normals[i], corners[next]) < 0.0F, -turn, turn);
  }
  return area;
}

template <Number T>
Surface<T> shade(const Mouth& mouth, const Fragment<T>& fragment, const Uniforms& uniforms,
                 Tracer<T>& trace) {
  Surface<T> surface = shade(static_cast<const Scenery&>(mouth), fragment, uniforms, trace);
  if (!mouth.lips) return surface;
  std::array<Vec3<T>, 6> corners;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3<T> lip = as<T>((*mouth.lips)[i]) - as<T>(uniforms.view_position);
    corners[i] = normalize(lip - fragment.position);
  }
  const T opening = solid_angle(corners);
  const T light = lerp(T(mouth.least_light), T(1.0F), saturate(opening / mouth.full_angle));
  trace("solid_angle", opening);
  trace("mouth_visibility", light);
  surface.albedo = surface.albedo * light;
  surface.aux = with_alpha(surface.aux.rgb() * light, 1.0F);
  return surface;
}

}  // namespace assay
