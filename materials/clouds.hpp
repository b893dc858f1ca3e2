// Drifting cloud shadows, from world positions that are rebuilt from depth.
#pragma once

#include "materials/screen_stage.hpp"
#include "materials/scroll.hpp"

namespace assay {

/// By default it has none of the faults.
struct CloudPrecision {
  ScrollClock clock;
  /// Of the arithmetic that makes the UV. A half float has 10.
  int mantissa_bits = 23;
  /// Above 0, depth is as coarse as a buffer of so many bits between these planes would leave it.
  int depth_bits = 0;
  Vec2f planes{0.1F, 1000};

  void declare(auto& key) {
    clock.declare(key);
    key("mantissa_bits", mantissa_bits, Limits{1, 23});
    key("depth_bits", depth_bits, Limits{0, 24});
    key("planes", planes, Limits{1e-6F, 1e9F});
  }
};

struct Clouds : ScreenStage {
  static constexpr std::string_view name = "clouds";
  static constexpr std::string_view before = "edge";

  float amount = 0;
  /// The scene's time at which it came on.
  float since = 0;
  /// Its red is the cloud's density.
  TextureSlot texture;
  /// Metres that the texture spans.
  float size = 40;
  /// Metres a second, along x and z.
  Vec2f velocity{0, 0};
  float coverage = 0.5F;
  float softness = 0.08F;
  Vec3f shade_color{0.5F, 0.54F, 0.66F};
  CloudPrecision precision;
  /// For the right half of the picture, to compare with.
  std::optional<CloudPrecision> right_half;

  void declare(auto& key) {
    key("amount", amount, unit_range);
    key("since", since, any_number);
    key("texture", texture, tiled_data_table);
    key("size", size, Limits{1e-3F, 1e9F});
    key("velocity", velocity, any_number);
    key("coverage", coverage, unit_range);
    key("softness", softness, Limits{1e-3F, 1});
    key("shade_color", shade_color, unit_range);
    key("precision", precision);
    key("right_half", right_half);
  }

  [[nodiscard]] bool runs() const { return amount > 0; }
};

/// From the camera to the pixel's surface, as far as the depth's bits can tell.
template <Number T>
Vec3<T> coarsely_placed(const CloudPrecision& precision, const Screen<T>& screen,
                        Tracer<T>& trace) {
  const Vec3<T> relative = screen.relative();
  const auto [near, far] = precision.planes;
  if (precision.depth_bits == 0 || near >= far) return relative;
  const Vec3<T> ahead = -as<T>(screen.uniforms().view_back);
  const T distance = dot(relative, ahead);
  // A perspective depth is linear in one over the distance.
  const T codes = to_float((1 << precision.depth_bits) - 1) * (far / (T(far) - near));
  const T code = hard_floor((1.0F - near / clamp(distance, near, far)) * codes + 0.5F, trace);
  const T rebuilt = near / (1.0F - code / codes);
  trace("depth_code", code);
  if (screen.uniforms().orthographic) return relative + ahead * (rebuilt - distance);
  return relative * (rebuilt / distance);
}

template <Number T>
Vec2<T> cloud_uv(const Clouds& clouds, const CloudPrecision& precision, const Screen<T>& screen,
                 Tracer<T>& trace) {
  const Uniforms& uniforms = screen.uniforms();
  const Vec3<T> position =
      coarsely_placed(precision, screen, trace) + as<T>(uniforms.view_position);
  const float time = precision.clock.after(uniforms.time - clouds.since);
  // Along the sunlight to the ground, so that the shadows climb walls.
  const Vec3f& sun = uniforms.sun_direction;
  const T drop = position.y * give_or_take(T(1 / max(sun.y, 0.2F)), T(0x1p-19F));
  const T density = give_or_take(T(1 / clouds.size), T(0x1p-21F / clouds.size));
  const auto along = [&](const T& metres, float velocity) {
    const T tiles = round_mantissa(metres, precision.mantissa_bits) * density;
    return round_mantissa(tiles - scrolled(density * velocity, time), precision.mantissa_bits);
  };
  return {along(position.x - drop * sun.x, clouds.velocity.x),
          along(position.z - drop * sun.z, clouds.velocity.y)};
}

template <Number T>
Vec3<T> shade(const Clouds& clouds, const Screen<T>& screen, Tracer<T>& trace) {
  const Vec3<T> color = screen.color();
  const auto surface = trace.branch("surface", screen.category(category::mask) > 0.0F);
  if (!any(surface)) return color;
  const auto scope = trace.group("", surface);
  Vec2<T> uv{0.0F, 0.0F};
  const auto right =
      screen.pixel().x >= (clouds.right_half ? to_float(screen.size().width / 2) : 1e9F);
  for (const bool second : {false, true}) {
    const auto own = second ? right : !right;
    if (!any(own)) continue;
    const auto half = trace.group("", own);
    const Vec2<T> found =
        cloud_uv(clouds, second ? *clouds.right_half : clouds.precision, screen, trace);
    uv = {select(own, found.x, uv.x), select(own, found.y, uv.y)};
  }
  trace("cloud_uv", uv);
  const T density = clouds.texture.look_up(uv, screen.uniforms().profile, trace).r;
  const float edge = (1 - clouds.coverage) * (1 + 2 * clouds.softness) - clouds.softness;
  const T cover = known_between(
      smooth_step(edge - clouds.softness, edge + clouds.softness, density), T(0.0F), T(1.0F));
  trace("cloud_cover", cover);
  return select(surface,
                color * lerp(grey(T(1.0F)), as<T>(clouds.shade_color), cover * clouds.amount),
                color);
}

}  // namespace assay
