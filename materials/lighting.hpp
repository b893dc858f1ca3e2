// Deferred lighting: one formula for each stencil class, which then branches on the category.
#pragma once

#include "materials/surface.hpp"

namespace assay {

struct Sun {
  /// Towards the sun.
  Vec3f direction{0.5F, 0.5F, 0.7F};
  /// All the light on a surface that faces it.
  Vec3f color{1, 1, 1};

  void declare(auto& key) {
    key("direction", direction, any_number);
    key("color", color, radiance_range);
  }
};

/// The light on scenery in shade, from above and from below.
struct Ambient {
  Vec3f sky{0.34F, 0.37F, 0.45F};
  Vec3f ground{0.20F, 0.19F, 0.20F};

  void declare(auto& key) {
    key("sky", sky, radiance_range);
    key("ground", ground, radiance_range);
  }
};

struct Sky {
  Vec3f zenith{0.16F, 0.24F, 0.42F};
  Vec3f horizon{0.42F, 0.48F, 0.56F};
  Vec3f ground{0.22F, 0.23F, 0.26F};

  void declare(auto& key) {
    key("zenith", zenith, radiance_range);
    key("horizon", horizon, radiance_range);
    key("ground", ground, radiance_range);
  }
};

struct Lighting {
  Sun sun;
  Ambient ambient;
  Sky sky;

  void declare(auto& key) {
    key("sun", sun);
    key("ambient", ambient);
    key("sky", sky);
  }
};

/// One pixel of the G-buffer, decoded.
template <class T>
struct GbufferSample {
  Surface<T> surface;
  /// Without the temporal bits.
  T category;
  /// The unit direction from the camera.
  Vec3<T> ray;
};

template <Number T>
Vec3<T> sky_color(const Sky& sky, const Vec3<T>& direction) {
  const T from_pole = 1.0F - abs(direction.y);
  const Vec3<T> pole = select(direction.y < 0.0F, as<T>(sky.ground), as<T>(sky.zenith));
  return lerp(pole, as<T>(sky.horizon), from_pole * from_pole * from_pole);
}

/// Their materials have lit them already. What is left is the sun's colour.
template <Number T>
Vec3<T> light_character(const Lighting& lighting, const Surface<T>& surface, Tracer<T>& trace) {
  const Vec3<T> tint = lerp(grey(T(1.0F)), as<T>(lighting.sun.color), surface.scalar);
  trace("sun_tint", tint);
  return surface.albedo.rgb() * tint;
}

template <Number T>
Vec3<T> light_scenery(const Lighting& lighting, const GbufferSample<T>& pixel,
                      const Uniforms& uniforms, Tracer<T>& trace) {
  const Surface<T>& surface = pixel.surface;
  const Vec3<T> normal = normalize(surface.normal);
  const T n_dot_l = saturate(dot(normal, as<T>(uniforms.sun_direction)));
  const Vec3<T> ambient =
      lerp(as<T>(lighting.ambient.ground), as<T>(lighting.ambient.sky), 0.5F + 0.5F * normal.y);
  const Vec3<T> light = lerp(ambient * surface.scalar, as<T>(lighting.sun.color), n_dot_l);
  trace("n_dot_l", n_dot_l);
  trace("light", light);
  Vec3<T> color = surface.albedo.rgb() * light;

  const T reflectance = surface.albedo.a;
  if (any(reflectance > 0.0F)) {
    // Schlick's Fresnel term, fading out with the reflectance so that 0 mirrors nothing.
    const T n_dot_v = saturate(-dot(normal, pixel.ray));
    const T grazing = (1.0F - n_dot_v) * (1.0F - n_dot_v);
    const T fresnel =
        lerp(reflectance, saturate(reflectance * 25.0F), grazing * grazing * (1.0F - n_dot_v));
    const Vec3<T> mirrored = sky_color(lighting.sky, pixel.ray + normal * (2.0F * n_dot_v));
    trace("fresnel", fresnel);
    color = select(reflectance > 0.0F, lerp(color, mirrored, fresnel), color);
  }
  const auto unlit = trace.branch("unlit", pixel.category == to_float(category::unlit));
  return select(unlit, surface.albedo.rgb(), color) + surface.aux.rgb();
}

}  // namespace assay
