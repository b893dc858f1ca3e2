// The model of `cloth` and `body`: a control map that picks one of five parameter groups and steers
// the split of light from shade, a hard highlight, metal, and two ramps.
#pragma once

#include "materials/control_map.hpp"
#include "materials/normal_map.hpp"
#include "materials/terminator.hpp"

namespace assay {

struct Toon : Sensing {
  NormalMap normal_map;
  ControlMap control_map;
  Terminator terminator;
  /// A matcap that multiplies the base colour of metal. Without one, nothing is metal.
  TextureSlot metal_texture;
  float metal_threshold = 0.9F;
  /// Colours the highlight of metal, by the lobe's value.
  TextureSlot specular_ramp;
  /// A matcap that is added everywhere.
  TextureSlot matcap_texture;
  Vec3f matcap_color{1, 1, 1};

  void declare(auto& key) {
    Sensing::declare(key);
    normal_map.declare(key);
    control_map.declare(key);
    terminator.declare(key);
    key("metal_texture", metal_texture, color_table);
    key("metal_threshold", metal_threshold, unit_range);
    key("specular_ramp", specular_ramp, color_table);
    key("matcap_texture", matcap_texture, color_table);
    key("matcap_color", matcap_color, radiance_range);
  }
};

template <Number T>
Surface<T> shade_toon(const Toon& material, const Control<T>& control, const Vec3<T>& normal,
                      const Fragment<T>& fragment, const Uniforms& uniforms, Tracer<T>& trace) {
  const Profile& profile = uniforms.profile;
  Vec3<T> base = base_color(material, fragment, uniforms, trace).rgb();
  float metal_above = infinity;
  if (material.metal_texture) metal_above = material.metal_threshold;
  const auto metal = trace.branch("metal", control.specular > metal_above);
  if (any(metal)) {
    const auto scope = trace.group("metal", metal);
    const Vec3<T> response =
        material.metal_texture.look_up(matcap_uv(normal, uniforms), profile, trace).rgb();
    base = select(metal, base * response, base);
  }
  trace("base_color", base);

  const T light =
      half_lambert(normal, uniforms, trace) * control.occlusion * vertex_value(material, fragment);
  const Vec3<T> shade = shade_side(material, base, fragment, uniforms, trace) * control.shade_color;
  Tones<T> tones =
      split_tones(material.terminator, light, base, shade, control.ramp_row, uniforms, trace);

  if (const auto shiny = !(control.specular == 0.0F); any(shiny)) {
    const auto scope = trace.group("specular", shiny);
    const T lobe = specular_lobe(normal, control.shininess, fragment, uniforms, trace);
    Vec3<T> highlight = grey(hard_highlight(lobe, control, trace) * control.specular);
    if (material.specular_ramp && any(metal)) {
      const auto on_metal = trace.group("metal", metal);
      const Vec3<T> ramp =
          material.specular_ramp.look_up(Vec2<T>{lobe, 0.5F}, profile, trace).rgb();
      highlight = select(metal, ramp, highlight);
    }
    tones.color = tones.color + highlight * control.highlight_color * tones.lit;
  }
  if (material.matcap_texture) {
    const Vec3<T> matcap =
        material.matcap_texture.look_up(matcap_uv(normal, uniforms), profile, trace).rgb() *
        as<T>(material.matcap_color);
    add_to_both(tones, matcap);
  }
  return finish(material, sense(material, tones, uniforms, trace), normal, fragment, uniforms,
                trace);
}

}  // namespace assay
