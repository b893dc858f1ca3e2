// Where a direction lies in a picture of all directions.
#pragma once

#include "materials/parameters.hpp"

namespace assay {

enum class EnvironmentLayout {
  /// Twice as wide as high, with -Z in the middle, +X to its right and +Y at the top.
  equirectangular,
  /// Six squares in a row: +X, -X, +Y, -Y, +Z and -Z, each as the graphics APIs have it.
  cube,
};

constexpr std::array<std::string_view, 2> names_of(EnvironmentLayout /*unused*/) {
  return {"equirectangular", "cube"};
}

/// Its shape tells.
inline std::optional<EnvironmentLayout> environment_layout(const Texture& texture) {
  const Texture::Level& base = texture.levels().front();
  if (base.width == 6 * base.height) return EnvironmentLayout::cube;
  if (base.width == 2 * base.height) return EnvironmentLayout::equirectangular;
  return std::nullopt;
}

inline constexpr std::string_view environment_shapes =
    "must be twice as wide as high, or six times for a cube's faces in a row";

/// `margin` keeps a filter from reading past the face's sides.
template <Number T>
Vec2<T> cube_uv(const Vec3<T>& d, float margin, Tracer<T>& trace) {
  const auto x_major = trace.branch("x_major", abs(d.x) >= max(abs(d.y), abs(d.z)));
  const auto y_major = trace.branch("y_major", abs(d.y) >= abs(d.z));
  const auto by_axis = [&](const T& x, const T& y, const T& z) {
    return select(x_major, x, select(y_major, y, z));
  };
  const T major = by_axis(d.x, d.y, d.z);
  const T behind = select(major < 0.0F, T(1.0F), T(0.0F));
  const T sign = 1.0F - 2.0F * behind;
  const auto place = [&](const T& along) {
    return clamp(0.5F + 0.5F * along / abs(major), margin, 1 - margin);
  };
  const T face = by_axis(0.0F, 2.0F, 4.0F) + behind;
  trace("cube_face", face);
  return {(face + place(by_axis(-sign * d.z, d.x, sign * d.x))) / 6.0F,
          place(by_axis(-d.y, sign * d.z, -d.y))};
}

/// `direction` is a unit vector. The texture must repeat along u.
template <Number T>
Vec2<T> environment_uv(const Texture& texture, const Vec3<T>& direction, Tracer<T>& trace) {
  const float margin = 0.5F / texture.levels().front().height;
  if (environment_layout(texture) == EnvironmentLayout::cube) {
    return cube_uv(direction, margin, trace);
  }
  return {0.5F + atan2(direction.x, -direction.z) / (2 * pi),
          clamp(quick_acos(clamp(direction.y, -1, 1)) / pi, margin, 1 - margin)};
}

}  // namespace assay
