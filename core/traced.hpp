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

/// An operation that made a NaN or an infinity, and what it was given.
struct Origin {
  const char* operation = nullptr;
  std::array<float, 2> operands{};
  int operand_count = 0;
};

struct TracedFloat {
  float value = 0;
  /// The first on this value's way, if any. A finite value has one only if a NaN was swallowed, as
  /// `saturate` would. Infinities pass inside `pow` every day.
  Origin origin;

  TracedFloat() = default;
  TracedFloat(float input) : TracedFloat(input, "input") {}

  template <std::same_as<TracedFloat>... Operands>
  TracedFloat(float result, const char* operation, const Operands&... operands) : value(result) {
    (inherit(operands), ...);
    if (origin.operation == nullptr && !std::isfinite(result)) {
      origin = {operation, {operands.value...}, sizeof...(operands)};
    }
  }

  explicit operator float() const { return value; }

  using F = TracedFloat;
  friend F operator+(F a, F b) { return {a.value + b.value, "add", a, b}; }
  friend F operator-(F a, F b) { return {a.value - b.value, "subtract", a, b}; }
  friend F operator*(F a, F b) { return {a.value * b.value, "multiply", a, b}; }
  friend F operator/(F a, F b) { return {a.value / b.value, "divide", a, b}; }
  friend F operator-(F a) { return {-a.value, "negate", a}; }

  friend TracedBool operator<(F a, F b) { return {a.value < b.value, abs(a.value - b.value)}; }
  friend TracedBool operator<=(F a, F b) { return {a.value <= b.value, abs(a.value - b.value)}; }
  friend TracedBool operator==(F a, F b) { return {a.value == b.value, abs(a.value - b.value)}; }

  friend F select(TracedBool condition, F a, F b) { return condition.value ? a : b; }
  friend F min(F a, F b) { return {a.value < b.value ? a.value : b.value, "min", a, b}; }
  friend F max(F a, F b) { return {a.value > b.value ? a.value : b.value, "max", a, b}; }

 private:
  void inherit(const TracedFloat& operand) {
    if (origin.operation == nullptr && operand.origin.operation != nullptr &&
        !(std::isfinite(value) && std::isinf(operand.value))) {
      origin = operand.origin;
    }
  }
};

inline TracedFloat abs(TracedFloat a) { return {abs(a.value), "abs", a}; }
inline TracedFloat sqrt(TracedFloat a) { return {sqrt(a.value), "sqrt", a}; }
inline TracedFloat floor(TracedFloat a) { return {floor(a.value), "floor", a}; }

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
Traced sample_compare(const Image& depths, const Sampler& sampler, const Vec2<Traced>& uv,
                      const Traced& reference, const Profile& profile);

}  // namespace assay
