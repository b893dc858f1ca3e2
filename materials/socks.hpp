// Sheer fabric over skin. It never reads the sensor.
#pragma once

#include "materials/terminator.hpp"

namespace assay {

struct Socks : Character {
  static constexpr std::string_view type = "socks";

  Terminator terminator;
  float ramp_row = 0.05F;
  Vec3f skin_color{0.9F, 0.68F, 0.58F};
  /// The share of skin that shows head on. Less shows as the fabric turns away.
  float sheerness = 0;
  Vec3f sheen_color{0, 0, 0};
  float shininess = 12;

  void declare(auto& key) {
    Character::declare(key);
    terminator.declare(key);
    key("ramp_row", ramp_row, unit_range);
    key("skin_color", skin_color, unit_range);
    key("sheerness", sheerness, unit_range);
    key("sheen_color", sheen_color, radiance_range);
    key("shininess", shininess, Limits{0, 10000});
  }
};

template <Number T>
Surface<T> shade(const Socks& socks, const Fragment<T>& fragment, const Uniforms& uniforms,
                 Tracer<T>& trace) {
  const Vec3<T> normal = normalize(fragment.normal);
  const T n_dot_v = saturate(dot(normal, towards_camera(fragment, uniforms)));
  const T skin = socks.sheerness * n_dot_v * n_dot_v * n_dot_v;
  const Vec3<T> base =
      lerp(base_color(socks, fragment, uniforms, trace).rgb(), as<T>(socks.skin_color), skin);
  trace("base_color", base);

  const T light = half_lambert(normal, uniforms, trace) * vertex_value(socks, fragment);
  Tones<T> tones =
      split_tones(socks.terminator, light, base, shade_side(socks, base, fragment, uniforms, trace),
                  T(socks.ramp_row), uniforms, trace);
  if (!is_black(socks.sheen_color)) {
    const T sheen = specular_lobe(normal, T(socks.shininess), fragment, uniforms, trace);
    tones.color = tones.color + as<T>(socks.sheen_color) * (sheen * tones.lit);
  }
  return finish(socks, tones, normal, fragment, uniforms, trace);
}

}  // namespace assay
