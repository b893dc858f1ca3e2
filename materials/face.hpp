// A face, whose shadow comes from a painted threshold map and not from its normals.
#pragma once

#include "materials/control_map.hpp"
#include "materials/expression.hpp"

namespace assay {

/// A local band, such as the lit triangle on a shaded cheek. It shows while the light's phase is
/// above the map's blue and below its green.
struct SecondarySdf {
  bool enabled = true;
  /// Below this u the first scale and offset apply, and from it on the second.
  float boundary = 0.5F;
  std::array<float, 2> scale{1, 1};
  std::array<float, 2> offset{0, 0};
  float softness = 0.01F;
  /// The light inside the band.
  float level = 1;

  void declare(auto& key) {
    key("enabled", enabled);
    key("boundary", boundary, unit_range);
    key("scale", scale, Limits{-100, 100});
    key("offset", offset, Limits{-100, 100});
    key("softness", softness, unit_range);
    key("level", level, unit_range);
  }
};

struct Face : Sensing {
  static constexpr std::string_view type = "face";
  static constexpr int category() { return category::face; }

  Face() { receive_shadow = 0; }

  /// Painted for light from the head's +X side. Without one the face is always lit.
  TextureSlot sdf;
  /// -1 never, 0 when the light is on the other side, 1 always.
  int mirror = -1;
  float threshold_offset = 0;
  float steepness = 100;
  float threshold_min = 0.03F;
  float threshold_max = 0.97F;
  float dark_end = 0;
  float bright_end = 1;
  SecondarySdf secondary;
  ControlMap control_map;
  Expression expression;

