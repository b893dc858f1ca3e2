// Exponentials, logarithms and trigonometry from add, multiply, divide and square root alone, so
// that every machine gives the same bits. Each reduces its argument, then sums a Taylor series to
// below float precision. docs/numerics.md has the measured errors.
#pragma once

#include <limits>
#include <numbers>

#include "core/number.hpp"

namespace assay {

/// `float` or `Lanes`: types whose bits can be taken apart. The traced and range types have
/// overloads of their own, built on these.
template <class T>
concept PlainFloats = requires(T x) {
  { from_bits(to_bits(x)) } -> std::same_as<T>;
};

inline constexpr float pi = std::numbers::pi_v<float>;

namespace detail {

/// first + x * (rest...), by Horner's rule.
template <class T, class... Rest>
T polynomial(const T& x, float first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return T(first);
  } else {
    return first + x * polynomial(x, rest...);
  }
}

template <class T>
T not_a_number() {
  return T(std::numeric_limits<float>::quiet_NaN());
}

/// sin(x + quarter_turns * pi / 2).
template <class T>
T shifted_sine(const T& x, Int quarter_turns) {
  // Past this the products below are no longer exact.
  constexpr float largest = 8192.0F;
  const T turns = round_even(clamp(x, -largest, largest) * (2.0F / pi));
  // pi / 2 in four parts, the first three of 11 bits at most (Cody and Waite).
  const T r =
      x - turns * 0x1.92p0F - turns * 0x1.fb4p-12F - turns * 0x1.444p-24F - turns * 0x1.68c234p-39F;
  const T r2 = r * r;
  const T sine = r + r * r2 * polynomial(r2, -1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880);
  const T cosine =
      polynomial(r2, 1.0F, -0.5F, 1.0F / 24, -1.0F / 720, 1.0F / 40320, -1.0F / 3628800);
  const auto quadrant = to_int(turns) + quarter_turns;
  const T magnitude = select((quadrant & 1) == 0, sine, cosine);
  const T result = select((quadrant & 2) == 0, magnitude, -magnitude);
  return select(abs(x) <= largest, result, not_a_number<T>());
}

}  // namespace detail

/// Exact for whole numbers. Underflows gradually to 0 and overflows to infinity.
template <PlainFloats T>
T exp2(const T& x) {
  const T bounded = clamp(x, -151.0F, 129.0F);
  const T whole = round_even(bounded);
  // The coefficients are ln(2)^k / k!.
  const T mantissa =
      detail::polynomial(bounded - whole, 1.0F, 0.693147181F, 0.240226507F, 5.55041087e-2F,
                         9.61812911e-3F, 1.33335581e-3F, 1.54035304e-4F, 1.52527338e-5F);
  // Scaled in two halves, as 2^whole itself may be no normal float.
  const auto exponent = to_int(whole);
  const auto half = exponent >> 1;
  const T result =
      mantissa * from_bits((half + 127) << 23) * from_bits((exponent - half + 127) << 23);
  return select(abs(x) <= infinity, result, x);
}

/// Exact for powers of two. Gives -infinity for 0, and NaN below it.
template <PlainFloats T>
T log2(const T& x) {
  const auto denormal = x < 0x1p-126F;
  const auto bits = to_bits(abs(select(denormal, x * 0x1p24F, x)));
  // x = m * 2^exponent, with m from sqrt(1/2) to sqrt(2).
  const auto exponent = (bits - to_bits(0.707106781F)) >> 23;
  const T m = from_bits(bits - (exponent << 23));
  // log2(m) = 2 * atanh(s) / ln(2).
  const T s = (m - 1.0F) / (m + 1.0F);
  const T series = s * detail::polynomial(s * s, 2.88539008F, 0.961796694F, 0.577078016F,
                                          0.412198583F, 0.320598898F);
  const T result = to_float(exponent) - select(denormal, T(24.0F), T(0.0F)) + series;
  const T special = select(x == 0.0F, T(-infinity), select(x > 0.0F, x, detail::not_a_number<T>()));
  return select((x > 0.0F) & (x < infinity), result, special);
}

/// exp2(y * log2(x)), as on a GPU, so a negative `x` gives NaN. Any `x` to the power 0 is 1.
template <class T>
requires PlainFloats<T> || Number<T> T pow(const T& x, const T& y) {
  return select(y == 0.0F, T(1.0F), exp2(y * log2(x)));
}

/// Radians, up to 8192 either way. NaN beyond that.
template <PlainFloats T>
T sin(const T& x) {
  return detail::shifted_sine(x, 0);
}

template <PlainFloats T>
T cos(const T& x) {
  return detail::shifted_sine(x, 1);
}

template <class T>
requires PlainFloats<T> || Number<T> T tan(const T& x) { return sin(x) / cos(x); }

/// The angle of the finite point (x, y), from -pi to pi. The origin gives 0.
template <class T>
requires PlainFloats<T> || Number<T> T atan2(const T& y, const T& x) {
  const auto steep = abs(y) > abs(x);
  const T near = select(steep, abs(x), abs(y));
  const T far = select(steep, abs(y), abs(x));
  const T slope = select((near == 0.0F) & (far == 0.0F), T(0.0F), near / far);
  // Past tan(pi / 8), measure from the diagonal.
  const auto diagonal = slope > 0.414213562F;
  const T t = select(diagonal, (slope - 1.0F) / (slope + 1.0F), slope);
  const T t2 = t * t;
  const T series = t + t * t2 *
                           detail::polynomial(t2, -1.0F / 3, 1.0F / 5, -1.0F / 7, 1.0F / 9,
                                              -1.0F / 11, 1.0F / 13, -1.0F / 15, 1.0F / 17);
  const T octant = select(diagonal, series + pi / 4, series);
  const T quadrant = select(steep, pi / 2 - octant, octant);
  const T half = select(x < 0.0F, pi - quadrant, quadrant);
  return select(y < 0.0F, -half, half);
}

template <class T>
requires PlainFloats<T> || Number<T> T asin(const T& x) {
  return atan2(x, sqrt((1.0F - x) * (1.0F + x)));
}

template <class T>
requires PlainFloats<T> || Number<T> T acos(const T& x) {
  return atan2(sqrt((1.0F - x) * (1.0F + x)), x);
}

/// Abramowitz and Stegun's 4.4.46. It is as near as `acos` with other bits, and needs no division.
template <class T>
requires PlainFloats<T> || Number<T> T quick_acos(const T& x) {
  const T size = abs(x);
  const T acute =
      sqrt(1.0F - size) * detail::polynomial(size, 1.5707963050F, -0.2145988016F, 0.0889789874F,
                                             -0.0501743046F, 0.0308918810F, -0.0170881256F,
                                             0.0066700901F, -0.0012624911F);
  return select(x < 0.0F, pi - acute, acute);
}

}  // namespace assay
