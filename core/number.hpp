// What a stage may do with its number type, and the helpers that follow from that.
#pragma once

#include <concepts>
#include <utility>

#include "core/quad.hpp"
#include "core/scalar.hpp"

namespace assay {

/// Whole 2x2 quads of floats: `Lanes` to render, `Traced` to debug and `Range` to bound.
/// A stage branches on one only through masks.
template <class T>
concept Number = requires(T a, T b) {
  T(1.0F);
  { -a + b - a* b / a } -> std::same_as<T>;
  { select(((a < b) & (a <= b)) | !(a == b), a, b) } -> std::same_as<T>;
  { min(abs(a), max(sqrt(a), floor(b))) } -> std::same_as<T>;
  { shuffle<0, 1, 2, 3>(a) } -> std::same_as<T>;
  { any(a < b) } -> std::same_as<bool>;
};

template <class T>
using MaskOf = decltype(std::declval<T>() < std::declval<T>());

/// The integers that go with `float` or `Lanes`.
template <class T>
using IntsOf = decltype(to_bits(std::declval<T>()));

/// NaN gives `low`.
template <class T>
T clamp(const T& x, float low, float high) {
  return min(max(x, T(low)), T(high));
}

/// Clamps to 0..1. NaN and -0 give 0.
template <class T>
T saturate(const T& x) {
  return clamp(x, 0.0F, 1.0F);
}

template <class Value, class T>
Value lerp(const Value& from, const Value& to, const T& share) {
  return from + (to - from) * share;
}

/// 0 at `low`, 1 at `high` and linear between. With equal ends it is a step, to 1 above them.
template <class T>
T linear_step(float low, float high, const T& x) {
  if (low == high) return select(x > low, T(1.0F), T(0.0F));
  return saturate((x - low) * (1.0F / (high - low)));
}

/// `linear_step` with eased ends.
template <class T>
T smooth_step(float low, float high, const T& x) {
  const T t = linear_step(low, high, x);
  return t * t * (3.0F - 2.0F * t);
}

template <class T>
T fraction(const T& x) {
  return x - floor(x);
}

enum class Derivatives {
  fine,    ///< Each pixel takes the difference along its own row or column of the quad.
  coarse,  ///< The whole quad takes the differences at its top left pixel.
  either,  ///< Fine, but a range also holds what any other choice would give.
};

/// The change towards the right.
template <Number T>
T ddx(const T& v, Derivatives kind) {
  if (kind == Derivatives::coarse) return shuffle<1, 1, 1, 1>(v) - shuffle<0, 0, 0, 0>(v);
  return shuffle<1, 1, 3, 3>(v) - shuffle<0, 0, 2, 2>(v);
}

/// The change downwards.
template <Number T>
T ddy(const T& v, Derivatives kind) {
  if (kind == Derivatives::coarse) return shuffle<2, 2, 2, 2>(v) - shuffle<0, 0, 0, 0>(v);
  return shuffle<2, 3, 2, 3>(v) - shuffle<0, 1, 0, 1>(v);
}

}  // namespace assay
