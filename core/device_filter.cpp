#include "core/device_filter.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

/// By channel, and then by tap in reading order.
using TapValues = std::array<std::array<Lanes, 4>, 4>;

struct LevelRead {
  Bilinear taps;
  /// Floats, or whole numbers up to 65535.
  TapValues values;
};

LevelRead read_level(const Texture& texture, const DeviceFootprint& footprint, const Lanes& level) {
  const PerLane<Int> index = spill(to_int(level));
  const auto [origin, pitch, width, height] =
      load_records([&](int lane) { return texture.levels().data() + index[lane]; });
  LevelRead read;
  read.taps = footprint.taps(from_bits(width), from_bits(height));
  const Ints top = origin + read.taps.down.first * pitch + read.taps.across.first;
  for (int row = 0; row < 2; ++row) {
    const PerLane<Int> first = spill(row == 0 ? top : top + pitch);
    if (texture.fixed_texels().empty()) {
      for (int column = 0; column < 2; ++column) {
        const std::array<Ints, 4> texel = load_records(
            [&](int lane) { return texture.float_texels().data() + first[lane] + column; });
        for (int c = 0; c < 4; ++c) read.values[c][2 * row + column] = from_bits(texel[c]);
      }
      continue;
    }
    const std::array<Ints, 4> pair =
        load_records([&](int lane) { return texture.fixed_texels().data() + first[lane]; });
    for (int word = 0; word < 4; ++word) {
      read.values[word % 2 * 2][2 * row + word / 2] = to_float(pair[word] & 0xFFFF);
      read.values[word % 2 * 2 + 1][2 * row + word / 2] = to_float(shift_in_zeros(pair[word], 16));
    }
  }
  return read;
}

template <class Function>
ASSAY_INLINE auto each_tap(const std::array<Lanes, 4>& taps, Function function) {
  return std::array{function(taps[0]), function(taps[1]), function(taps[2]), function(taps[3])};
}

/// What is the same for every channel of a read.
struct FilterJob {
  const Texture& texture;
  const SrgbTables& tables;
  /// The finer level, and the coarser if any lane has weight there.
  std::span<const LevelRead> levels;
  Lanes coarser_share;

  [[nodiscard]] bool is_srgb(int channel) const {
    return texture.format() == Format::rgba8_srgb && channel < 3;
  }

  [[nodiscard]] ASSAY_INLINE Ints srgb_entry(const Lanes& held) const {
    return gather(tables.filtered.data(), to_int(held) >> SrgbTables::spare_bits);
  }
};

/// Rounds to a half's precision, with ties away from zero.
Lanes round_to_half(const Lanes& x) {
  const Lanes unit = from_bits(max(to_bits(x) & 0x7F800000, Ints(113 << 23)) - (10 << 23));
  const Lanes rounded = floor(abs(x) / unit + 0.5F) * unit;
  return select(abs(x) < infinity, select(x < 0.0F, -rounded, rounded), x);
}

/// One level's taps, cut short at a last place that the greatest of those with any weight sets.
Lanes nvidia_block_sum(const FilterJob& job, std::array<Lanes, 4> values,
                       const std::array<Lanes, 4>& weights) {
  const bool halves = job.texture.format() == Format::rgba16f;
  Ints greatest = halves ? 113 << 23 : 0;
  for (int tap = 0; tap < 4; ++tap) {
    const Ints bits = select(weights[tap] > 0.0F,
                             halves ? to_bits(values[tap]) : job.srgb_entry(values[tap]), Ints(0));
    greatest = max(greatest, bits & INT32_MAX);
    values[tap] = from_bits(bits & ~7);
  }
  const Ints exponent = halves ? (greatest >> 23) - 14 : (greatest & 7) + (127 - 14);
  const Lanes unit = from_bits(exponent << 23);
  const Lanes places = from_bits((254 - exponent) << 23);
  const auto cut = [&](const Lanes& value) {
    const Lanes magnitude = floor(abs(value) * places) * unit;
    return select(value < 0.0F, -magnitude, magnitude);
  };
  return weighted_sum(each_tap(values, cut), weights);
}

