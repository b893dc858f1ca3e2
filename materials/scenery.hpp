// A plain surface, which the lighting stage lights.
#pragma once

#include "materials/normal_map.hpp"

namespace assay {

struct Scenery : Common {
  static constexpr std::string_view type = "scenery";
  static constexpr std::uint8_t stencil = stencil::scenery;
  [[nodiscard]] int category() const { return unlit ? category::unlit : category::scenery; }

  NormalMap normal_map;
  /// Baked light, which takes the place of the ambient light.
  TextureSlot light_map{.texture = nullptr, .uv_set = 1};
  /// The share of the sky that it mirrors when seen head on.
  float reflectance = 0;
  bool unlit = false;

  void declare(auto& key) {
    Common::declare(key);
    normal_map.declare(key);
    key("light_map", light_map, color_map);
    key("reflectance", reflectance, unit_range);
    key("unlit", unlit);
  }
};

/// `aux` is the light that leaves it whatever the sun does, and `scalar` its share of the ambient.
template <Number T>
Surface<T> shade(const Scenery& scenery, const Fragment<T>& fragment, const Uniforms& uniforms,
                 Tracer<T>& trace) {
  const Vec3<T> base = base_color(scenery, fragment, uniforms, trace).rgb();
  const Vec3<T> normal = mapped_normal(scenery.normal_map, fragment, uniforms, trace);
  trace("base_color", base);
  trace("normal", normal);
  Vec3<T> glow = emitted(scenery, fragment, uniforms, trace);
  if (scenery.light_map) {
    glow = glow + base * scenery.light_map.read(fragment.uvs, uniforms.profile, trace).rgb();
  }
  return {normal, with_alpha(base, scenery.reflectance), with_alpha(glow, 1.0F),
          scenery.light_map ? 0.0F : 1.0F};
}

}  // namespace assay
