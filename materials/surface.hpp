// What every surface material is given, and what it gives back.
#pragma once

#include <cstdint>
#include <span>

#include "core/conventions.hpp"
#include "core/tracer.hpp"
#include "materials/mask_layers.hpp"

namespace assay {

namespace stencil {
inline constexpr std::uint8_t scenery = 0x02;
inline constexpr std::uint8_t character = 0x85;
inline constexpr std::uint8_t eye = 0xA5;
/// Lighting compares under this, so that eyes count as characters.
inline constexpr std::uint8_t lighting_mask = 0xDF;
}  // namespace stencil

namespace category {
inline constexpr int sky = 0;
inline constexpr int scenery = 1;
inline constexpr int unlit = 2;
inline constexpr int face = 4;
inline constexpr int character = 5;
/// The bits above are temporal control.
inline constexpr int mask = 0x3F;
}  // namespace category

namespace flag {
/// The sensor has shaded this character as a whole, so lighting leaves the cascades out.
inline constexpr int sensed = 0x10;
/// A blended surface lies over this pixel.
inline constexpr int blended = 0x80;
}  // namespace flag

/// Where a character is looking. At rest they are the model's own.
struct Axes {
  Vec3f right{1, 0, 0};
  Vec3f up{0, 1, 0};
  Vec3f forward{0, 0, 1};

  /// A direction of the world, in these axes.
  template <class T>
  [[nodiscard]] Vec3<T> of(const Vec3<T>& v) const {
    return {dot(v, as<T>(right)), dot(v, as<T>(up)), dot(v, as<T>(forward))};
  }

  void declare(auto& key) {
    key("right", right, any_number);
    key("up", up, any_number);
    key("forward", forward, any_number);
  }
};

/// Where a material's object is in a frame, in the world. With a `head`, it is where that is.
struct Whereabouts {
  Axes axes;
  Vec3f origin;
  /// Of the box that held the material's surfaces at rest, and the greater of its width and height.
  Vec3f middle;
  float side;
  /// Its greatest scale over its least.
  float stretch;
  /// The object's `anchors`.
  std::span<const Vec3f> anchors;
  bool anchors_mirrored;
  /// From `middle`.
  Vec3f towards_camera;
};

/// What the vertex stage has read from the sensor's state.
struct Surroundings {
  Vec3f color{0, 0, 0};
  float shadow = 0;
  /// For the checker: how far the candidate's may be from those.
  Vec3f color_error{0, 0, 0};
  float shadow_error = 0;
};

/// The same for every fragment of a draw. Directions are unit vectors in world space.
struct Uniforms {
  /// Towards the sun.
  Vec3f sun_direction{0, 0, 1};
  /// Of the camera.
  Vec3f view_position{0, 0, 0};
  Vec3f view_right{1, 0, 0};
  Vec3f view_up{0, 1, 0};
  Vec3f view_back{0, 0, 1};
  bool orthographic = false;
  Derivatives derivatives = Derivatives::fine;
  Profile profile;
  /// In seconds.
  float time = 0;
  Axes head;
  Surroundings surroundings;
};

template <class T>
struct Fragment {
  /// From the camera, along the world's axes.
  Vec3<T> position;
  /// As interpolated, and reversed on a back face.
  Vec3<T> normal;
  Vec4<T> uvs;
  Rgba<T> color;
  /// The column and row, as whole numbers.
  Vec2<T> pixel;
};

/// The G-buffer's values before they are stored.
template <class T>
struct Surface {
  Vec3<T> normal;
  Rgba<T> albedo;
  Rgba<T> aux;
  T scalar;
};

enum class AlphaMode { opaque, mask, blend, add };
/// The high two bits of the category, which tell `taa` how much history to keep.
enum class Temporal { normal, responsive, off };
enum class VertexColor {
  tint,     ///< Multiplies colour and alpha.
  control,  ///< Holds data, whose meaning is up to the material.
  unused,
};

constexpr std::array<std::string_view, 4> names_of(AlphaMode /*unused*/) {
  return {"opaque", "mask", "blend", "add"};
}

constexpr std::array<std::string_view, 3> names_of(Temporal /*unused*/) {
  return {"normal", "responsive", "off"};
}

constexpr std::array<std::string_view, 3> names_of(VertexColor /*unused*/) {
  return {"tint", "control", "unused"};
}

/// The parameters that every material has.
struct Common {
  /// For an extension's, which raises it whenever the same scene would give other bits.
  static constexpr int version = 1;

