#include "core/device_filter.hpp"

#include "core/texel_pairs.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

/// `Fixed` is for a texture that is held as 16-bit values.
template <bool Fixed>
class LevelRead {
 public:
  ASSAY_INLINE void read(const Texture& texture, const DeviceFootprint& footprint,
                         const Lanes& level) {
    const auto [origin, pitch, width, height] = load_levels<false>(texture, level);
    taps_ = footprint.taps(from_bits(width), from_bits(height));
    const TexelPairs texels(taps_, origin, pitch);
    if constexpr (Fixed) {
      texels.prefetch_fixed(texture);
      words_ = {texels.load_fixed(texture, 0), texels.load_fixed(texture, 1)};
    } else {
      for (int tap = 0; tap < 4; ++tap) words_[tap] = texels.load_float(texture, tap % 2, tap / 2);
    }
  }

  [[nodiscard]] const Bilinear& taps() const { return taps_; }

  /// `decode` of each tap in reading order. It gets a 16-bit value, or the bits of a float.
  template <class Decode>
  [[nodiscard]] ASSAY_INLINE auto each_tap(int channel, Decode decode) const {
    const auto at = [&](int tap) {
      if constexpr (!Fixed) return decode(words_[tap][channel]);
      const Ints& word = words_[tap / 2][tap % 2 * 2 + channel / 2];
      return decode(channel % 2 == 0 ? word & 0xFFFF : shift_in_zeros(word, 16));
    };
    return std::array{at(0), at(1), at(2), at(3)};
  }

 private:
  Bilinear taps_;
  std::array<std::array<Ints, 4>, Fixed ? 2 : 4> words_;
};

/// What is the same for every channel of a read.
template <bool Fixed>
struct FilterJob {
  Format format;
  const SrgbTables& tables;
  Lanes coarser_share;
  /// Whether any lane has weight in the coarser level. Otherwise that is not read.
  bool two_levels;
  std::array<LevelRead<Fixed>, 2> levels;

  ASSAY_INLINE FilterJob(const Texture& texture, const DeviceFootprint& footprint,
                         const Profile& profile)
      : format(texture.format()),
        tables(srgb_tables(profile)),
        coarser_share(fraction(footprint.level())),
        two_levels(any(coarser_share > 0.0F)) {
    levels[0].read(texture, footprint, floor(footprint.level()));
    if (two_levels) levels[1].read(texture, footprint, -floor(-footprint.level()));
  }

  [[nodiscard]] bool is_srgb(int channel) const {
    return Fixed && format == Format::rgba8_srgb && channel < 3;
  }

  [[nodiscard]] ASSAY_INLINE Ints srgb_entry(const Ints& held) const {
    return gather(tables.filtered.data(), held >> SrgbTables::spare_bits);
  }

  static Lanes value_of(const Ints& held) { return Fixed ? to_float(held) : from_bits(held); }
};

/// Rounds to a half's precision, with ties away from zero.
Lanes round_to_half(const Lanes& x) {
  const Ints unit = max(to_bits(x) & 0x7F800000, Ints(113 << 23)) - (10 << 23);
  const Lanes rounded = floor(abs(x) * from_bits((254 << 23) - unit) + 0.5F) * from_bits(unit);
  return select(abs(x) < infinity, select(x < 0.0F, -rounded, rounded), x);
}

/// One level's taps, cut short at a last place that the greatest of those with any weight sets.
/// They are halves, or else entries of the sRGB table.
template <bool Halves>
Lanes nvidia_block_sum(std::array<Ints, 4> taps, const std::array<Lanes, 4>& weights) {
  Ints greatest = Halves ? 113 << 23 : 0;
  for (int tap = 0; tap < 4; ++tap) {
    taps[tap] = select(weights[tap] > 0.0F, taps[tap], Ints(0));
    greatest = max(greatest, Halves ? taps[tap] & INT32_MAX : taps[tap]);
  }
  const Ints exponent = Halves ? (greatest >> 23) - 14 : (greatest & 7) + (127 - 14);
  const Lanes unit = from_bits(exponent << 23);
  const Lanes places = from_bits((254 - exponent) << 23);
  const auto cut = [&](int tap) {
    const Lanes value = from_bits(taps[tap] & ~7);
    if constexpr (!Halves) return floor(value * places) * unit;
    const Lanes magnitude = floor(abs(value) * places) * unit;
    return select(value < 0.0F, -magnitude, magnitude);
  };
  return weighted_sum({cut(0), cut(1), cut(2), cut(3)}, weights);
}

template <bool Fixed>
Rgba<Lanes> filter_as_nvidia(const FilterJob<Fixed>& job) {
  std::array<std::array<Lanes, 4>, 2> weights;
  weights[0] = nvidia_weights(job.levels[0].taps(), 1.0F - job.coarser_share);
  if (job.two_levels) weights[1] = nvidia_weights(job.levels[1].taps(), job.coarser_share);
  const auto channel = [&](int c) {
    const auto sum = [&](auto decode, auto weigh) {
      const Lanes finer = 0.0F + weigh(job.levels[0].each_tap(c, decode), weights[0]);
      return job.two_levels ? finer + weigh(job.levels[1].each_tap(c, decode), weights[1]) : finer;
    };
    if constexpr (Fixed) {
      if (!job.is_srgb(c)) {
        return floor(sum([](const Ints& held) { return to_float(held); },
                         [](const auto&... parts) { return weighted_sum(parts...); }) +
                     0.5F) /
               65535.0F;
      }
      return round_to_half(
          sum([&](const Ints& held) { return job.srgb_entry(held); },
              [](const auto&... parts) { return nvidia_block_sum<false>(parts...); }));
    }
    if (job.format == Format::rgba16f) {
      return round_to_half(sum(std::identity{}, nvidia_block_sum<true>));
    }
    return sum(job.value_of, [](std::array<Lanes, 4> values, const std::array<Lanes, 4>& own) {
      for (int tap = 0; tap < 4; ++tap) {
        values[tap] = select(own[tap] > 0.0F, values[tap], Lanes(0.0F));
      }
      return weighted_sum(values, own);
    });
  };
  return {channel(0), channel(1), channel(2), channel(3)};
}

