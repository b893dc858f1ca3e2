// Deferred lighting: one formula for each stencil class, which then branches on the category.
#pragma once

#include "materials/lights.hpp"
#include "materials/shadows.hpp"
#include "materials/surface.hpp"

namespace assay {

/// One pixel of the G-buffer, decoded.
template <class T>
struct GbufferSample {
  Surface<T> surface;
  /// Without the temporal bits.
  T category;
  /// Whether `flag::sensed` is set.
  MaskOf<T> sensed;
  /// The unit direction from the camera. Only scenery that reflects needs it.
  Vec3<T> ray;
  /// In the world.
  Vec3<T> position;
};

template <Number T>
Vec3<T> sky_color(const Sky& sky, const Vec3<T>& direction) {
  const T from_pole = 1.0F - abs(direction.y);
  const Vec3<T> pole = select(direction.y < 0.0F, as<T>(sky.ground), as<T>(sky.zenith));
  return lerp(pole, as<T>(sky.horizon), from_pole * from_pole * from_pole);
}

/// It fades out with the reflectance, so that 0 mirrors nothing.
template <Number T>
T schlick_fresnel(const T& reflectance, const T& n_dot_v) {
  const T grazing = (1.0F - n_dot_v) * (1.0F - n_dot_v);
  return lerp(reflectance, saturate(reflectance * 25.0F), grazing * grazing * (1.0F - n_dot_v));
}

/// Their materials have lit them already. What is left is cast shadow and the sun's colour.
template <Number T>
Vec3<T> light_character(const Lighting& lighting, const ShadowMaps& shadows,
                        const GbufferSample<T>& pixel, const Uniforms& uniforms, Tracer<T>& trace) {
  const Surface<T>& surface = pixel.surface;
  T sunlight = 1.0F;
  if (const auto receives = trace.branch("receives_shadow", surface.albedo.a > 0.0F);
      any(receives)) {
    const auto scope = trace.group("", receives);
    const Vec3<T> normal = normalize(surface.normal);
    sunlight = character_sunlight(shadows, pixel.position, normal, uniforms.profile, trace);
    if (any(!trace.branch("sensed", pixel.sensed))) {
      const auto unsensed = trace.group("", !pixel.sensed);
      const T outdoors = scene_sunlight(shadows, pixel.position, normal, uniforms.profile, trace);
      sunlight = select(pixel.sensed, sunlight, min(sunlight, outdoors));
    }
    sunlight = lerp(T(1.0F), sunlight, surface.albedo.a);
  }
  trace("sunlight", sunlight);
  const Vec3<T> tint = lerp(grey(T(1.0F)), as<T>(lighting.sun.color), surface.scalar * sunlight);
  return lerp(surface.albedo.rgb(), surface.aux.rgb(), 1.0F - sunlight) * tint;
}

template <Number T>
Vec3<T> light_scenery(const Lighting& lighting, const ShadowMaps& shadows,
                      const GbufferSample<T>& pixel, const Uniforms& uniforms, Tracer<T>& trace) {
  const Surface<T>& surface = pixel.surface;
  const auto unlit = trace.branch("unlit", pixel.category == to_float(category::unlit));
  if (!any(!unlit)) return surface.albedo.rgb() + surface.aux.rgb();
  const auto lit = trace.group("", !unlit);
  const Vec3<T> normal = normalize(surface.normal);
  const T n_dot_l = saturate(dot(normal, as<T>(uniforms.sun_direction)));
  T sunlight = 0.0F;
  if (const auto faces_sun = trace.branch("faces_sun", n_dot_l > 0.0F); any(faces_sun)) {
    const auto scope = trace.group("", faces_sun);
    sunlight =
        select(faces_sun, scene_sunlight(shadows, pixel.position, normal, uniforms.profile, trace),
               sunlight);
  }
  const Vec3<T> ambient =
      lerp(as<T>(lighting.ambient.ground), as<T>(lighting.ambient.sky), 0.5F + 0.5F * normal.y);
  const Vec3<T> light =
      lerp(ambient * surface.scalar, as<T>(lighting.sun.color), n_dot_l * sunlight);
  trace("n_dot_l", n_dot_l);
  trace("sunlight", sunlight);
  trace("light", light);
  Vec3<T> color = surface.albedo.rgb() * light;

  const T reflectance = surface.albedo.a;
  if (any(reflectance > 0.0F)) {
    const auto scope = trace.group("reflection", reflectance > 0.0F);
    const T n_dot_v = saturate(-dot(normal, pixel.ray));
    const T fresnel = schlick_fresnel(reflectance, n_dot_v);
    const Vec3<T> mirrored = sky_color(lighting.sky, pixel.ray + normal * (2.0F * n_dot_v));
    trace("fresnel", fresnel);
    color = select(reflectance > 0.0F, lerp(color, mirrored, fresnel), color);
  }
  return select(unlit, surface.albedo.rgb(), color) + surface.aux.rgb();
}

/// `relative` is the surface's position from the camera.
template <Number T>
Vec3<T> through_fog(const Fog& fog, const Vec3<T>& color, const Vec3<T>& relative,
                    Tracer<T>& trace) {
  if (fog.density == 0) return color;
  const T depth = max(sqrt(dot(relative, relative)) - fog.start, T(0.0F));
  const T haze = 1.0F - exp2(-fog.density * depth);
  trace("haze", haze);
  return lerp(color, as<T>(fog.color), haze);
}

}  // namespace assay
