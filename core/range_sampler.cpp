// All that a device's filter may give, for a box of coordinates and levels. Each blend rises with
// its ends and is linear in its weight, so blending intervals at the weights' extremes is enough.

#include <algorithm>
#include <cmath>

#include "core/device_filter.hpp"
#include "core/four.hpp"
#include "core/range_tracer.hpp"

namespace assay {
namespace {

/// Red, green, blue and alpha.
struct ColorBox {
  FourFloats low = four::all(unbounded);
  FourFloats high = four::all(-unbounded);

  void add(const ColorBox& other) {
    low = four::least(low, other.low);
    high = four::most(high, other.high);
  }

  void widen(FourFloats error) {
    low -= error;
    high += error;
  }
};

/// `whole` is for a filter that rounds each blend to a whole number.
ColorBox blend_boxes(const ColorBox& a, const ColorBox& b, Interval weight, bool whole) {
  const auto at = [&](FourFloats from, FourFloats to, float w) {
    const FourFloats change = (to - from) * w;
    return from + (whole ? four::floor(change + 0.5F) : change);
  };
  return {four::least(at(a.low, b.low, weight.low), at(a.low, b.low, weight.high)),
          four::most(at(a.high, b.high, weight.low), at(a.high, b.high, weight.high))};
}

/// Places along one axis, in texels from the first one's centre.
struct TexelSpan {
  double low;
  double high;

  [[nodiscard]] int first() const { return static_cast<int>(std::floor(low)); }
  [[nodiscard]] int last() const { return static_cast<int>(std::floor(high)); }
  [[nodiscard]] double cells() const { return std::floor(high) - std::floor(low) + 1; }
  [[nodiscard]] Interval weight(int cell) const {
    return {static_cast<float>(std::max(low - cell, 0.0)),
            static_cast<float>(std::min(high - cell, 1.0))};
  }
};

TexelSpan span_of(Interval u, int texels, Wrap wrap, bool nearest, TapRule rule,
                  const Leeway& leeway) {
  const double size = texels;
  const auto place = [&](float end, double side) {
    auto at = static_cast<double>(wrap == Wrap::clamp ? saturate(end) : clamp(end, -1e4F, 1e4F));
    // Wrapping and scaling round, and NVIDIA keeps 21 bits.
    at += side * std::max(std::abs(at), 1.0) * 0x1p-23;
    if (side < 0 && (rule == TapRule::nvidia || !leeway.measured)) at -= 0x1p-21;
    at *= size;
    if (!leeway.measured) {
      at += side * static_cast<double>(leeway.rounding) / (1 << leeway.subtexel_bits);
    } else if (!nearest && rule != TapRule::lavapipe && rule != TapRule::swiftshader) {
      at = std::floor(at * 256 + 0.5) / 256;
    }
    return nearest ? std::floor(at) : at - 0.5;
  };
  if (wrap != Wrap::clamp && (u.low <= -1e4F || u.high >= 1e4F)) return {0, size};
  return {place(u.low, -1), place(u.high, 1)};
}

/// A read of one level.
struct LevelBounds {
  ColorBox blended;
  /// No rounding takes a result past its taps.
  ColorBox taps;
  /// How far NVIDIA's rounding of the final weights can move it, along each axis.
  FourFloats across_wobble{};
  FourFloats down_wobble{};
};

class ReadBounds {
 public:
  ReadBounds(const Texture& texture, const Profile& profile)
      : texture_(texture),
        profile_(profile),
        leeway_(profile.leeway),
        tables_(srgb_tables(profile)),
        rule_(DeviceFootprint(texture, {0.0F, 0.0F}, 0.0F, profile).rule()),
        srgb_(texture.format() == Format::rgba8_srgb),
        floats_(texture.fixed_texels().empty()),
        whole_(rule_ == TapRule::lavapipe_bytes),
        wobbles_(rule_ == TapRule::nvidia || !leeway_.measured) {}

