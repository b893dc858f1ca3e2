#include "core/sampler.hpp"

#include "core/codes.hpp"
#include "core/device_filter.hpp"
#include "core/texel_pairs.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

/// One level's share of a read.
struct LevelTaps {
  Bilinear taps;
  TexelPairs texels;

  ASSAY_INLINE LevelTaps(const Footprint& footprint, const std::array<Ints, 4>& level)
      : taps{footprint.across(from_bits(level[2])), footprint.down(from_bits(level[3]))},
        texels(taps, level[0], level[1]) {}
};

/// In units of 1/65535. Only the last addition and multiplication round.
ASSAY_INLINE Rgba<Lanes> blend_fixed(const Texture& texture, const LevelTaps& at) {
  const Vec2<Lanes> weight{at.taps.across.weight, at.taps.down.weight};
  const auto blend_row = [&](int row) {
    const std::array<Ints, 4> pair = at.texels.load_fixed(texture, row);
    const auto low = [&](int word) { return to_float(pair[word] & 0xFFFF); };
    const auto high = [&](int word) { return to_float(shift_in_zeros(pair[word], 16)); };
    return Rgba<Lanes>{lerp(low(0), low(2), weight.x), lerp(high(0), high(2), weight.x),
                       lerp(low(1), low(3), weight.x), lerp(high(1), high(3), weight.x)};
  };
  return lerp(blend_row(0), blend_row(1), weight.y);
}

Rgba<Lanes> from_fixed(const Rgba<Lanes>& color) {
  return {color.r / 65535.0F, color.g / 65535.0F, color.b / 65535.0F, color.a / 65535.0F};
}

/// Like `lerp`, but an infinity or NaN with no weight stays out of the result.
Rgba<Lanes> blend(const Rgba<Lanes>& from, const Rgba<Lanes>& to, const Lanes& weight) {
  const auto channel = [&](const Lanes& a, const Lanes& b) {
    return select((weight == 0.0F) | (a == b), a, a * (1.0F - weight) + b * weight);
  };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b),
          channel(from.a, to.a)};
}

Rgba<Lanes> blend_floats(const Texture& texture, const LevelTaps& at) {
  const auto tap = [&](int column, int row) {
    const Vec4<Lanes> v = as_floats(at.texels.load_float(texture, column, row));
    return Rgba<Lanes>{v.x, v.y, v.z, v.w};
  };
  const Lanes& across = at.taps.across.weight;
  return blend(blend(tap(0, 0), tap(1, 0), across), blend(tap(0, 1), tap(1, 1), across),
               at.taps.down.weight);
}

template <bool Fixed, bool PerQuadLevel>
ASSAY_OUT_OF_LINE ASSAY_FLATTEN Rgba<Lanes> filter(const Texture& texture, const Vec2<Lanes>& uv,
                                                   const Lanes& lod) {
  const Sampler& sampler = texture.sampler();
  const Footprint footprint(uv, sampler, is_nearest(sampler, lod));

  const auto last = static_cast<float>(texture.levels().size() - 1);
  const Lanes level = choose_level(sampler.mip_filter, lod, last);
  const Lanes finer = floor(level);
  const auto locate = [&](const Lanes& index) {
    const LevelTaps at(footprint, load_levels<PerQuadLevel>(texture, index));
    if constexpr (Fixed) at.texels.prefetch_fixed(texture);
    return at;
  };
  const LevelTaps first = locate(finer);
  if (!any(level > finer)) {
    return Fixed ? from_fixed(blend_fixed(texture, first)) : blend_floats(texture, first);
  }
  // Both are found before either is read, so that their cache misses overlap.
  const LevelTaps second = locate(min(finer + 1.0F, Lanes(last)));
  if constexpr (Fixed) {
    return from_fixed(
        lerp(blend_fixed(texture, first), blend_fixed(texture, second), level - finer));
  }
  return blend(blend_floats(texture, first), blend_floats(texture, second), level - finer);
}

