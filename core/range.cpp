#include "core/range.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/sampler.hpp"

namespace assay {
namespace {

Interval unbounded() { return {-infinity, infinity}; }

bool may_be_nan(Interval a) { return a.low == -infinity && a.high == infinity; }
bool may_be_infinite(Interval a) { return a.low == -infinity || a.high == infinity; }

Interval hull(Interval a, Interval b) { return {min(a.low, b.low), max(a.high, b.high)}; }

/// Moves each end out by `ulps` floats. Zero stays: no rounding changes a result's sign.
Interval widen(Interval a, int ulps = 1) {
  for (int step = 0; step < ulps; ++step) {
    if (a.low != 0) a.low = std::nextafter(a.low, -infinity);
    if (a.high != 0) a.high = std::nextafter(a.high, infinity);
  }
  return a;
}

template <class Operation>
Interval over_corners(Interval a, Interval b, Operation operation) {
  return widen(hull(hull(operation(a.low, b.low), operation(a.low, b.high)),
                    hull(operation(a.high, b.low), operation(a.high, b.high))));
}

/// Twice the error of our exp2 and log2, which are monotonic only to within that.
constexpr int function_ulps = 8;

/// The slope of sine and cosine is at most 1.
template <class Function>
Range wave(const Range& x, Function function) {
  return each_lane(
      [&](Interval a) {
        const Interval reach = Interval(a.high) - a.low + 0x1p-21F;
        const Interval ends = hull(function(a.low), function(a.high));
        if (may_be_nan(ends)) return ends;
        return max(min(ends + Interval(-reach.high, reach.high), 1.0F), -1.0F);
      },
      x);
}

struct TexelSpan {
  int first;
  int last;
};

TexelSpan texels_under(Interval u, float size) {
  // Rounding to sub-texels never carries a position past a texel's centre, but the float product
  // can.
  const Interval texels = u * size - 0.5F + Interval(-0x1p-8F, 0x1p-8F);
  if (!(texels.low > -0x1p24F && texels.high < 0x1p24F && texels.high - texels.low < size)) {
    return {0, to_int(size) - 1};
  }
  return {to_int(floor(texels.low)), to_int(floor(texels.high)) + 1};
}

Rgba<Interval> bound_read(const Texture& texture, Interval u, Interval v, Interval lod) {
  const float last = texture.sampler().mip_filter == MipFilter::none
                         ? 0.0F
                         : static_cast<float>(texture.levels().size() - 1);
  std::optional<Rgba<Interval>> bounds;
  const int coarsest = to_int(-floor(-clamp(lod.high, 0, last)));
  for (int level = to_int(clamp(lod.low, 0, last)); level <= coarsest; ++level) {
    const TexelSpan across = texels_under(u, texture.levels()[level].width);
    const TexelSpan down = texels_under(v, texture.levels()[level].height);
    for (int y = down.first; y <= down.last; ++y) {
      for (int x = across.first; x <= across.last; ++x) {
        const Rgba<float> t = texture.fetch(level, x, y);
        const Rgba<Interval> b = bounds.value_or(Rgba<Interval>{t.r, t.g, t.b, t.a});
        bounds = {hull(b.r, t.r), hull(b.g, t.g), hull(b.b, t.b), hull(b.a, t.a)};
      }
    }
  }
  // The filter's own rounding.
  const Interval slack(1.0F - 0x1p-21F, 1.0F + 0x1p-21F);
  return *bounds * slack;
}

}  // namespace

Interval::Interval(float from, float to) : low(from), high(to) {
  if (std::isnan(from) || std::isnan(to)) {
    low = -infinity;
    high = infinity;
  }
}

Interval operator+(Interval a, Interval b) { return over_corners(a, b, std::plus<float>{}); }
Interval operator-(Interval a, Interval b) { return a + -b; }
Interval operator-(Interval a) { return {-a.high, -a.low}; }

Interval operator*(Interval a, Interval b) {
  if ((a.contains(0) && may_be_infinite(b)) || (b.contains(0) && may_be_infinite(a))) {
    return unbounded();
  }
  return over_corners(a, b, std::multiplies<float>{});
}

Interval operator/(Interval a, Interval b) {
  return b.contains(0) ? unbounded() : over_corners(a, b, std::divides<float>{});
}

Maybe operator<(Interval a, Interval b) { return {a.low < b.high, a.high >= b.low}; }

Maybe operator<=(Interval a, Interval b) {
  return {a.low <= b.high, a.high > b.low || may_be_nan(a) || may_be_nan(b)};
}

Maybe operator==(Interval a, Interval b) { return (a <= b) & (b <= a); }

Interval select(Maybe condition, Interval a, Interval b) {
  if (!condition.can_fail) return a;
  return condition.can_hold ? hull(a, b) : b;
}

Interval min(Interval a, Interval b) {
  if (may_be_nan(b)) return b;
  return {min(a.low, b.low), min(a.high, b.high)};
}

Interval max(Interval a, Interval b) { return -min(-a, -b); }

Interval abs(Interval a) {
  if (may_be_nan(a)) return a;
  return {max(max(a.low, -a.high), 0.0F), max(-a.low, a.high)};
}

Interval sqrt(Interval a) { return widen({sqrt(a.low), sqrt(a.high)}); }
Interval floor(Interval a) { return {floor(a.low), floor(a.high)}; }

Range exp2(const Range& x) {
  return each_lane(
      [](Interval a) {
        return may_be_nan(a) ? a : widen({exp2(a.low), exp2(a.high)}, function_ulps);
      },
      x);
}

Range log2(const Range& x) {
  return each_lane([](Interval a) { return widen({log2(a.low), log2(a.high)}, function_ulps); }, x);
}

Range sin(const Range& x) {
  return wave(x, [](float angle) { return sin(angle); });
}

Range cos(const Range& x) {
  return wave(x, [](float angle) { return cos(angle); });
}

Rgba<Range> sample_level(const Texture& texture, const Vec2<Range>& uv, const Range& lod,
                         const Profile& /*profile*/) {
  Rgba<Range> color;
  for (int lane = 0; lane < 4; ++lane) {
    const Rgba<Interval> bounds = bound_read(texture, uv.x[lane], uv.y[lane], lod[lane]);
    color.r[lane] = bounds.r;
    color.g[lane] = bounds.g;
    color.b[lane] = bounds.b;
    color.a[lane] = bounds.a;
  }
  return color;
}

Rgba<Range> sample(const Texture& texture, const Vec2<Range>& uv, const Profile& profile) {
  return sample_level(texture, uv, level_of_detail(texture, uv), profile);
}

}  // namespace assay
