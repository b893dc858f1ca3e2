// The toon shading of two maps: C is `color_texture`, S is `shade_texture` and H is `glow_texture`.
#pragma once

#include "materials/character.hpp"

namespace assay {

struct TwoMap : Character {
  static constexpr std::string_view type = "two_map";

  float threshold = 0;
  /// Only its green is read.
  TextureSlot glow_texture;
  float glow = 1;

  TwoMap() { shade_color = {1, 1, 1}; }

  void declare(auto& key) {
    Character::declare(key);
    key("threshold", threshold, signed_unit_range);
    key("glow_texture", glow_texture, data_map);
    key("glow", glow, radiance_range);
  }
};

template <Number T>
Surface<T> shade(const TwoMap& toon, const Fragment<T>& fragment, const Uniforms& uniforms,
                 Tracer<T>& trace) {
  const Vec3<T> normal = normalize(fragment.normal);
  const Vec3<T> base = base_color(toon, fragment, uniforms, trace).rgb();
  const Vec3<T> shade = shade_side(toon, base, fragment, uniforms, trace);
  const T n_dot_l = dot(normal, as<T>(uniforms.sun_direction));
  trace("base_color", base);
  trace("n_dot_l", n_dot_l);
  const auto lit = trace.branch("lit", n_dot_l > toon.threshold);
  Tones<T> tones{select(lit, base, shade), shade, select(lit, T(1.0F), T(0.0F))};
  if (toon.glow_texture) {
    const T glow = toon.glow_texture.read(fragment.uvs, uniforms.profile, trace).g * toon.glow;
    trace("glow", glow);
    add_to_both(tones, base * glow);
  }
  return finish(toon, tones, normal, fragment, uniforms, trace);
}

}  // namespace assay
