// The number type that bounds: one quad of intervals. A result holds every number that `Lanes`
// could give for inputs inside the operands, and either rounding of each operation. It is plain
// interval arithmetic, so it forgets how values are correlated. A possible NaN makes the interval
// unbounded both ways.
#pragma once

#include "core/math.hpp"
#include "core/profile.hpp"
#include "core/texture.hpp"
#include "core/tracer.hpp"

namespace assay {

/// A condition on intervals. Where both are possible, it is undecided.
struct Maybe {
  bool can_hold = false;
  bool can_fail = true;

  friend Maybe operator!(Maybe a) { return {a.can_fail, a.can_hold}; }
  friend Maybe operator&(Maybe a, Maybe b) {
    return {a.can_hold && b.can_hold, a.can_fail || b.can_fail};
  }
  friend Maybe operator|(Maybe a, Maybe b) { return !((!a) & (!b)); }
};

inline bool any(Maybe condition) { return condition.can_hold; }

struct Interval {
  float low = 0;
  float high = 0;

  Interval() = default;
  Interval(float exact) : Interval(exact, exact) {}
  /// Unbounded if either end is NaN.
  Interval(float from, float to);

  [[nodiscard]] bool contains(float x) const { return low <= x && x <= high; }
};

Interval operator+(Interval a, Interval b);
Interval operator-(Interval a, Interval b);
Interval operator*(Interval a, Interval b);
Interval operator/(Interval a, Interval b);
Interval operator-(Interval a);

Maybe operator<(Interval a, Interval b);
Maybe operator<=(Interval a, Interval b);
Maybe operator==(Interval a, Interval b);

/// An undecided condition gives the least interval around both.
Interval select(Maybe condition, Interval a, Interval b);
Interval min(Interval a, Interval b);
Interval max(Interval a, Interval b);
Interval abs(Interval a);
Interval sqrt(Interval a);
Interval floor(Interval a);

using Range = Quad<Interval>;

template <>
struct Tracer<Range> : Recorder<Range> {};

Range exp2(const Range& x);
Range log2(const Range& x);
Range sin(const Range& x);
Range cos(const Range& x);

/// The least and the greatest of all the texels that the read could touch.
Rgba<Range> sample_level(const Texture& texture, const Vec2<Range>& uv, const Range& lod,
                         const Profile& profile);
Rgba<Range> sample(const Texture& texture, const Vec2<Range>& uv, const Profile& profile);

}  // namespace assay
