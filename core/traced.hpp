// The number type that debugs: one quad with the very bits of `Lanes`, which also remembers where
// a NaN or an infinity began, and how near each comparison was to going the other way.
#pragma once

#include <cmath>

#include "core/math.hpp"
#include "core/profile.hpp"
#include "core/texture.hpp"
#include "core/tracer.hpp"

namespace assay {

struct TracedBool {
  bool value = false;
  /// How far the operands would have to move to flip it.
  float margin = infinity;

  friend TracedBool operator!(TracedBool a) { return {!a.value, a.margin}; }
  friend TracedBool operator&(TracedBool a, TracedBool b) {
    if (a.value != b.value) return a.value ? b : a;
    return {a.value, a.value ? min(a.margin, b.margin) : max(a.margin, b.margin)};
  }
  friend TracedBool operator|(TracedBool a, TracedBool b) { return !((!a) & (!b)); }
};

inline bool any(TracedBool condition) { return condition.value; }

struct TracedFloat {
  float value = 0;
  /// For a value that is not finite: the first operation on its way that was not.
  const char* origin = nullptr;

  TracedFloat() = default;
  TracedFloat(float input) : value(input), origin(std::isfinite(input) ? nullptr : "input") {}
  TracedFloat(float result, const char* operation, TracedFloat a, TracedFloat b) : value(result) {
    if (std::isfinite(result)) return;
    origin = a.origin != nullptr ? a.origin : (b.origin != nullptr ? b.origin : operation);
  }

  using F = TracedFloat;
  friend F operator+(F a, F b) { return {a.value + b.value, "add", a, b}; }
  friend F operator-(F a, F b) { return {a.value - b.value, "subtract", a, b}; }
  friend F operator*(F a, F b) { return {a.value * b.value, "multiply", a, b}; }
  friend F operator/(F a, F b) { return {a.value / b.value, "divide", a, b}; }
  friend F operator-(F a) { return {-a.value, "negate", a, a}; }

  friend TracedBool operator<(F a, F b) { return {a.value < b.value, abs(a.value - b.value)}; }
  friend TracedBool operator<=(F a, F b) { return {a.value <= b.value, abs(a.value - b.value)}; }
  friend TracedBool operator==(F a, F b) { return {a.value == b.value, abs(a.value - b.value)}; }

  friend F select(TracedBool condition, F a, F b) { return condition.value ? a : b; }
  friend F min(F a, F b) { return select(a < b, a, b); }
  friend F max(F a, F b) { return select(b < a, a, b); }
};

inline TracedFloat abs(TracedFloat a) { return {abs(a.value), "abs", a, a}; }
inline TracedFloat sqrt(TracedFloat a) { return {sqrt(a.value), "sqrt", a, a}; }
inline TracedFloat floor(TracedFloat a) { return {floor(a.value), "floor", a, a}; }

using Traced = Quad<TracedFloat>;

template <>
struct Tracer<Traced> : Recorder<Traced> {};

Traced exp2(const Traced& x);
Traced log2(const Traced& x);
Traced sin(const Traced& x);
Traced cos(const Traced& x);

Rgba<Traced> sample_level(const Texture& texture, const Vec2<Traced>& uv, const Traced& lod,
                          const Profile& profile);
Rgba<Traced> sample(const Texture& texture, const Vec2<Traced>& uv, const Profile& profile);

}  // namespace assay
