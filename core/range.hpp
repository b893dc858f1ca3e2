// The number type that bounds: one quad of intervals. A result holds all that a device may compute
// from inputs inside the operands, by the precision rules of Vulkan, which are the loosest.
#pragma once

#include "core/hints.hpp"
#include "core/lanes.hpp"
#include "core/math.hpp"
#include "core/profile.hpp"

namespace assay {

/// Stands for infinity, and both ways for NaN. Its square is finite, so no bound is ever NaN.
inline constexpr float unbounded = 1e18F;

struct Interval {
  float low = 0;
  float high = 0;

  [[nodiscard]] bool contains(float x) const { return low <= x && x <= high; }
};

/// A condition on each lane, as bits. Where both are possible, it is undecided.
struct Maybe {
  unsigned can_hold = 0;
  unsigned can_fail = 15;

  friend Maybe operator!(Maybe a) { return {a.can_fail, a.can_hold}; }
  friend Maybe operator&(Maybe a, Maybe b) {
    return {a.can_hold & b.can_hold, a.can_fail | b.can_fail};
  }
  friend Maybe operator|(Maybe a, Maybe b) { return !((!a) & (!b)); }
};

inline bool any(Maybe condition) { return condition.can_hold != 0; }

struct Range {
  FourFloats low;
  FourFloats high;
  /// How far a lane's error, counted from the middle, can differ from a neighbour's. Varyings err
  /// together, so this keeps their derivatives tight. Only sums and fixed factors carry it on.
  FourFloats spread;

  Range() = default;
  Range(float exact);
  Range(Interval each);
  explicit Range(const Lanes& exact);
  Range(FourFloats from, FourFloats to, FourFloats apart = FourFloats{} + unbounded);

  /// The middles.
  explicit operator Lanes() const;
  Interval operator[](int lane) const { return {low[lane], high[lane]}; }
  void set(int lane, Interval to);
};

Range operator+(const Range& a, const Range& b);
Range operator-(const Range& a, const Range& b);
Range operator*(const Range& a, const Range& b);
Range operator/(const Range& a, const Range& b);
Range operator-(const Range& a);

Maybe operator<(const Range& a, const Range& b);
Maybe operator<=(const Range& a, const Range& b);
Maybe operator==(const Range& a, const Range& b);
inline Maybe operator>(const Range& a, const Range& b) { return b < a; }
inline Maybe operator>=(const Range& a, const Range& b) { return b <= a; }

/// An undecided condition gives the least interval around both.
Range select(Maybe condition, const Range& a, const Range& b);
Range min(const Range& a, const Range& b);
Range max(const Range& a, const Range& b);
Range abs(const Range& a);
Range floor(const Range& a);

/// Both take what is below 0 as 0.
Range sqrt(const Range& a);
Range log2(const Range& x);
Range exp2(const Range& x);
Range sin(const Range& x);
Range cos(const Range& x);
Range acos(const Range& x);
Range atan2(const Range& y, const Range& x);

template <int A, int B, int C, int D>
Range shuffle(const Range& x) {
  const auto moved = [](const FourFloats& v) { return FourFloats{v[A], v[B], v[C], v[D]}; };
  return {moved(x.low), moved(x.high)};
}

// The general forms of these would count an operand's error twice.

Range ddx(const Range& v, Derivatives kind);
Range ddy(const Range& v, Derivatives kind);
Range lerp(const Range& from, const Range& to, const Range& share);
Vec2<Range> lerp(const Vec2<Range>& from, const Vec2<Range>& to, const Range& share);
Vec3<Range> lerp(const Vec3<Range>& from, const Vec3<Range>& to, const Range& share);
Rgba<Range> lerp(const Rgba<Range>& from, const Rgba<Range>& to, const Range& share);
Vec3<Range> normalize(const Vec3<Range>& v);

Range give_or_take(const Range& x, const Range& error);
Range known_between(const Range& x, const Range& low, const Range& high);
Range smooth_floor(const Range& x);
Range round_mantissa(const Range& x, int bits);
// This call asks whether `Range` is a `Number`, and clang keeps the answer, so it comes last.
inline Range quick_acos(const Range& x) { return acos(x); }

template <class Formula>
Vec3<Range> same_as(const Vec3<Range>& value, Formula other) {
  const Vec3<Range> own = other();
  const Range rounding = max(max(abs(value.x), abs(value.y)), abs(value.z)) * 0x1p-19F;
  const auto both = [&](const Range& a, const Range& b) {
    const Range near = give_or_take(b, rounding);
    return known_between(a, near, near);
  };
  return {both(value.x, own.x), both(value.y, own.y), both(value.z, own.z)};
}

Vec3<Range> weighted_mean(const std::array<Vec3<Range>, 4>& values,
                          const std::array<Range, 4>& weights);

/// Of values that were decoded from sRGB, on a device whose table is not known.
FourFloats srgb_decode_error(FourFloats linear);

}  // namespace assay