bool is_plain(const Texture& texture) {
  return !texture.fixed_texels().empty() && texture.sampler().mag_filter == Filter::linear;
}

/// The same for a plain texture that every lane magnifies. No load waits for a level of detail.
ASSAY_OUT_OF_LINE ASSAY_FLATTEN Rgba<Lanes> filter_base_level(const Texture& texture,
                                                              const Vec2<Lanes>& uv) {
  const Texture::Level& base = texture.levels().front();
  const LevelTaps at(Footprint(uv, texture.sampler(), uniform_mask(false)),
                     {0, base.pitch, to_bits(Lanes(base.width)), to_bits(Lanes(base.height))});
  return from_fixed(blend_fixed(texture, at));
}

/// The taps are 0 or 1, in reading order.
Lanes blend_passed(const std::array<Lanes, 4>& passed, const Bilinear& taps,
                   const Profile& profile) {
  if (profile.device == Device::nvidia) {
    return weighted_sum(passed, nvidia_weights(taps, 1.0F));
  }
  // Between 0 and 1 the product is exact, so only the second blend can tell if it is fused.
  const Lanes top = lerp(passed[0], passed[1], taps.across.weight);
  const Lanes bottom = lerp(passed[2], passed[3], taps.across.weight);
  if (profile.device == Device::lavapipe) return fused(taps.down.weight, bottom - top, top);
  return lerp(top, bottom, taps.down.weight);
}

Ints clamp_index(const Ints& index, int last) { return min(max(index, Ints(0)), Ints(last)); }

ASSAY_OUT_OF_LINE std::array<Lanes, 4> compare_each(const Image& depths, const Sampler& sampler,
                                                    const Vec2<Lanes>& low, const Vec2<Lanes>& high,
                                                    const Lanes& reference,
                                                    const Profile& profile) {
  return at_corners(low, high, [&](const Vec2<Lanes>& uv) {
    return sample_compare(depths, sampler, uv, reference, profile);
  });
}

}  // namespace

Rgba<Lanes> sample_level(const Texture& texture, const Vec2<Lanes>& uv, const Lanes& lod,
                         const Profile& profile) {
  if (profile.device != Device::neutral) return filter_as_device(texture, uv, lod, profile);
  if (is_plain(texture) && !any(lod > 0.0F)) return filter_base_level(texture, uv);
  if (texture.fixed_texels().empty()) return filter<false, false>(texture, uv, lod);
  return filter<true, false>(texture, uv, lod);
}

ASSAY_FLATTEN Rgba<Lanes> sample(const Texture& texture, const Vec2<Lanes>& uv,
                                 const Profile& profile) {
  if (profile.device != Device::neutral) {
    return filter_as_device(texture, uv, level_of_detail(texture, uv, profile), profile);
  }
  if (is_plain(texture) && texture.sampler().mip_bias <= 0 &&
      !any(squared_gradient(texture, uv) > 1.0F)) {
    return filter_base_level(texture, uv);
  }
  const Lanes lod = level_of_detail(texture, uv);
  if (texture.fixed_texels().empty()) return filter<false, false>(texture, uv, lod);
  return filter<true, true>(texture, uv, lod);
}

