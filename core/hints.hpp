// What a stage knows and plain intervals do not. While rendering, each is the plain operation.
// core/range.hpp has the forms that make use of them.
#pragma once

#include <array>

#include "core/tracer.hpp"

namespace assay {

/// What the graphics APIs allow `sin` and `cos` to be off by.
inline constexpr float wave_error = 0x1p-11F;

/// For a value that a device may get wrong by this much.
template <class T>
T give_or_take(const T& x, const std::type_identity_t<T>& /*error*/) {
  return x;
}

/// For a value that its formula keeps between two others, whatever its inputs.
template <Number T>
T known_between(const T& x, const T& /*low*/, const T& /*high*/) {
  return x;
}

/// A floor across which the stage's result jumps.
template <Number T>
T hard_floor(const T& x, Tracer<T>& /*trace*/) {
  return floor(x);
}

/// A floor across which the stage's result is smooth, so that either side will do.
template <Number T>
T smooth_floor(const T& x) {
  return floor(x);
}

/// As arithmetic with so many bits after the leading one would give it, from 1 to 23. It is
/// Veltkamp's splitting, which plain intervals cannot follow.
template <Number T>
T round_mantissa(const T& x, int bits) {
  if (bits == 23) return x;
  const T scaled = x * to_float((1 << (23 - bits)) + 1);
  return scaled - (scaled - x);
}

/// For a value whose range is narrower by another formula, which but for rounding is equal.
template <Number T, class Formula>
Vec3<T> same_as(const Vec3<T>& value, Formula /*other*/) {
  return value;
}

/// For weights that add up to 1.
template <Number T>
Vec3<T> weighted_mean(const std::array<Vec3<T>, 4>& values, const std::array<T, 4>& weights) {
  return values[0] * weights[0] + values[1] * weights[1] + values[2] * weights[2] +
         values[3] * weights[3];
}

}  // namespace assay
