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

enum class WidthUnit { world, screen };

constexpr std::array<std::string_view, 2> names_of(WidthUnit /*unused*/) {
  return {"world", "screen"};
}

/// An inverted hull: the back faces, pushed out along their normals.
struct Outline {
  /// In metres, or as a share of the picture's height. 0 draws none.
  float width = 0;
  WidthUnit unit = WidthUnit::world;
  /// Its green channel scales the width.
  TextureSlot width_texture;
  /// Past this many metres, a screen width shrinks as a world width does.
  float max_distance = 1e9F;
  /// Metres away from the camera, to hide the lines inside a shape.
  float depth_offset = 0;
  Vec3f color{0, 0, 0};
  /// How far the colour is multiplied by the surface's own.
  float surface_mix = 0;

  void declare(auto& key) {
    key("width", width, Limits{0, 100});
    key("unit", unit);
    key("width_texture", width_texture, data_map);
    key("max_distance", max_distance, not_negative);
    key("depth_offset", depth_offset, Limits{0, 100});
    key("color", color, unit_range);
    key("surface_mix", surface_mix, unit_range);
  }
};

/// How much of the sensor's state a material takes.
struct SensorResponse {
  float tint = 0.25F;
  float shade = 1;

  void declare(auto& key) {
    key("tint", tint, unit_range);
    key("shade", shade, unit_range);
  }
};

struct Character : Common {
  static constexpr std::uint8_t stencil = stencil::character;
  static constexpr int category() { return category::character; }

  Vec3f shade_color{0.62F, 0.56F, 0.70F};
  /// Stands in for the whole base colour in shade.
  TextureSlot shade_texture;
  Rim rim;
  Outline outline;
  /// The share of the shadow maps that it takes, which is the albedo's alpha.
  float receive_shadow = 1;

  void declare(auto& key) {
    Common::declare(key);
    key("shade_color", shade_color, unit_range);
    key("shade_texture", shade_texture, color_map);
    key("rim", rim);
    key("outline", outline);
    key("receive_shadow", receive_shadow, unit_range);
  }
};

/// A character material that reads the environment sensor.
struct Sensing : Character {
  SensorResponse sensor;

  void declare(auto& key) {
    Character::declare(key);
    key("sensor", sensor);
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
void add_to_both(Tones<T>& tones, const Vec3<T>& light) {
  tones.color = tones.color + light;
  tones.shade = tones.shade + light;
}

template <Number T>
Vec3<T> shade_side(const Character& material, const Vec3<T>& base, const Fragment<T>& fragment,
                   const Uniforms& uniforms, Tracer<T>& trace) {
  const Vec3<T> source =
      material.shade_texture
          ? layered(material.mask_layers,
                    material.shade_texture.read(fragment.uvs, uniforms.profile, trace).rgb(),
                    fragment.uvs, uniforms.profile, trace)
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

/// The cosine between the normal and the half vector.
template <Number T>
T half_cosine(const Vec3<T>& normal, const Fragment<T>& fragment, const Uniforms& uniforms,
              Tracer<T>& trace) {
  const Vec3<T> halfway =
      normalize(towards_camera(fragment, uniforms) + as<T>(uniforms.sun_direction));
  const T n_dot_h = saturate(dot(normal, halfway));
  trace("n_dot_h", n_dot_h);
  return n_dot_h;
}

template <Number T>
T specular_lobe(const Vec3<T>& normal, const T& shininess, const Fragment<T>& fragment,
                const Uniforms& uniforms, Tracer<T>& trace) {
  const T lobe = pow(half_cosine(normal, fragment, uniforms, trace), shininess);
  trace("lobe", lobe);
  return lobe;
}

/// Black surroundings change nothing, grey ones brighten, and coloured ones tint.
template <Number T>
Tones<T> sense(const Sensing& material, const Tones<T>& tones, const Uniforms& uniforms,
               Tracer<T>& trace) {
  const Surroundings& read = uniforms.surroundings;
  const auto about = [](float value, float error) { return give_or_take(T(value), T(error)); };
  const Vec3<T> color{about(read.color.x, read.color_error.x),
                      about(read.color.y, read.color_error.y),
                      about(read.color.z, read.color_error.z)};
  const T shadow = about(read.shadow, read.shadow_error) * material.sensor.shade;
  trace("sensor_color", color);
  trace("sensor_shadow", shadow);
  const T brightest = max(max(color.x, color.y), color.z);
  const Vec3<T> tint = grey(T(1.0F)) + (color - grey(0.5F * brightest)) * material.sensor.tint;
  return {lerp(tones.color, tones.shade, shadow) * tint, tones.shade * tint,
          tones.lit * (1.0F - shadow)};
}

/// Adds the light that does not come from the sun, and lays the tones out for the G-buffer.
template <Number T>
Surface<T> finish(const Character& material, const Tones<T>& tones, const Vec3<T>& normal,
                  const Fragment<T>& fragment, const Uniforms& uniforms, Tracer<T>& trace) {
  Vec3<T> glow = emitted(material, fragment, uniforms, trace);
  if (!is_black(material.rim.color)) {
    const T n_dot_v = dot(normal, towards_camera(fragment, uniforms));
    const T rim = pow(saturate(1.0F - n_dot_v + material.rim.lift), T(material.rim.power));
    trace("rim", rim);
    glow = glow + as<T>(material.rim.color) * rim;
  }
  return {normal, with_alpha(tones.color + glow, material.receive_shadow),
          with_alpha(tones.shade + glow, 1.0F), tones.lit};
}

/// The same in light and in shade.
template <Number T>
Surface<T> shade_outline(const Character& material, const Fragment<T>& fragment,
                         const Uniforms& uniforms, Tracer<T>& trace) {
  Vec3<T> color = as<T>(material.outline.color);
  if (material.outline.surface_mix > 0) {
    color = color * lerp(grey(T(1.0F)), bare_color(material, fragment, uniforms, trace).rgb(),
                         T(material.outline.surface_mix));
  }
  trace("outline_color", color);
  return {normalize(fragment.normal), with_alpha(color, 0.0F), with_alpha(color, 1.0F), 0.0F};
}

}  // namespace assay