Rgba<Lanes> filter_as_nvidia(const FilterJob& job) {
  std::array<Lanes, 4> sums{0.0F, 0.0F, 0.0F, 0.0F};
  const auto in_blocks = [&](int channel) {
    return job.is_srgb(channel) || job.texture.format() == Format::rgba16f;
  };
  const bool fixed = !job.texture.fixed_texels().empty();
  for (const LevelRead& level : job.levels) {
    const std::array<Lanes, 4> weights = nvidia_weights(
        level.taps, &level == job.levels.data() ? 1.0F - job.coarser_share : job.coarser_share);
    for (int c = 0; c < 4; ++c) {
      std::array<Lanes, 4> values = level.values[c];
      for (int tap = 0; tap < 4 && !fixed; ++tap) {
        values[tap] = select(weights[tap] > 0.0F, values[tap], Lanes(0.0F));
      }
      sums[c] = sums[c] + (in_blocks(c) ? nvidia_block_sum(job, values, weights)
                                        : weighted_sum(values, weights));
    }
  }
  const auto result = [&](int c) {
    if (in_blocks(c)) return round_to_half(sums[c]);
    return fixed ? floor(sums[c] + 0.5F) / 65535.0F : sums[c];
  };
  return {result(0), result(1), result(2), result(3)};
}

/// Blends along u, then along v, and then between the levels.
template <class Decode, class Blend>
ASSAY_INLINE Lanes blend_channel(const FilterJob& job, int channel, Decode decode, Blend blend) {
  const auto bilinear = [&](const LevelRead& level) {
    const std::array<Lanes, 4> v = each_tap(level.values[channel], decode);
    const Lanes& across = level.taps.across.weight;
    return blend(blend(v[0], v[1], across), blend(v[2], v[3], across), level.taps.down.weight);
  };
  const Lanes finer = bilinear(job.levels[0]);
  if (job.levels.size() == 1) return finer;
  return select(job.coarser_share > 0.0F, blend(finer, bilinear(job.levels[1]), job.coarser_share),
                finer);
}

Lanes filter_in_software(const FilterJob& job, int channel, TapRule rule) {
  const bool floats = job.texture.fixed_texels().empty();
  const bool bytes = texel_bytes(job.texture.format()) == 4 && !floats;
  // An 8-bit code is held as 257 times itself.
  const auto code = [](const Lanes& held) { return floor(held * (1.0F / 256)); };
  if (rule == TapRule::lavapipe_bytes) {
    const auto blend = [](const Lanes& a, const Lanes& b, const Lanes& weight) {
      return a + floor((b - a) * weight + 0.5F);
    };
    return blend_channel(job, channel, code, blend) * (1.0F / 255);
  }
  if (rule == TapRule::lavapipe) {
    const auto decode = [&](const Lanes& held) {
      if (job.is_srgb(channel)) return from_bits(job.srgb_entry(held));
      if (floats) return held;
      return bytes ? code(held) * (1.0F / 255) : held * (1.0F / 65535);
    };
    const auto blend = [](const Lanes& a, const Lanes& b, const Lanes& weight) {
      return fused(weight, b - a, a);
    };
    return blend_channel(job, channel, decode, blend);
  }
  const auto decode = [&](const Lanes& held) {
    if (job.is_srgb(channel)) return from_bits(job.srgb_entry(held));
    return bytes ? code(held) * 256.0F : held;
  };
  const Lanes blended = blend_channel(job, channel, decode, lerp<Lanes, Lanes>);
  return floats ? blended : blended * (bytes ? 1.0F / 65280 : 1.0F / 65535);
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

ASSAY_FLATTEN Rgba<Lanes> filter_as_device(const Texture& texture, const Vec2<Lanes>& uv,
                                           const Lanes& lod, const Profile& profile) {
  const DeviceFootprint footprint(texture, uv, lod, profile);
  const Lanes finer = floor(footprint.level());
  const Lanes share = footprint.level() - finer;
  std::array<LevelRead, 2> levels;
  levels[0] = read_level(texture, footprint, finer);
  const bool two = any(share > 0.0F);
  if (two) levels[1] = read_level(texture, footprint, -floor(-footprint.level()));

  const FilterJob job{texture, srgb_tables(profile), {levels.data(), two ? 2U : 1U}, share};
  if (footprint.rule() == TapRule::nvidia) return filter_as_nvidia(job);
  const auto channel = [&](int c) { return filter_in_software(job, c, footprint.rule()); };
  return {channel(0), channel(1), channel(2), channel(3)};
}

}  // namespace ASSAY_ISA
}  // namespace assay