  [[nodiscard]] ColorBox at(Interval u, Interval v, Interval lod) const {
    const Sampler& sampler = texture_.sampler();
    const auto with = [&](Filter filter) { return filtered(u, v, levels_at(lod), filter); };
    ColorBox box = with(lod.high > 0 ? sampler.min_filter : sampler.mag_filter);
    if (lod.contains(0) && sampler.min_filter != sampler.mag_filter) {
      box.add(with(sampler.mag_filter));
    }
    if (whole_) box = {box.low * (1.0F / 255), box.high * (1.0F / 255)};
    box.widen(four::most(-box.low, box.high) * 0x1p-21F);
    return box;
  }

 private:
  [[nodiscard]] TexelSpan levels_at(Interval lod) const {
    const MipFilter filter = texture_.sampler().mip_filter;
    const auto last = static_cast<float>(texture_.levels().size() - 1);
    const bool unrounded =
        !leeway_.measured || rule_ == TapRule::lavapipe || rule_ == TapRule::swiftshader;
    const auto level = [&](float x) {
      return static_cast<double>(filter == MipFilter::linear && unrounded
                                     ? clamp(x, 0, last)
                                     : choose_level(filter, x, last)[0]);
    };
    return {level(lod.low), level(lod.high)};
  }

  [[nodiscard]] ColorBox filtered(Interval u, Interval v, TexelSpan levels, Filter filter) const {
    const bool blends = texture_.sampler().mip_filter == MipFilter::linear;
    ColorBox result;
    ColorBox taps;
    std::optional<LevelBounds> coarser;
    for (int level = levels.first(); level <= levels.last(); ++level) {
      const LevelBounds finer = coarser ? *coarser : read_level(level, u, v, filter);
      if (four::to_mask((finer.blended.low == anything().low) &
                        (finer.blended.high == anything().high)) == 15) {
        return anything();
      }
      ColorBox box = finer.blended;
      FourFloats wobble = finer.down_wobble;
      taps.add(finer.taps);
      coarser.reset();
      if (blends && levels.high > level) {
        coarser = read_level(level + 1, u, v, filter);
        box = blend_boxes(box, coarser->blended, levels.weight(level), whole_);
        wobble += finer.across_wobble + coarser->across_wobble + coarser->down_wobble;
        taps.add(coarser->taps);
      }
      if (wobbles_) box.widen(wobble);
      result.add(box);
    }
    result.widen(rounding_of(four::most(-taps.low, taps.high)));
    return {four::most(result.low, taps.low), four::least(result.high, taps.high)};
  }

  /// Of the filter's result, where its taps differ.
  [[nodiscard]] FourFloats rounding_of(FourFloats greatest) const {
    const FourFloats to_half = greatest * 0x1p-10F + 0x1p-24F;
    if (!wobbles_) return four::ulp(greatest) * 4;
    if (floats_) return to_half;
    const bool bytes = texel_bytes(texture_.format()) == 4;
    const float fixed = leeway_.measured || !bytes ? 0x1p-16F : leeway_.filter_codes / 255;
    return srgb_ ? FourFloats{to_half[0], to_half[1], to_half[2], fixed} : four::all(fixed);
  }

  [[nodiscard]] LevelBounds read_level(int level, Interval u, Interval v, Filter filter) const {
    const Texture::Level& sides = texture_.levels()[level];
    const Sampler& sampler = texture_.sampler();
    const bool nearest = filter == Filter::nearest;
    const TexelSpan across =
        span_of(u, to_int(sides.width), sampler.wrap_u, nearest, rule_, leeway_);
    const TexelSpan down =
        span_of(v, to_int(sides.height), sampler.wrap_v, nearest, rule_, leeway_);
    LevelBounds bounds;
    // Past this it is quicker to allow anything. A ramp from end to end fits.
    const bool ramp = texture_.levels().size() == 1 && down.cells() <= 2;
    if (across.cells() * down.cells() > (ramp ? 600 : 16)) {
      bounds.blended = bounds.taps = anything();
      return bounds;
    }
    for (int y = down.first(); y <= down.last(); ++y) {
      for (int x = across.first(); x <= across.last(); ++x) {
        add_cell(level, {x, y}, nearest ? Interval{} : across.weight(x),
                 nearest ? Interval{} : down.weight(y), bounds);
      }
    }
    return bounds;
  }

