// A material of your own: a dark pile that shines where it turns away from the camera.
#pragma once

#include "materials/character.hpp"

namespace studio {

using namespace assay;

struct Velvet : Character {
  static constexpr std::string_view type = "velvet";

  Vec3f sheen_color{0.9F, 0.55F, 0.7F};
  float sheen_power = 3;

  void declare(auto& key) {
    Character::declare(key);
    key("sheen_color", sheen_color, unit_range);
    key("sheen_power", sheen_power, Limits{1, 100});
  }
};

template <Number T>
Surface<T> shade(const Velvet& velvet, const Fragment<T>& fragment, const Uniforms& uniforms,
                 Tracer<T>& trace) {
  const Vec3<T> normal = normalize(fragment.normal);
  const Vec3<T> base = base_color(velvet, fragment, uniforms, trace).rgb();
  const T lit = smooth_step(0.35F, 0.75F, half_lambert(normal, uniforms, trace));
  const T grazing = saturate(1.0F - dot(normal, towards_camera(fragment, uniforms)));
  const T sheen = pow(grazing, T(velvet.sheen_power));
  trace("sheen", sheen);

  const Vec3<T> in_shade = shade_side(velvet, base, fragment, uniforms, trace);
  const Vec3<T> in_light = lerp(base, as<T>(velvet.sheen_color), sheen);
  return finish(velvet, Tones<T>{lerp(in_shade, in_light, lit), in_shade, lit}, normal, fragment,
                uniforms, trace);
}

}  // namespace studio
