#pragma once

#include "materials/character.hpp"
#include "materials/eye_layers.hpp"
#include "materials/eye_parallax.hpp"
#include "materials/normal_map.hpp"

namespace assay {

struct EyeMatcap {
  TextureSlot texture;
  /// From the UV's offset to the sphere's x and y.
  float scale = 2;
  /// The normal's share of the direction.
  float normal_blend = 0.3F;
  /// Texels whose brightest channel is below this are left out.
  float threshold = 0;
  Vec3f color{1, 1, 1};
  float strength = 1;

  void declare(auto& key) {
    key("texture", texture, color_table);
    key("scale", scale, Limits{0, 100});
    key("normal_blend", normal_blend, unit_range);
    key("threshold", threshold, unit_range);
    key("color", color, radiance_range);
    key("strength", strength, Limits{0, 100});
  }
};

struct Eye : Sensing {
  static constexpr std::string_view type = "eye";
  static constexpr std::uint8_t stencil = stencil::eye;
  static constexpr int category() { return category::face; }

  /// The vertex colour's red is the eye flag.
  Eye() {
    vertex_color = VertexColor::control;
    receive_shadow = 0;
  }

  /// The direction of the texture's top, in the head's axes.
  Vec3f reference_axis{0, 1, 0};
  Parallax parallax;
  std::array<EyeLayer, layer_ramp_rows.size()> layers;
  /// Its red turns a layer's alpha into its weight.
  TextureSlot ramp;
  EyeMatcap matcap;

  void declare(auto& key) {
    Sensing::declare(key);
    key("reference_axis", reference_axis, signed_unit_range);
    key("parallax", parallax);
    key("layers", layers);
    key("ramp", ramp, data_table);
    key("matcap", matcap);
  }
};

template <Number T>
TangentFrame<T> eye_frame(const Eye& eye, const Vec3<T>& normal, const Axes& head) {
  const Vec3f& axis = eye.reference_axis;
  const Vec3f up = head.right * axis.x + head.up * axis.y + head.forward * axis.z;
  const Vec3<T> tangent = normalize(cross(as<T>(up), normal));
  return {tangent, cross(normal, tangent), normal};
}

template <Number T>
Vec3<T> paint_layers(const Eye& eye, Vec3<T> color, const Vec2<T>& uv, const Vec2<T>& pupil_uv,
                     const Uniforms& uniforms, Tracer<T>& trace) {
  for (std::size_t index = 0; index < eye.layers.size(); ++index) {
    const EyeLayer& layer = eye.layers[index];
    if (!layer.texture) continue;
    const auto scope = trace.group("layer");
    const Vec2<T> at =
        layer_uv(layer, lerp(uv, pupil_uv, T(layer.depth)), eye.parallax.centre, uniforms.time);
    const Rgba<T> texel = layer.texture.read_at(at, uniforms.profile, trace);
    const Vec3<T> paint = layer.convert ? each(texel.rgb(), approximate_linear<T>) : texel.rgb();
    const Vec2<T> on_curve{texel.a, layer_ramp_rows[index]};
    const T weight = (eye.ramp ? eye.ramp.look_up(on_curve, uniforms.profile, trace).r : texel.a) *
                     layer.opacity;
    trace("layer_uv", at);
    trace("layer_weight", weight);
    color = lerp(color, blend_layer(layer.blend, color, paint * as<T>(layer.color)), weight);
  }
  return color;
}

template <Number T>
Vec3<T> eye_reflection(const Eye& eye, const Vec2<T>& uv, const TangentFrame<T>& frame,
                       const Uniforms& uniforms, Tracer<T>& trace) {
  const EyeMatcap& matcap = eye.matcap;
  const T x = (uv.x - eye.parallax.centre.x) * matcap.scale;
  const T y = (eye.parallax.centre.y - uv.y) * matcap.scale;
  const T z = sqrt(max(1.0F - x * x - y * y, T(0.0F)));
  const Vec3<T> direction =
      frame.to_world(lerp(Vec3<T>{x, y, z}, Vec3<T>{0.0F, 0.0F, 1.0F}, T(matcap.normal_blend)));
  const Vec2<T> at = matcap_uv(direction, uniforms);
  trace("matcap_uv", at);
  const Vec3<T> texel = matcap.texture.look_up(at, uniforms.profile, trace).rgb();
  const auto bright =
      trace.branch("matcap_threshold", max(max(texel.x, texel.y), texel.z) >= matcap.threshold);
  return texel * as<T>(matcap.color) * select(bright, T(matcap.strength), T(0.0F));
}

template <Number T>
Surface<T> shade(const Eye& eye, const Fragment<T>& fragment, const Uniforms& uniforms,
                 Tracer<T>& trace) {
  const TangentFrame<T> frame = eye_frame(eye, normalize(fragment.normal), uniforms.head);
  const Vec3<T> view = towards_camera(fragment, uniforms);
  const Vec2<T> uv{fragment.uvs.x, fragment.uvs.y};
  const auto flagged = trace.branch("eye_flag", vertex_value(eye, fragment) > 0.5F);
  const Vec2<T> sunk = parallax_uv(
      eye.parallax, uv,
      {dot(view, frame.tangent), -dot(view, frame.bitangent), dot(view, frame.normal)}, trace);
  const Vec2<T> pupil_uv{select(flagged, sunk.x, uv.x), select(flagged, sunk.y, uv.y)};
  trace("pupil_uv", pupil_uv);

  Fragment<T> pupil = fragment;
  pupil.uvs = {pupil_uv.x, pupil_uv.y, fragment.uvs.z, fragment.uvs.w};
  const Vec3<T> plain = base_color(eye, pupil, uniforms, trace).rgb();
  const Vec3<T> base =
      select(flagged, paint_layers(eye, plain, uv, pupil_uv, uniforms, trace), plain);
  trace("base_color", base);

  // Both eyes pass into shade together, as the light goes behind the head.
  const T lit =
      linear_step(0.3F, 0.6F, half_lambert(as<T>(uniforms.head.forward), uniforms, trace));
  const Vec3<T> shade = shade_side(eye, base, pupil, uniforms, trace);
  Tones<T> tones = sense(eye, Tones<T>{lerp(shade, base, lit), shade, lit}, uniforms, trace);
  if (eye.matcap.texture) {
    const Vec3<T> reflection =
        select(flagged, eye_reflection(eye, uv, frame, uniforms, trace), grey(T(0.0F)));
    add_to_both(tones, reflection);
  }
  return finish(eye, tones, frame.normal, fragment, uniforms, trace);
}

}  // namespace assay
