#pragma once

#include "materials/character.hpp"

namespace assay {

/// Where light turns to shade, and the colours along the way.
struct Terminator {
  float threshold = 0.5F;
  float softness = 0.02F;
  TextureSlot ramp;
  /// Added to the ramp's row. 0.5 turns five day rows into five night rows.
  float ramp_offset = 0;

  void declare(auto& key) {
    key("shade_threshold", threshold, Limits{-1, 2});
    key("shade_softness", softness, unit_range);
    key("shadow_ramp", ramp, color_table);
    key("ramp_offset", ramp_offset, signed_unit_range);
  }
};

template <Number T>
Tones<T> split_tones(const Terminator& terminator, const T& light, const Vec3<T>& base,
                     const Vec3<T>& shade, const T& ramp_row, const Uniforms& uniforms,
                     Tracer<T>& trace) {
  const float low = terminator.threshold - terminator.softness;
  const float high = terminator.threshold + terminator.softness;
  const T lit = low == high ? select(trace.branch("in_light", light > low), T(1.0F), T(0.0F))
                            : linear_step(low, high, light);
  trace("light", light);
  trace("lit", lit);
  const Vec3<T> color = lerp(shade, base, lit);
  if (!terminator.ramp) return {color, shade, lit};
  const auto ramp = [&](const T& u) {
    return terminator.ramp
        .look_up(Vec2<T>{u, ramp_row + terminator.ramp_offset}, uniforms.profile, trace)
        .rgb();
  };
  return {color * ramp(lit), shade * ramp(0.0F), lit};
}

}  // namespace assay
