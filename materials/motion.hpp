// Motion vectors, in UV units, and their compressed form.
#pragma once

#include "core/tracer.hpp"

namespace assay {

/// 127/255, though the target has 10 bits, so that no code decodes to exactly zero.
inline constexpr float motion_zero = 0.498039216F;

template <Number T>
T encode_motion(const T& motion) {
  const T root = sqrt(abs(motion));
  return select(motion < 0.0F, -root, root) * 0.5F + motion_zero;
}

template <Number T>
T motion_root(const T& stored) {
  return stored - motion_zero;
}

template <Number T>
T decode_motion(const T& stored) {
  const T q = motion_root(stored);
  const T square = (2.0F * q) * (2.0F * q);
  return select(q < 0.0F, -square, square);
}

/// From two clip positions without jitter. What was behind the camera comes from off the screen.
template <Number T>
Vec2<T> screen_motion(const Vec4<T>& now, const Vec4<T>& before, Tracer<T>& trace) {
  const auto was_ahead = trace.branch("was_ahead", before.w > 0.0F);
  const Vec2<T> motion{select(was_ahead, (now.x / now.w - before.x / before.w) * 0.5F, T(1.0F)),
                       select(was_ahead, (now.y / now.w - before.y / before.w) * 0.5F, T(1.0F))};
  trace("motion", motion);
  return motion;
}

}  // namespace assay