  void add_cell(int level, Vec2<int> at, Interval across, Interval down,
                LevelBounds& bounds) const {
    const int right = across.high > 0 ? at.x + 1 : at.x;
    const int below = down.high > 0 ? at.y + 1 : at.y;
    std::array t{tap(level, at.x, at.y), tap(level, right, at.y), tap(level, at.x, below),
                 tap(level, right, below)};
    if (wobbles_ && srgb_) cut_short(t);
    for (const ColorBox& one : t) bounds.taps.add(one);
    bounds.blended.add(blend_boxes(blend_boxes(t[0], t[1], across, whole_),
                                   blend_boxes(t[2], t[3], across, whole_), down, whole_));
    // Each of three roundings moves up to half a step of weight from one tap to another.
    const auto step = [&](int a, int b) {
      return four::size(t[a].high - t[b].high) * (0.51F / 256);
    };
    bounds.across_wobble = four::most(bounds.across_wobble, four::most(step(0, 1), step(2, 3)));
    bounds.down_wobble = four::most(bounds.down_wobble, step(0, 2) + step(1, 3));
  }

  /// NVIDIA keeps no more places of an sRGB tap than the greatest one has.
  void cut_short(std::array<ColorBox, 4>& taps) const {
    ColorBox all;
    for (const ColorBox& one : taps) all.add(one);
    FourFloats unit = four::all(0x1p-14F);
    for (const int code : nvidia_srgb_steps) {
      unit = all.high >= tables_.decode[code] ? 2 * unit : unit;
    }
    for (ColorBox& one : taps) {
      const FourFloats cut = leeway_.measured ? four::floor(one.low / unit) * unit : one.low - unit;
      one.low =
          (one.high < all.high) & four::from_mask(7) ? four::most(cut, four::all(0)) : one.low;
    }
  }

  [[nodiscard]] ColorBox anything() const {
    const float top = whole_ ? 255 : 1;
    return {four::all(floats_ ? -unbounded : 0), four::all(floats_ ? unbounded : top)};
  }

  [[nodiscard]] ColorBox tap(int level, int x, int y) const {
    const auto value = std::bit_cast<FourFloats>(texture_.fetch(level, x, y));
    ColorBox box{value, value};
    if (whole_) box.low = box.high = four::floor(value * 255 + 0.5F);
    if (srgb_ && !leeway_.measured) {
      box.widen(four::from_mask(7) ? srgb_decode_error(value) : four::all(0));
    } else if (srgb_ && profile_.device != Device::neutral) {
      for (int c = 0; c < 3; ++c) {
        const Int entry =
            tables_.filtered[to_int(value[c] * 65535 + 0.5F) >> SrgbTables::spare_bits];
        box.low[c] = box.high[c] = from_bits(rule_ == TapRule::nvidia ? entry & ~7 : entry) *
                                   (rule_ == TapRule::swiftshader ? 1.0F / 65280 : 1);
      }
    }
    if (!floats_) return box;
    const Range finite(box.low, box.high);
    return {finite.low, finite.high};
  }

