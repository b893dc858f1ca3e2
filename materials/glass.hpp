// Glass whose refraction `assay bake glass` has traced, for one view, into a map.
#pragma once

#include "core/error.hpp"
#include "materials/environment.hpp"
#include "materials/lighting.hpp"

namespace assay {

/// Its base colour tints what is seen through it.
struct Glass : Common {
  static constexpr std::string_view type = "glass";
  static constexpr std::uint8_t stencil = stencil::scenery;
  static constexpr int category() { return category::unlit; }

  /// Exit directions, or with a `background` UVs in that. Without one, rays go straight through.
  TextureSlot refraction;
  /// Without one, it is the sky.
  TextureSlot environment;
  TextureSlot background;
  /// The share that it mirrors head on.
  float reflectance = 0.04F;

  /// The map's square in the world. It faces the camera, and turns with the object about that line.
  Axes axes;
  Vec3f centre{0, 0, 0};
  float side = 1;
  Sky sky;

  Glass() { cast_shadow = false; }

  void declare(auto& key) {
    Common::declare(key);
    key("refraction", refraction, data_table);
    key("environment", environment, tiled_color_table);
    key("background", background, color_table);
    key("reflectance", reflectance, unit_range);
  }

  void declare_followed(auto& key) {
    key("axes", axes);
    key("centre", centre, any_float);
    key("side", side, Limits{1e-9F, 3e38F});
    key("sky", sky);
  }

  void follow(const Whereabouts& where, const Lighting& lighting) {
    if (environment && !environment_layout(*environment.texture)) {
      fail("its environment {}", environment_shapes);
    }
    if (background && !refraction) fail(R"(a "background" needs a "refraction" map of UVs)");
    if (refraction && where.stretch > 1.02F) {
      fail("its refraction holds for one shape, so it must be scaled alike along each axis");
    }
    const Axes& own = where.axes;
    const float hand = dot(cross(own.right, own.up), own.forward) < 0 ? -1 : 1;
    const Vec3f across = cross(own.up, where.towards_camera) * hand;
    const Vec3f right = dot(across, across) > 1e-8F ? normalize(across) : own.right;
    axes = {right, cross(where.towards_camera, right) * hand, where.towards_camera};
    centre = where.middle;
    side = max(where.side, 1e-9F);
    sky = lighting.sky;
  }
};

template <Number T>
Vec3<T> seen_along(const Glass& glass, const Vec3<T>& direction, const Profile& profile,
                   Tracer<T>& trace) {
  if (!glass.environment) return sky_color(glass.sky, direction);
  const Vec2<T> uv = environment_uv(*glass.environment.texture, direction, trace);
  return glass.environment.look_up(uv, profile, trace).rgb();
}

template <Number T>
Vec3<T> seen_through(const Glass& glass, const Vec3<T>& ray, const Fragment<T>& fragment,
                     const Uniforms& uniforms, Tracer<T>& trace) {
  const auto scope = trace.group("refraction");
  const Profile& profile = uniforms.profile;
  if (!glass.refraction) return seen_along(glass, ray, profile, trace);
  const Vec3<T> offset =
      glass.axes.of(fragment.position - (as<T>(glass.centre) - as<T>(uniforms.view_position)));
  const Vec2<T> map_uv{0.5F + offset.x / glass.side, 0.5F - offset.y / glass.side};
  trace("map_uv", map_uv);
  const Vec3<T> texel = glass.refraction.look_up(map_uv, profile, trace).rgb();
  if (glass.background) {
    return glass.background.look_up(Vec2<T>{texel.x, texel.y}, profile, trace).rgb();
  }
  const Vec3<T> baked = texel * 2.0F - grey(T(1.0F));
  const Vec3<T> direction =
      normalize(as<T>(glass.axes.right) * baked.x + as<T>(glass.axes.up) * baked.y +
                as<T>(glass.axes.forward) * baked.z);
  trace("exit_direction", direction);
  return seen_along(glass, direction, profile, trace);
}

/// Lighting adds `albedo`, which is what comes through, to `aux`, which is what is mirrored.
template <Number T>
Surface<T> shade(const Glass& glass, const Fragment<T>& fragment, const Uniforms& uniforms,
                 Tracer<T>& trace) {
  const Vec3<T> normal = normalize(fragment.normal);
  const Vec3<T> ray = -towards_camera(fragment, uniforms);
  const Vec3<T> through = base_color(glass, fragment, uniforms, trace).rgb() *
                          seen_through(glass, ray, fragment, uniforms, trace);
  const T fresnel = schlick_fresnel(T(glass.reflectance), saturate(-dot(normal, ray)));
  trace("transmitted", through);
  trace("fresnel", fresnel);
  const Vec3<T> glow = emitted(glass, fragment, uniforms, trace);
  const auto scope = trace.group("reflection");
  const Vec3<T> mirrored = seen_along(glass, reflect(ray, normal), uniforms.profile, trace);
  return {normal, with_alpha(through, 0.0F), with_alpha(glow + mirrored * fresnel, 1.0F), 0.0F};
}

}  // namespace assay
