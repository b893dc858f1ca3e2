// From scene light to what a display shows.
#pragma once

#include "core/tracer.hpp"
#include "materials/parameters.hpp"

namespace assay {

struct Final {
  /// A factor.
  float exposure = 1;
  /// Values up to here pass unchanged, and greater ones bend towards 1. At 1 they are clipped.
  float shoulder = 1;
  Vec3f tint{1, 1, 1};

  void declare(auto& key) {
    key("exposure", exposure, radiance_range);
    key("shoulder", shoulder, unit_range);
    key("tint", tint, radiance_range);
  }
};

template <Number T>
Vec3<T> tone_map(const Final& settings, const Vec3<T>& color, Tracer<T>& trace) {
  const Vec3<T> exposed = color * (as<T>(settings.tint) * settings.exposure);
  trace("exposed", exposed);
  if (settings.shoulder == 1) return exposed;
  const float room = 1 - settings.shoulder;
  return each(exposed, [&](const T& x) {
    // A hyperbola that leaves the line with the same slope.
    return select(x > settings.shoulder, 1.0F - room * room / (x - settings.shoulder + room), x);
  });
}

}  // namespace assay
