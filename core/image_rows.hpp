// `lane_count` neighbouring texels of one row of an image, for stages that run across the screen.
#pragma once

#include "core/codes.hpp"
#include "core/image.hpp"
#include "core/lanes.hpp"
#include "core/tracer.hpp"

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
#ifdef ASSAY_NATIVE_HALVES
  const auto [r, g] = widen_halves(rg);
  const auto [b, a] = widen_halves(ba);
  return {r, g, b, a};
#else
  return unpack_rgba16f(rg, ba);
#endif
}

/// Where each lane has read a target.
struct Texels {
  const Image& image;
  Ints x, y;

  static Texels of_span(const Image& image, int x, int y) { return {image, lane_indices() + x, y}; }
};

/// Every value that a stage takes from a target comes through here, so that the checker can put
/// what the candidate has there in its place.
template <Number T>
ASSAY_INLINE Rgba<T> as_read(const Rgba<Lanes>& values, const Texels& /*from*/,
                             Tracer<T>& /*trace*/) {
  return as<T>(values);
}

/// The same for some of a byte's bits.
template <Number T>
ASSAY_INLINE T as_read(const Ints& field, const Texels& /*from*/, Tracer<T>& /*trace*/) {
  return T(to_float(field));
}

template <Number T>
ASSAY_INLINE Rgba<T> read_halves(const Image& image, int x, int y, Tracer<T>& trace) {
  return as_read(load_rgba16f(image.texel(x, y)), Texels::of_span(image, x, y), trace);
}

template <Number T>
ASSAY_INLINE T read_depths(const Image& image, int x, int y, Tracer<T>& trace) {
  const Rgba<Lanes> depths{load_floats(image.texel(x, y)), 0.0F, 0.0F, 1.0F};
  return as_read(depths, Texels::of_span(image, x, y), trace).r;
}

/// The bits of `mask` in each byte, moved down by `shift`.
template <Number T>
ASSAY_INLINE T read_field(const Image& image, int x, int y, Int mask, int shift, Tracer<T>& trace) {
  return as_read((load_bytes(image.texel(x, y)) & mask) >> shift, Texels::of_span(image, x, y),
                 trace);
}

/// A vector of RGBA16F texels: red with green, and blue with alpha.
using HalfWords = std::array<Ints, 2>;

ASSAY_INLINE void store_halves(std::uint8_t* to, const HalfWords& words) {
  store_word_pairs(to, words[0], words[1]);
}

/// Opaque, and never infinite or NaN, so that one pixel cannot spoil its neighbours or the history.
ASSAY_INLINE HalfWords radiance_words(const Vec3<Lanes>& color, const Profile& profile) {
  const Vec3<Lanes> bounded = each(color, [](const Lanes& c) { return clamp(c, 0, 65504); });
#ifdef ASSAY_NATIVE_HALVES
  if (profile.device != Device::swiftshader) {
    const bool truncate = profile.device != Device::neutral;
    return {narrow_halves(bounded.x, bounded.y, truncate),
            narrow_halves(bounded.z, 1.0F, truncate)};
  }
#endif
  return pack_rgba16f(with_alpha(bounded, 1.0F), profile);
}

template <Number T>
ASSAY_INLINE HalfWords pack_radiance(std::string_view target, const Vec3<T>& color,
                                     const Profile& profile, Tracer<T>& trace) {
  const HalfWords words = radiance_words(as<Lanes>(color), profile);
  trace.store(target, with_alpha(color, 1.0F), words[0], words[1]);
  return words;
}

}  // namespace ASSAY_ISA
}  // namespace assay