  Vec3f color{1, 1, 1};
  TextureSlot color_texture;
  MaskLayers mask_layers;
  VertexColor vertex_color = VertexColor::tint;
  float alpha = 1;
  AlphaMode alpha_mode = AlphaMode::opaque;
  float alpha_cutoff = 0.5F;
  Vec3f emission{0, 0, 0};
  TextureSlot emission_texture;
  Cull cull = Cull::back;
  /// Its low four bits go to `gbuffer.flags`.
  int flags = 0;
  float fade = 1;
  /// Blended surfaces are drawn in this order, and then from far to near.
  int order = 0;
  bool cast_shadow = true;
  Temporal temporal = Temporal::normal;
  /// Each second, in UV units, and in degrees that the texture turns clockwise about its middle.
  Vec2f uv_scroll{0, 0};
  float uv_spin = 0;

  void declare(auto& key) {
    key("color", color, unit_range);
    key("color_texture", color_texture, color_map);
    key("mask_layers", mask_layers);
    key("vertex_color", vertex_color);
    key("alpha", alpha, unit_range);
    key("alpha_mode", alpha_mode);
    key("alpha_cutoff", alpha_cutoff, not_negative);
    key("emission", emission, radiance_range);
    key("emission_texture", emission_texture, color_map);
    key("cull", cull);
    key("flags", flags, Limits{0, 255});
    key("fade", fade, unit_range);
    key("order", order, Limits{-10000, 10000});
    key("cast_shadow", cast_shadow);
    key("temporal", temporal);
    key("uv_scroll", uv_scroll, Limits{-1000, 1000});
    key("uv_spin", uv_spin, Limits{-1e5F, 1e5F});
  }

  /// Lists what a `follow(whereabouts, lighting)` works out. Bundles hold it, and scenes do not.
  void declare_followed(auto& /*key*/) {}

  [[nodiscard]] bool blends() const {
    return alpha_mode == AlphaMode::blend || alpha_mode == AlphaMode::add;
  }
};

/// Without the mask layers, which leave alpha alone.
template <Number T>
Rgba<T> bare_color(const Common& material, const Fragment<T>& fragment, const Uniforms& uniforms,
                   Tracer<T>& trace) {
  const Rgba<T> color = material.color_texture.read(fragment.uvs, uniforms.profile, trace) *
                        as<T>(with_alpha(material.color, material.alpha));
  return material.vertex_color == VertexColor::tint ? color * fragment.color : color;
}

template <Number T>
Rgba<T> base_color(const Common& material, const Fragment<T>& fragment, const Uniforms& uniforms,
                   Tracer<T>& trace) {
  const Rgba<T> bare = bare_color(material, fragment, uniforms, trace);
  return with_alpha(
      layered(material.mask_layers, bare.rgb(), fragment.uvs, uniforms.profile, trace), bare.a);
}

/// The red of a vertex colour that holds controls, and otherwise 1.
template <Number T>
T vertex_value(const Common& material, const Fragment<T>& fragment) {
  return material.vertex_color == VertexColor::control ? fragment.color.r : T(1.0F);
}

template <Number T>
Vec3<T> emitted(const Common& material, const Fragment<T>& fragment, const Uniforms& uniforms,
                Tracer<T>& trace) {
  if (is_black(material.emission)) return grey(T(0.0F));
  return material.emission_texture.read(fragment.uvs, uniforms.profile, trace).rgb() *
         as<T>(material.emission);
}

template <Number T>
Vec3<T> towards_camera(const Fragment<T>& fragment, const Uniforms& uniforms) {
  return uniforms.orthographic ? as<T>(uniforms.view_back) : normalize(-fragment.position);
}

/// Where a matcap holds the colour of a sphere that faces in this direction.
template <Number T>
Vec2<T> matcap_uv(const Vec3<T>& direction, const Uniforms& uniforms) {
  return {0.5F + 0.5F * dot(direction, as<T>(uniforms.view_right)),
          0.5F - 0.5F * dot(direction, as<T>(uniforms.view_up))};
}

}  // namespace assay
