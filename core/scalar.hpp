// The primitives of a number type, for one plain `float` and one plain `Int`. Formulas written
// over a number type also work on these, with the same bits as in any SIMD lane.
#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <limits>

namespace assay {

using Int = std::int32_t;

inline constexpr float infinity = std::numeric_limits<float>::infinity();

template <class S>
concept Scalar = std::same_as<S, float> || std::same_as<S, Int>;

template <Scalar S>
constexpr S select(bool condition, S if_true, S if_false) {
  return condition ? if_true : if_false;
}

/// `b` if either is NaN, or if they are equal.
template <Scalar S>
constexpr S min(S a, S b) {
  return a < b ? a : b;
}

/// `b` if either is NaN, or if they are equal.
template <Scalar S>
constexpr S max(S a, S b) {
  return a > b ? a : b;
}

constexpr bool any(bool condition) { return condition; }

constexpr Int to_bits(float x) { return std::bit_cast<Int>(x); }
constexpr float from_bits(Int bits) { return std::bit_cast<float>(bits); }

constexpr float to_float(Int x) { return static_cast<float>(x); }
/// Truncates. `x` must be a number within the range of `Int`, as CPUs disagree beyond it.
constexpr Int to_int(float x) { return static_cast<Int>(x); }

// IEEE 754 defines these four exactly, so the C library cannot vary them. They are templates so
// that a double is refused, not narrowed.

template <std::same_as<float> F>
F abs(F x) {
  return std::fabs(x);
}

template <std::same_as<float> F>
F sqrt(F x) {
  return std::sqrt(x);
}

template <std::same_as<float> F>
F floor(F x) {
  return std::floor(x);
}

template <std::same_as<float> F>
F round_even(F x) {
  return std::rint(x);
}

/// a * b + c by way of doubles, which hold the product exactly. It differs from a fused instruction
/// only where the second rounding meets a tie, and needs none.
inline float fused(float a, float b, float c) {
  return static_cast<float>(static_cast<double>(a) * static_cast<double>(b) +
                            static_cast<double>(c));
}

/// The 32-bit word number `index` from `base`.
inline Int gather(const void* base, Int index) {
  Int word = 0;
  std::memcpy(&word, static_cast<const char*>(base) + std::ptrdiff_t{index} * 4, 4);
  return word;
}

}  // namespace assay