Lanes sample_compare(const Image& depths, const Sampler& sampler, const Vec2<Lanes>& uv,
                     const Lanes& reference, const Profile& profile) {
  const Size size = depths.size();
  const Bilinear taps = comparison_taps(size, sampler, uv, profile);
  const std::array<Ints, 2> columns = wrap_taps(taps.across.first, size.width, sampler.wrap_u);
  const std::array<Ints, 2> rows = wrap_taps(taps.down.first, size.height, sampler.wrap_v);
  const Lanes compared = compared_reference(reference, depths.format(), profile);

  const auto pitch = static_cast<Int>(depths.pitch() / texel_bytes(depths.format()));
  const auto depth = [&](const Ints& index) {
    if (depths.format() == Format::d32) return from_bits(gather(depths.texel(0, 0), index));
    const Ints pair = gather(depths.texel(0, 0), index >> 1);
    return decode_unorm<16>(select((index & 1) == 0, pair, pair >> 16) & 0xFFFF, profile);
  };
  const auto tap = [&](int column, int row) {
    return select(compared <= depth(rows[row] * pitch + columns[column]), Lanes(1.0F), Lanes(0.0F));
  };
  const std::array<Lanes, 4> passed{tap(0, 0), tap(1, 0), tap(0, 1), tap(1, 1)};
  return blend_passed(passed, taps, profile);
}

ASSAY_FLATTEN std::array<Lanes, 4> sample_compare_square(
    const Image& depths, const Sampler& sampler, const Vec2<Lanes>& low, const Vec2<Lanes>& high,
    const Lanes& reference, const Profile& profile) {
  const Size size = depths.size();
  const Bilinear first = comparison_taps(size, sampler, low, profile);
  const Bilinear last = comparison_taps(size, sampler, high, profile);
  const Lanes compared = compared_reference(reference, depths.format(), profile);
  // Where they are a texel apart and clear of the sides, the four have 3x3 texels between them.
  constexpr int texels_loaded = 8;
  const Vec2<Ints> corner{clamp_index(first.across.first - 1, size.width - texels_loaded),
                          clamp_index(first.down.first - 1, size.height - 3)};
  const Mask shared = (first.across.first == corner.x + 1) & (last.across.first == corner.x + 2) &
                      (first.down.first == corner.y + 1) & (last.down.first == corner.y + 2);
  if (depths.format() != Format::d16 || size.width < texels_loaded || size.height < 3 ||
      any(!(shared | (compared == 0.0F)))) {
    return compare_each(depths, sampler, low, high, reference, profile);
  }

  const Ints nearest = to_int(round_even(compared * 65535.0F));
  const Ints failing = select(compared <= decode_unorm<16>(nearest, profile), nearest - 1, nearest);
  const auto pitch = static_cast<Int>(depths.pitch());
  const PerLane<Int> offsets = spill(corner.y * pitch + (corner.x << 1));
  // The next rows of pixels are likely to read the rows above or below.
  for (const int lane : {0, lane_count - 1}) {
    for (const std::ptrdiff_t rows : {-3, 5}) {
      prefetch(depths.texel(0, 0), offsets[lane] + rows * pitch);
    }
  }
  const auto row = [&](int y) {
    const std::uint8_t* const start = depths.texel(0, y);
    const auto words = load_records([&](int lane) { return start + offsets[lane]; });
    const auto passes = [&](const Ints& code) { return code > failing; };
    return std::array{passes(words[0] & 0xFFFF), passes(shift_in_zeros(words[0], 16)),
                      passes(words[1] & 0xFFFF)};
  };
  const std::array passed{row(0), row(1), row(2)};
  Mask all = passed[0][0];
  Mask some = all;
  for (int i = 1; i < 9; ++i) {
    all = all & passed[i / 3][i % 3];
    some = some | passed[i / 3][i % 3];
  }
  const auto number = [](const Mask& mask) { return select(mask, Lanes(1.0F), Lanes(0.0F)); };
  // Away from a shadow's edge the weights do not matter.
  if (!any(some & !all)) return {number(all), number(all), number(all), number(all)};
  const auto share = [&](int x, int y) {
    return blend_passed({number(passed[y][x]), number(passed[y][x + 1]), number(passed[y + 1][x]),
                         number(passed[y + 1][x + 1])},
                        {(x == 0 ? first : last).across, (y == 0 ? first : last).down}, profile);
  };
  return {share(0, 0), share(1, 0), share(0, 1), share(1, 1)};
}

}  // namespace ASSAY_ISA
}  // namespace assay