  const Texture& texture_;
  const Profile& profile_;
  const Leeway& leeway_;
  const SrgbTables& tables_;
  TapRule rule_;
  bool srgb_;
  bool floats_;
  bool whole_;
  bool wobbles_;
};

/// Vulkan allows any length from a gradient's greater part to sqrt(2) times the sum of its parts.
Range any_level_of_detail(const Texture& texture, const Vec2<Range>& uv, const Leeway& leeway) {
  const Texture::Level& base = texture.levels().front();
  const auto length = [&](const Range& du, const Range& dv) {
    const Range x = abs(du) * base.width;
    const Range y = abs(dv) * base.height;
    return Range(max(x, y).low, ((x + y) * 1.4143F).high);
  };
  constexpr Derivatives either = Derivatives::either;
  const Range longer = max(length(ddx(uv.x, either), ddx(uv.y, either)),
                           length(ddy(uv.x, either), ddy(uv.y, either)));
  return give_or_take(log2(longer) + texture.sampler().mip_bias,
                      Range(leeway.rounding / to_float(1 << leeway.mipmap_bits)));
}

/// Each device's length is a norm, so it changes by no more than the norm of the gradients' error.
Range device_level_of_detail(const Texture& texture, const Vec2<Range>& uv,
                             const Profile& profile) {
  const Texture::Level& base = texture.levels().front();
  constexpr Derivatives coarse = Derivatives::coarse;
  const Vec2<Range> across{ddx(uv.x, coarse), ddx(uv.y, coarse)};
  const Vec2<Range> down{ddy(uv.x, coarse), ddy(uv.y, coarse)};
  const auto error = [&](const Vec2<Range>& g) {
    const float x = (g.x.high[0] - g.x.low[0]) * 0.5F * base.width;
    const float y = (g.y.high[0] - g.y.low[0]) * 0.5F * base.height;
    return max(x, y) + 0.42F * min(x, y);
  };
  const auto quad = [](const Range& x, const Range& y) {
    return Lanes(0, Lanes(x)[0], Lanes(y)[0], 0);
  };
  const float bias = texture.sampler().mip_bias;
  const float lod =
      level_of_detail(texture, {quad(across.x, down.x), quad(across.y, down.y)}, profile)[0];

  const bool nvidia = profile.device == Device::nvidia;
  const float moved = max(max(error(across), error(down)),
                          nvidia ? (error(across) + error(down)) * (11.0F / 16) : 0);
  const float length = exp2(lod - bias);
  // A piecewise-linear logarithm is up to 1.39 times as steep, and NVIDIA's short floats are noisy.
  const float steepness = profile.software() ? 1.39F : 1;
  const float noise = nvidia ? 0.015F : 2e-5F;
  if (!(moved < 0.5F * length)) {
    return Interval{-unbounded, log2(length + moved + 1e-30F) + bias + 0.1F};
  }
  return Interval{lod + steepness * log2(1 - moved / length) - noise,
                  lod + steepness * log2(1 + moved / length) + noise};
}

/// A known device's own filter has no lean of its own, so in a steady run it has no width either.
bool filters_exactly(const Texture& texture, const Vec2<Range>& uv, const Profile& profile) {
  const Texture::Level& base = texture.levels().front();
  const FourFloats texels =
      (uv.x.high - uv.x.low) * base.width + (uv.y.high - uv.y.low) * base.height;
  return profile.leeway.steady && profile.leeway.measured && four::to_mask(texels < 0x1p-5F) == 15;
}

Rgba<Range> read_lanes(const Texture& texture, const Vec2<Range>& uv, const Range& lod,
                       const Profile& profile, unsigned lanes) {
  const ReadBounds bounds(texture, profile);
  std::array<ColorBox, 4> t;
  t.fill({four::all(-unbounded), four::all(unbounded)});
  for_each_bit(lanes, [&](int lane) { t[lane] = bounds.at(uv.x[lane], uv.y[lane], lod[lane]); });
  const auto channel = [&](int c) {
    return Range(FourFloats{t[0].low[c], t[1].low[c], t[2].low[c], t[3].low[c]},
                 FourFloats{t[0].high[c], t[1].high[c], t[2].high[c], t[3].high[c]});
  };
  return {channel(0), channel(1), channel(2), channel(3)};
}

}  // namespace

Rgba<Range> sample_level(const Texture& texture, const Vec2<Range>& uv, const Range& lod,
                         const Profile& profile, Tracer<Range>& trace) {
  if (filters_exactly(texture, uv, profile)) {
    return as<Range>(sample_level(texture, as<Lanes>(uv), Lanes(lod), profile));
  }
  // A device that is not known may round the level either way.
  const float steps = to_float(1 << profile.leeway.mipmap_bits);
  const Range rounded(four::floor(lod.low * steps) / steps,
                      -four::floor(-lod.high * steps) / steps);
  return read_lanes(texture, uv, profile.leeway.measured ? lod : rounded, profile, trace.active);
}

Rgba<Range> sample(const Texture& texture, const Vec2<Range>& uv, const Profile& profile,
                   Tracer<Range>& trace) {
  if (filters_exactly(texture, uv, profile)) {
    return as<Range>(sample(texture, as<Lanes>(uv), profile));
  }
  return read_lanes(texture, uv,
                    profile.leeway.measured ? device_level_of_detail(texture, uv, profile)
                                            : any_level_of_detail(texture, uv, profile.leeway),
                    profile, trace.active);
}

Range table_entry(const Texture& table, const Range& column, Tracer<Range>& trace) {
  const float width = table.levels().front().width;
  Range entry = Interval{-unbounded, unbounded};
  for_each_bit(trace.active, [&](int lane) {
    Interval all{unbounded, -unbounded};
    const auto whole = [&](float x) { return to_int(clamp(round_even(x), 0, width - 1)); };
    for (int x = whole(column[lane].low); x <= whole(column[lane].high); ++x) {
      const float own = table.fetch(0, x, 0).r;
      all = {min(own, all.low), max(own, all.high)};
    }
    entry.set(lane, all);
  });
  return entry;
}

Range sample_compare(const Image& depths, const Sampler& sampler, const Vec2<Range>& uv,
                     const Range& reference, const Profile& profile, Tracer<Range>& trace) {
  const Leeway& leeway = profile.leeway;
  const int width = depths.size().width;
  const int height = depths.size().height;
  const TapRule rule = plain_tap_rule(profile);
  const bool nearest = sampler.mag_filter == Filter::nearest;
  // A device may first store the reference as a depth.
  const float stored = leeway.measured ? 0 : 1.0F / 65535;
  const auto compared = [&](FourFloats end) {
    return compared_reference(std::bit_cast<Lanes>(end), depths.format(), profile);
  };
  const Lanes least = compared(reference.low - stored);
  const Lanes most = compared(reference.high + stored);

  Range share = Interval{0, 1};
  for_each_bit(trace.active, [&](int lane) {
    const TexelSpan across = span_of(uv.x[lane], width, sampler.wrap_u, nearest, rule, leeway);
    const TexelSpan down = span_of(uv.y[lane], height, sampler.wrap_v, nearest, rule, leeway);
    if (across.cells() * down.cells() > 16) return;
    ColorBox result;
    ColorBox taps;
    const auto weight = [&](const TexelSpan& span, int at) {
      return nearest ? Interval{} : span.weight(at);
    };
    const auto tap = [&](int x, int y) {
      const Interval depth = trace.inputs
                                 .texel(depths, wrap_index(x, width, sampler.wrap_u),
                                        wrap_index(y, height, sampler.wrap_v))
                                 .r;
      const ColorBox passes{four::all(most[lane] <= depth.low ? 1 : 0),
                            four::all(least[lane] <= depth.high ? 1 : 0)};
      taps.add(passes);
      return passes;
    };
    for (int y = down.first(); y <= down.last(); ++y) {
      for (int x = across.first(); x <= across.last(); ++x) {
        const auto row = [&](int at) {
          return blend_boxes(tap(x, at), tap(x + 1, at), weight(across, x), false);
        };
        result.add(blend_boxes(row(y), row(y + 1), weight(down, y), false));
      }
    }
    result.widen(four::all(rule == TapRule::nvidia || !leeway.measured ? 1.01F / 256 : 0x1p-22F));
    share.set(lane, {max(result.low[0], taps.low[0]), min(result.high[0], taps.high[0])});
  });
  return share;
}

}  // namespace assay