/// Blends along u, then along v, and then between the levels.
template <bool Fixed, class Decode, class Blend>
ASSAY_INLINE Lanes blend_channel(const FilterJob<Fixed>& job, int channel, Decode decode,
                                 Blend blend) {
  const auto bilinear = [&](const LevelRead<Fixed>& level) {
    const std::array<Lanes, 4> v = level.each_tap(channel, decode);
    const Lanes& across = level.taps().across.weight;
    return blend(blend(v[0], v[1], across), blend(v[2], v[3], across), level.taps().down.weight);
  };
  const Lanes finer = bilinear(job.levels[0]);
  if (!job.two_levels) return finer;
  return select(job.coarser_share > 0.0F, blend(finer, bilinear(job.levels[1]), job.coarser_share),
                finer);
}

template <bool Fixed>
Lanes filter_in_software(const FilterJob<Fixed>& job, int channel, TapRule rule) {
  const bool bytes = Fixed && texel_bytes(job.format) == 4;
  // An 8-bit code is held as 257 times itself.
  const auto code = [](const Ints& held) { return to_float(held >> 8); };
  if (Fixed && rule == TapRule::lavapipe_bytes) {
    const auto blend = [](const Lanes& a, const Lanes& b, const Lanes& weight) {
      return a + floor((b - a) * weight + 0.5F);
    };
    return blend_channel(job, channel, code, blend) * (1.0F / 255);
  }
  if (rule == TapRule::lavapipe) {
    const auto decode = [&](const Ints& held) {
      if (!Fixed) return from_bits(held);
      if (job.is_srgb(channel)) return from_bits(job.srgb_entry(held));
      return bytes ? code(held) * (1.0F / 255) : to_float(held) * (1.0F / 65535);
    };
    const auto blend = [](const Lanes& a, const Lanes& b, const Lanes& weight) {
      return fused(weight, b - a, a);
    };
    return blend_channel(job, channel, decode, blend);
  }
  const auto decode = [&](const Ints& held) {
    if (job.is_srgb(channel)) return from_bits(job.srgb_entry(held));
    return job.value_of(bytes ? held & 0xFF00 : held);
  };
  const Lanes blended =
      blend_channel(job, channel, decode, [](const auto&... parts) { return lerp(parts...); });
  return Fixed ? blended * (bytes ? 1.0F / 65280 : 1.0F / 65535) : blended;
}

template <bool Fixed>
Rgba<Lanes> filter_held_as(const Texture& texture, const Vec2<Lanes>& uv, const Lanes& lod,
                           const Profile& profile) {
  const DeviceFootprint footprint(texture, uv, lod, profile);
  const FilterJob<Fixed> job(texture, footprint, profile);
  if (footprint.rule() == TapRule::nvidia) return filter_as_nvidia(job);
  const auto channel = [&](int c) { return filter_in_software(job, c, footprint.rule()); };
  return {channel(0), channel(1), channel(2), channel(3)};
}

ASSAY_OUT_OF_LINE Rgba<Lanes> filter_floats(const Texture& texture, const Vec2<Lanes>& uv,
                                            const Lanes& lod, const Profile& profile) {
  return filter_held_as<false>(texture, uv, lod, profile);
}

}  // namespace

DeviceFootprint::DeviceFootprint(const Texture& texture, const Vec2<Lanes>& uv, const Lanes& lod,
                                 const Profile& profile)
    : texture_(texture),
      uv_(uv),
      nearest_(is_nearest(texture.sampler(), lod)),
      rule_(plain_tap_rule(profile)) {
  const Sampler& sampler = texture.sampler();
  if (rule_ == TapRule::lavapipe && texture.format() == Format::rgba8 &&
      sampler.wrap_u != Wrap::mirror && sampler.wrap_v != Wrap::mirror) {
    rule_ = TapRule::lavapipe_bytes;
  }
  const auto last = static_cast<float>(texture.levels().size() - 1);
  const bool unrounded = rule_ == TapRule::lavapipe || rule_ == TapRule::swiftshader;
  level_ = sampler.mip_filter == MipFilter::linear && unrounded
               ? clamp(lod, 0.0F, last)
               : choose_level(sampler.mip_filter, lod, last);
}

Bilinear DeviceFootprint::taps(const Lanes& width, const Lanes& height) const {
  const Texture::Level& base = texture_.levels().front();
  const Sampler& sampler = texture_.sampler();
  return {axis_taps(uv_.x, width, to_int(base.width), sampler.wrap_u, nearest_, rule_),
          axis_taps(uv_.y, height, to_int(base.height), sampler.wrap_v, nearest_, rule_)};
}

ASSAY_OUT_OF_LINE ASSAY_FLATTEN Rgba<Lanes> filter_as_device(const Texture& texture,
                                                             const Vec2<Lanes>& uv,
                                                             const Lanes& lod,
                                                             const Profile& profile) {
  if (texture.fixed_texels().empty()) return filter_floats(texture, uv, lod, profile);
  return filter_held_as<true>(texture, uv, lod, profile);
}

}  // namespace ASSAY_ISA
}  // namespace assay
