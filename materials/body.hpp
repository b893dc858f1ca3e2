#pragma once

#include "materials/toon.hpp"

namespace assay {

struct Body : Toon {
  static constexpr std::string_view type = "body";
};

template <Number T>
Surface<T> shade(const Body& body, const Fragment<T>& fragment, const Uniforms& uniforms,
                 Tracer<T>& trace) {
  const Control<T> control = read_control(body.control_map, fragment, uniforms, trace);
  const Vec3<T> normal = mapped_normal(body.normal_map, fragment, uniforms, trace);
  trace("normal", normal);
  return shade_toon(body, control, normal, fragment, uniforms, trace);
}

}  // namespace assay
