// What the character materials share: a lit and a shade colour, a rim, and the way that those are
// handed to lighting.
#pragma once

#include "materials/surface.hpp"

namespace assay {

struct Rim {
  Vec3f color{0, 0, 0};
  float power = 5;
  float lift = 0;

  void declare(auto& key) {
    key("color", color, radiance_range);
    key("power", power, Limits{0, 1000});
    key("lift", lift, signed_unit_range);
  }
};

struct Character : Common {
  static constexpr std::uint8_t stencil = stencil::character;
  static constexpr int category() { return category::character; }

  Vec3f shade_color{0.62F, 0.56F, 0.70F};
  /// Stands in for the whole base colour in shade.
  TextureSlot shade_texture;
  Rim rim;

  void declare(auto& key) {
    Common::declare(key);
    key("shade_color", shade_color, unit_range);
    key("shade_texture", shade_texture, color_map);
    key("rim", rim);
  }
};

/// A character's colours at one fragment.
template <class T>
struct Tones {
  /// As the sun leaves it, where nothing casts a shadow.
  Vec3<T> color;
  /// With no sun.
  Vec3<T> shade;
  /// From 0 in shade to 1 in light.
  T lit;
};

template <Number T>
Vec3<T> shade_side(const Character& material, const Vec3<T>& base, const Fragment<T>& fragment,
                   const Uniforms& uniforms) {
  const Vec3<T> source = material.shade_texture
                             ? material.shade_texture.read(fragment.uvs, uniforms.profile).rgb()
                             : base;
  return source * as<T>(material.shade_color);
}

template <Number T>
T half_lambert(const Vec3<T>& normal, const Uniforms& uniforms, Tracer<T>& trace) {
  const T n_dot_l = dot(normal, as<T>(uniforms.sun_direction));
  const T result = 0.4975F * n_dot_l + 0.5F;
  trace("n_dot_l", n_dot_l);
  trace("half_lambert", result);
  return result;
}

/// The cosine between the normal and the half vector, to a power.
template <Number T>
T specular_lobe(const Vec3<T>& normal, const T& shininess, const Fragment<T>& fragment,
                const Uniforms& uniforms, Tracer<T>& trace) {
  const Vec3<T> half = normalize(towards_camera(fragment, uniforms) + as<T>(uniforms.sun_direction));
  const T n_dot_h = saturate(dot(normal, half));
  trace("n_dot_h", n_dot_h);
  return pow(n_dot_h, shininess);
}

/// Adds the light that does not come from the sun, and lays the tones out for the G-buffer.
template <Number T>
Surface<T> finish(const Character& material, const Tones<T>& tones, const Vec3<T>& normal,
                  const Fragment<T>& fragment, const Uniforms& uniforms, Tracer<T>& trace) {
  Vec3<T> glow = emitted(material, fragment, uniforms);
  if (!is_black(material.rim.color)) {
    const T n_dot_v = dot(normal, towards_camera(fragment, uniforms));
    const T rim = pow(saturate(1.0F - n_dot_v + material.rim.lift), T(material.rim.power));
    trace("rim", rim);
    glow = glow + as<T>(material.rim.color) * rim;
  }
  return {normal, with_alpha(tones.color + glow, 1.0F), with_alpha(tones.shade + glow, 1.0F),
          tones.lit};
}

}  // namespace assay
