// `lane_count` neighbouring texels of one row of an image, for stages that run across the screen.
#pragma once

#include "core/codes.hpp"
#include "core/image.hpp"
#include "core/lanes.hpp"

namespace assay {
inline namespace ASSAY_ISA {

static_assert(Image::row_alignment % lane_count == 0);

/// Stores texels of two words each.
ASSAY_INLINE void store_word_pairs(std::uint8_t* to, const Ints& first, const Ints& second) {
  const auto [left, right] = zip(first, second);
  store_words(to, left);
  store_words(to + sizeof(Ints), right);
}

ASSAY_INLINE Rgba<Lanes> load_rgba16f(const std::uint8_t* from) {
  const auto [rg, ba] = unzip(load_words(from), load_words(from + sizeof(Ints)));
  return unpack_rgba16f(rg, ba);
}

/// Opaque, and never infinite or NaN, so that one pixel cannot spoil its neighbours or the history.
ASSAY_INLINE std::array<Ints, 2> pack_radiance(const Vec3<Lanes>& color) {
  return pack_rgba16f(
      with_alpha(each(color, [](const Lanes& c) { return clamp(c, 0, 65504); }), 1.0F));
}

ASSAY_INLINE void store_radiance(std::uint8_t* to, const Vec3<Lanes>& color) {
  const auto [rg, ba] = pack_radiance(color);
  store_word_pairs(to, rg, ba);
}

ASSAY_INLINE void store_rgba16f(std::uint8_t* to, const Rgba<Lanes>& color) {
  const auto [rg, ba] = pack_rgba16f(color);
  store_word_pairs(to, rg, ba);
}

}  // namespace ASSAY_ISA
}  // namespace assay