  void declare(auto& key) {
    Sensing::declare(key);
    key("sdf", sdf, data_decal);
    key("mirror", mirror, signed_unit_range);
    key("threshold_offset", threshold_offset, signed_unit_range);
    key("steepness", steepness, Limits{0, 1e6F});
    key("threshold_min", threshold_min, unit_range);
    key("threshold_max", threshold_max, Limits{threshold_min, 1});
    key("dark_end", dark_end, unit_range);
    key("bright_end", bright_end, unit_range);
    key("secondary", secondary);
    control_map.declare(key);
    key("expression", expression);
  }
};

/// The light's direction in two planes of the head. In both, y is the forward component.
template <class T>
struct LocalLight {
  Vec2<T> right_forward;
  Vec2<T> up_forward;
};

/// The vertex stage. Its result is the same at every vertex, so it interpolates exactly.
template <Number T>
LocalLight<T> local_light(const Uniforms& uniforms) {
  const Vec3<T> light = as<T>(uniforms.sun_direction);
  const T forward = dot(light, as<T>(uniforms.head.forward));
  const auto in_plane = [&](const Vec3f& axis) {
    const T along = dot(light, as<T>(axis));
    const T size = max(sqrt(along * along + forward * forward), T(0.0001F));
    return Vec2<T>{along / size, forward / size};
  };
  return {in_plane(uniforms.head.right), in_plane(uniforms.head.up)};
}

template <Number T>
T face_light_threshold(const Face& face, const T& facing) {
  return clamp(0.5F - 0.5F * facing + face.threshold_offset, face.threshold_min,
               face.threshold_max);
}

/// How lit this texel of the face is, from `dark_end` to `bright_end`.
template <Number T>
T main_sdf(const Face& face, const Rgba<T>& sdf, const T& light_threshold, Tracer<T>& trace) {
  // Alpha and red hold the upper and lower halves of one threshold.
  const T sdf_threshold =
      select(trace.branch("sdf_alpha", sdf.a > 0.0001F), 0.5F * (sdf.a + 1.0F), 0.5F * sdf.r);
  const T delta = (sdf_threshold - light_threshold) * face.steepness;
  trace("sdf_threshold", sdf_threshold);
  trace("light_threshold", light_threshold);
  trace("delta", delta);
  const T falloff = exp2(-49.828922F * abs(delta));
  const T lit_side = select(trace.branch("on_lit_side", delta >= 0.0F), 1.0F / (1.0F + falloff),
                            falloff / (1.0F + falloff));
  const T face_light = lerp(T(face.dark_end), T(face.bright_end), lit_side);
  trace("falloff", falloff);
  trace("lit_side", lit_side);
  trace("face_light", face_light);
  return face_light;
}

template <Number T>
T secondary_sdf(const SecondarySdf& params, const Rgba<T>& sdf, const T& u,
                const T& light_threshold, Tracer<T>& trace) {
  const auto phase_for = [&](int side) {
    return light_threshold * params.scale[side] + params.offset[side];
  };
  const T phase = fraction(select(u < params.boundary, phase_for(0), phase_for(1)));
  const T band = smooth_step(0, params.softness, sdf.g - phase) *
                 smooth_step(0, params.softness, phase - sdf.b);
  trace("band", band);
  return band;
}

template <Number T>
T face_lit(const Face& face, const LocalLight<T>& light, const Fragment<T>& fragment,
           const Uniforms& uniforms, Tracer<T>& trace) {
  const float mirror_below = face.mirror == 0 ? 0.0F : to_float(face.mirror) * 2;
  Vec2<T> uv = face.sdf.place(fragment.uvs);
  uv.x = select(trace.branch("mirrored", light.right_forward.x < mirror_below), 1.0F - uv.x, uv.x);
  const Rgba<T> sdf = face.sdf ? face.sdf.read_placed(uv, uniforms.profile, trace)
                               : Rgba<T>{1.0F, 0.0F, 0.0F, 1.0F};
  trace("facing", light.right_forward.y);
  trace.detail("sdf", sdf);
  const T light_threshold = face_light_threshold(face, light.right_forward.y);
  const T face_light = main_sdf(face, sdf, light_threshold, trace);
  if (!face.secondary.enabled) return face_light;
  return lerp(face_light, T(face.secondary.level),
              secondary_sdf(face.secondary, sdf, uv.x, light_threshold, trace));
}

template <Number T>
Surface<T> shade(const Face& face, const Fragment<T>& fragment, const Uniforms& uniforms,
                 Tracer<T>& trace) {
  const LocalLight<T> light = local_light<T>(uniforms);
  const T lit = face_lit(face, light, fragment, uniforms, trace);
  const Control<T> control = read_control(face.control_map, fragment, uniforms, trace);
  const Vec3<T> normal = normalize(fragment.normal);
  const Vec3<T> base = base_color(face, fragment, uniforms, trace).rgb();
  trace("base_color", base);
  const Vec3<T> shade = shade_side(face, base, fragment, uniforms, trace) * control.shade_color;

  // Occlusion keeps a region in shade, such as the one under a fringe.
  Tones<T> tones{{}, shade, lit * control.occlusion};
  tones.color = lerp(shade, base, tones.lit);
  if (const auto shiny = !(control.specular == 0.0F); any(shiny)) {
    const auto scope = trace.group("specular", shiny);
    const T lobe = specular_lobe(normal, control.shininess, fragment, uniforms, trace);
    const T highlight = hard_highlight(lobe, control, trace) * control.specular * tones.lit;
    tones.color = tones.color + control.highlight_color * highlight;
  }

  if (const Expression& expression = face.expression; expression.atlas) {
    const Rgba<T> paint = expression_color(expression, fragment, uniforms, trace);
    const T darkening = lerp(T(expression.shadow_behind), T(expression.shadow_in_front),
                             saturate(light.up_forward.y));
    const Vec3<T> shaded = paint.rgb() * lerp(grey(T(1.0F)), as<T>(face.shade_color), darkening);
    tones.color = lerp(tones.color, lerp(shaded, paint.rgb(), tones.lit), paint.a);
    tones.shade = lerp(tones.shade, shaded, paint.a);
  }
  return finish(face, sense(face, tones, uniforms, trace), normal, fragment, uniforms, trace);
}

}  // namespace assay
