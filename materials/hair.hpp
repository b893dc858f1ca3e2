// Ramp shading with a ring of highlight. Cards use the alpha test that every material has.
#pragma once

#include "materials/control_map.hpp"
#include "materials/terminator.hpp"

namespace assay {

/// Lies where the normal, in view space, has this much y.
struct HighlightBand {
  Vec3f color{0.2F, 0.2F, 0.2F};
  float height = 0.45F;
  /// To either side, where the control map's highlight size is 1.
  float width = 0.12F;
  float softness = 0.02F;
  /// The share that is left in shade.
  float in_shade = 0.25F;

  void declare(auto& key) {
    key("color", color, radiance_range);
    key("height", height, signed_unit_range);
    key("width", width, Limits{0, 2});
    key("softness", softness, unit_range);
    key("in_shade", in_shade, unit_range);
  }
};

struct Hair : Sensing {
  static constexpr std::string_view type = "hair";

  /// The control map's specular strength masks the band.
  Hair() { control_map.control = {1, 1, 1, 0}; }

  ControlMap control_map;
  Terminator terminator;
  HighlightBand band;

  void declare(auto& key) {
    Sensing::declare(key);
    control_map.declare(key);
    terminator.declare(key);
    key("band", band);
  }
};

template <Number T>
Surface<T> shade(const Hair& hair, const Fragment<T>& fragment, const Uniforms& uniforms,
                 Tracer<T>& trace) {
  const Control<T> control = read_control(hair.control_map, fragment, uniforms, trace);
  const Vec3<T> normal = normalize(fragment.normal);
  const Vec3<T> base = base_color(hair, fragment, uniforms, trace).rgb();
  trace("base_color", base);
  const T light =
      half_lambert(normal, uniforms, trace) * control.occlusion * vertex_value(hair, fragment);
  const Vec3<T> shade = shade_side(hair, base, fragment, uniforms, trace) * control.shade_color;
  Tones<T> tones =
      split_tones(hair.terminator, light, base, shade, control.ramp_row, uniforms, trace);

  const T distance = abs(dot(normal, as<T>(uniforms.view_up)) - hair.band.height);
  const T band =
      control.specular *
      smooth_step(0, hair.band.softness, hair.band.width * control.highlight_size - distance);
  trace("band", band);
  const Vec3<T> shine = as<T>(hair.band.color) * control.highlight_color * band;
  tones.color = tones.color + shine * lerp(T(hair.band.in_shade), T(1.0F), tones.lit);
  tones.shade = tones.shade + shine * hair.band.in_shade;
  return finish(hair, sense(hair, tones, uniforms, trace), normal, fragment, uniforms, trace);
}

}  // namespace assay
