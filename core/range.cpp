#include "core/range.hpp"

#include "core/four.hpp"

namespace assay {
namespace {

using four::all, four::least, four::most, four::ulp;

/// Vulkan allows the inverse trigonometric functions 4096 ulps, which near pi is this much.
constexpr float angle_error = 0x1p-10F;

FourFloats magnitude(const Range& a) { return most(-a.low, a.high); }
FourFloats middle(const Range& a) { return (a.low + a.high) * 0.5F; }
FourFloats radius(const Range& a) { return (a.high - a.low) * 0.5F; }
FourInts is_point(const Range& a) { return a.low == a.high; }
FourInts is_zero(const Range& a) { return magnitude(a) == 0; }

/// The same number in every lane.
bool is_constant(const Range& a) {
  return four::to_mask((a.low == a.low[0]) & (a.high == a.low[0])) == 15;
}

/// Moves each end out by so many of its own ulps.
Range loosened(FourFloats low, FourFloats high, FourFloats ulps) {
  return {low - ulp(low) * ulps, high + ulp(high) * ulps};
}

template <class Operation>
std::array<FourFloats, 2> over_corners(const Range& a, const Range& b, Operation operation) {
  const FourFloats p = operation(a.low, b.low);
  const FourFloats q = operation(a.low, b.high);
  const FourFloats r = operation(a.high, b.low);
  const FourFloats s = operation(a.high, b.high);
  return {least(least(p, q), least(r, s)), most(most(p, q), most(r, s))};
}

/// The slope of sine and cosine is at most 1.
template <class Function>
Range wave(const Range& x, Function function) {
  const FourFloats centre = four::each(middle(x), function);
  const FourFloats reach = radius(x) + ulp(magnitude(x)) + wave_error;
  return {most(centre - reach, all(-1 - wave_error)), least(centre + reach, all(1 + wave_error))};
}

/// Lanes A to D less lanes E to H.
template <int A, int B, int C, int D, int E, int F, int G, int H>
Range quad_difference(const Range& v) {
  const Range to = shuffle<A, B, C, D>(v);
  const Range from = shuffle<E, F, G, H>(v);
  const FourFloats& s = v.spread;
  const FourFloats apart =
      most(FourFloats{s[A], s[B], s[C], s[D]}, FourFloats{s[E], s[F], s[G], s[H]});
  const FourFloats reach = apart + ulp(most(magnitude(to), magnitude(from)));
  const FourFloats centre = middle(to) - middle(from);
  return known_between(to - from, {centre - reach, centre}, {centre, centre + reach});
}

}  // namespace

Range::Range(FourFloats from, FourFloats to, FourFloats apart)
    : low(least(most(from, all(-unbounded)), all(unbounded))),
      high(most(least(to, all(unbounded)), all(-unbounded))),
      spread(least(apart, all(unbounded))) {}

Range::Range(float exact) : Range(all(exact), all(exact), all(0)) {}
Range::Range(Interval each) : Range(all(each.low), all(each.high)) {}
Range::Range(const Lanes& exact)
    : Range(std::bit_cast<FourFloats>(exact), std::bit_cast<FourFloats>(exact), all(0)) {}

Range::operator Lanes() const { return std::bit_cast<Lanes>(middle(*this)); }

void Range::set(int lane, Interval to) {
  low[lane] = to.low;
  high[lane] = to.high;
  *this = {low, high};
}

Range operator+(const Range& a, const Range& b) {
  const FourFloats low = a.low + b.low;
  const FourFloats high = a.high + b.high;
  const FourInts exact =
      is_zero(a) | is_zero(b) |
      (is_point(a) & is_point(b) & (low - a.low == b.low) & (low - b.low == a.low));
  // A compiler may add in another order, so the operands count as well as the sum.
  const FourFloats greatest = most(most(magnitude(a), magnitude(b)), most(-low, high));
  const FourFloats error = exact ? all(0) : ulp(greatest);
  return {low - error, high + error, a.spread + b.spread + 3 * error};
}

Range operator-(const Range& a, const Range& b) { return a + -b; }
Range operator-(const Range& a) { return {-a.high, -a.low, a.spread}; }

Range operator*(const Range& a, const Range& b) {
  const auto [low, high] = over_corners(a, b, std::multiplies{});
  const auto within = [](const Range& x, Int bits) {
    return is_point(x) & ((four::bits(x.low) & (0x7FFFFF >> (bits - 1))) == 0);
  };
  // By a power of two, or of two numbers of 12 bits.
  const FourInts exact = within(a, 1) | within(b, 1) | (within(a, 12) & within(b, 12));
  Range product = loosened(low, high, exact ? all(0) : all(1));
  const FourFloats noise = 3 * ulp(magnitude(product));
  if (is_constant(b)) {
    product.spread = least(a.spread * magnitude(b) + noise, product.spread);
  } else if (is_constant(a)) {
    product.spread = least(b.spread * magnitude(a) + noise, product.spread);
  }
  return product;
}

Range operator/(const Range& a, const Range& b) {
  const FourInts pole = (b.low <= 0) & (b.high >= 0);
  const auto [low, high] = over_corners(a, b, std::divides{});
  return loosened(pole ? all(-unbounded) : most(low, all(-unbounded)),
                  pole ? all(unbounded) : least(high, all(unbounded)), all(3));
}

Maybe operator<(const Range& a, const Range& b) {
  return {four::to_mask(a.low < b.high), four::to_mask(a.high >= b.low)};
}

Maybe operator<=(const Range& a, const Range& b) { return !(b < a); }
Maybe operator==(const Range& a, const Range& b) { return (a <= b) & (b <= a); }

Range select(Maybe condition, const Range& a, const Range& b) {
  if (condition.can_fail == 0) return a;
  if (condition.can_hold == 0) return b;
  const FourInts first = four::from_mask(condition.can_hold);
  const FourInts second = four::from_mask(condition.can_fail);
  return {least(first ? a.low : b.low, second ? b.low : a.low),
          most(first ? a.high : b.high, second ? b.high : a.high)};
}

Range min(const Range& a, const Range& b) { return {least(a.low, b.low), least(a.high, b.high)}; }
Range max(const Range& a, const Range& b) { return {most(a.low, b.low), most(a.high, b.high)}; }
Range abs(const Range& a) { return {most(most(a.low, -a.high), all(0)), magnitude(a)}; }

Range floor(const Range& a) { return {four::floor(a.low), four::floor(a.high)}; }

Range sqrt(const Range& a) {
  const auto root = [](FourFloats x) { return four::sqrt(most(x, all(0))); };
  // It may be the reciprocal of `inversesqrt`.
  return loosened(root(a.low), root(a.high), all(5));
}

// These two allow for the error of our own functions as well.

Range exp2(const Range& x) {
  const auto power = [](FourFloats y) {
    return four::each(least(y, all(64)), [](float z) { return z < -126 ? 0 : exp2(z); });
  };
  return loosened(power(x.low), power(x.high), 5 + 2 * least(magnitude(x), all(150)));
}

Range log2(const Range& x) {
  const auto logarithm = [](FourFloats y) {
    return four::each(y, [](float z) { return z > 0 ? log2(z) : -unbounded; });
  };
  return loosened(logarithm(x.low) - 0x1p-21F, logarithm(x.high) + 0x1p-21F, all(6));
}

Range sin(const Range& x) { return wave(x, sin<float>); }
Range cos(const Range& x) { return wave(x, cos<float>); }

Range acos(const Range& x) {
  const auto angle = [](FourFloats end) {
    return four::each(end, [](float z) { return acos(clamp(z, -1, 1)); });
  };
  return {angle(x.high) - angle_error, angle(x.low) + angle_error};
}

Range atan2(const Range& y, const Range& x) {
  const auto [low, high] = over_corners(y, x, [](FourFloats up, FourFloats along) {
    for (int lane = 0; lane < 4; ++lane) {
      const float rise = up[lane];
      const float run = along[lane];
      up[lane] = atan2(rise, run);
    }
    return up;
  });
  const FourInts jumps = (y.low <= 0) & (y.high >= 0) & (x.low <= 0);
  return {(jumps ? all(-pi) : low) - angle_error, (jumps ? all(pi) : high) + angle_error};
}

Range ddx(const Range& v, Derivatives kind) {
  if (kind == Derivatives::fine) return quad_difference<1, 1, 3, 3, 0, 0, 2, 2>(v);
  const Range top = quad_difference<1, 1, 1, 1, 0, 0, 0, 0>(v);
  if (kind == Derivatives::coarse) return top;
  return select({15, 15}, top, quad_difference<3, 3, 3, 3, 2, 2, 2, 2>(v));
}

Range ddy(const Range& v, Derivatives kind) {
  if (kind == Derivatives::fine) return quad_difference<2, 3, 2, 3, 0, 1, 0, 1>(v);
  const Range left = quad_difference<2, 2, 2, 2, 0, 0, 0, 0>(v);
  if (kind == Derivatives::coarse) return left;
  return select({15, 15}, left, quad_difference<3, 3, 3, 3, 1, 1, 1, 1>(v));
}

Range lerp(const Range& from, const Range& to, const Range& share) {
  const auto at = [&](FourFloats t) {
    const FourFloats kept = 1 - t;
    return std::array{least(from.low * kept, from.high * kept) + least(to.low * t, to.high * t),
                      most(from.low * kept, from.high * kept) + most(to.low * t, to.high * t)};
  };
  const auto [first_low, first_high] = at(share.low);
  const auto [last_low, last_high] = at(share.high);
  // For `mix` in either of its forms, and for the rounding here.
  const FourFloats terms = magnitude(from) + magnitude(share) * (magnitude(from) + magnitude(to));
  const FourFloats error = is_zero(share) ? all(0) : 3 * ulp(terms);
  return {least(first_low, last_low) - error, most(first_high, last_high) + error};
}

Vec2<Range> lerp(const Vec2<Range>& from, const Vec2<Range>& to, const Range& share) {
  return {lerp(from.x, to.x, share), lerp(from.y, to.y, share)};
}

Vec3<Range> lerp(const Vec3<Range>& from, const Vec3<Range>& to, const Range& share) {
  return {lerp(from.x, to.x, share), lerp(from.y, to.y, share), lerp(from.z, to.z, share)};
}

Rgba<Range> lerp(const Rgba<Range>& from, const Rgba<Range>& to, const Range& share) {
  return with_alpha(lerp(from.rgb(), to.rgb(), share), lerp(from.a, to.a, share));
}

Vec3<Range> normalize(const Vec3<Range>& v) {
  const Vec3<FourFloats> centre{middle(v.x), middle(v.y), middle(v.z)};
  const FourFloats squared = dot(centre, centre);
  const FourFloats scale = 1 / four::sqrt(most(squared, all(1e-36F)));
  const Vec3<FourFloats> unit = centre * scale;
  const Vec3<FourFloats> error = Vec3<FourFloats>{radius(v.x), radius(v.y), radius(v.z)} * scale;
  const FourFloats along = dot(each(unit, four::size), error);
  const FourFloats second_order = dot(error, error);
  const auto part = [&](FourFloats own, FourFloats own_error) {
    // Only what is across the vector turns it.
    const FourFloats n = four::size(own);
    const FourFloats turn = own_error * (1 - n * n) + n * (along - n * own_error);
    const FourFloats reach = second_order < 0.1F ? turn + 2 * second_order + 8 * ulp(n) : all(2);
    constexpr float limit = 1 + 0x1p-20F;
    return Range(most(own - reach, all(-limit)), least(own + reach, all(limit)));
  };
  return {part(unit.x, error.x), part(unit.y, error.y), part(unit.z, error.z)};
}

Range give_or_take(const Range& x, const Range& error) {
  return {x.low - error.high, x.high + error.high, x.spread + 2 * error.high};
}

Range known_between(const Range& x, const Range& low, const Range& high) {
  return {least(most(x.low, low.low), high.high), most(least(x.high, high.high), low.low)};
}

Range smooth_floor(const Range& x) {
  return select({four::to_mask(radius(x) < 0.01F), four::to_mask(radius(x) >= 0.01F)},
                floor(Range(Lanes(x))), floor(x));
}

Range round_mantissa(const Range& x, int bits) {
  if (bits == 23) return x;
  // A tie may go either way.
  const Range wider = loosened(x.low, x.high, all(1));
  const auto rounded = [&](FourFloats end) {
    return std::bit_cast<FourFloats>(round_mantissa(std::bit_cast<Lanes>(end), bits));
  };
  return {rounded(wider.low), rounded(wider.high)};
}

Vec3<Range> weighted_mean(const std::array<Vec3<Range>, 4>& values,
                          const std::array<Range, 4>& weights) {
  const auto mean = [&](Range Vec3<Range>::*part) {
    const Range& second = values[1].*part;
    Range sum = second;
    FourFloats greatest = magnitude(second);
    for (const int i : {0, 2, 3}) {
      sum = sum + (values[i].*part - second) * weights[i];
      greatest = most(greatest, magnitude(values[i].*part));
    }
    // A device's weights add up to 1 only within their rounding.
    return give_or_take(sum, {all(0), 8 * ulp(greatest)});
  };
  return {mean(&Vec3<Range>::x), mean(&Vec3<Range>::y), mean(&Vec3<Range>::z)};
}

FourFloats srgb_decode_error(FourFloats linear) {
  // At least half a code, which is what Direct3D allows.
  return ((linear == 0) | (linear == 1)) ? all(0) : 0.0045F * four::sqrt(linear) + 0.00015F;
}

}  // namespace assay
