// The lane types over xsimd. They offer only operations that IEEE 754 defines exactly. What xsimd
// lacks, or does differently by architecture or version, comes from the file for each ISA.
// scalar_lanes.hpp says what each primitive means.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <xsimd/xsimd.hpp>

#include "core/isa.hpp"
#include "core/platform.hpp"
#include "core/scalar.hpp"

#if defined(__AVX512F__)
#include "core/simd/avx512.hpp"
#elif defined(__AVX2__)
#include "core/simd/avx2.hpp"
#elif defined(__SSE4_2__)
#include "core/simd/sse4.hpp"
#else
#include "core/simd/neon.hpp"
#endif

namespace assay {
inline namespace ASSAY_ISA {

// The overloads below would otherwise hide the plain ones.
using assay::abs, assay::sqrt, assay::floor, assay::round_even, assay::any, assay::select;
using assay::fused;
using assay::to_bits, assay::from_bits, assay::to_float, assay::to_int, assay::gather;

using FloatBatch = xsimd::batch<float, native::Arch>;
using IntBatch = xsimd::batch<Int, native::Arch>;

constexpr int lane_count = FloatBatch::size;

struct Mask {
  native::MaskRegister bits;

  friend Mask operator&(Mask a, Mask b) { return {native::both(a.bits, b.bits)}; }
  friend Mask operator|(Mask a, Mask b) { return {native::either(a.bits, b.bits)}; }
  friend Mask operator!(Mask a) { return {native::invert(a.bits)}; }
};

struct Lanes {
  FloatBatch batch;

  Lanes() = default;
  Lanes(float value) : batch(value) {}
  explicit Lanes(FloatBatch values) : batch(values) {}

  friend Lanes operator+(Lanes a, Lanes b) { return Lanes(a.batch + b.batch); }
  friend Lanes operator-(Lanes a, Lanes b) { return Lanes(a.batch - b.batch); }
  friend Lanes operator*(Lanes a, Lanes b) { return Lanes(a.batch * b.batch); }
  friend Lanes operator/(Lanes a, Lanes b) { return Lanes(native::divide(a.batch, b.batch)); }

  friend Mask operator<(Lanes a, Lanes b) { return {(a.batch < b.batch).data}; }
  friend Mask operator<=(Lanes a, Lanes b) { return {(a.batch <= b.batch).data}; }
  friend Mask operator>(Lanes a, Lanes b) { return b < a; }
  friend Mask operator>=(Lanes a, Lanes b) { return b <= a; }
  friend Mask operator==(Lanes a, Lanes b) { return {(a.batch == b.batch).data}; }

  friend Lanes min(Lanes a, Lanes b) { return Lanes(native::lesser(a.batch, b.batch)); }
  friend Lanes max(Lanes a, Lanes b) { return Lanes(native::greater(a.batch, b.batch)); }
  friend Lanes select(Mask mask, Lanes a, Lanes b) {
    return Lanes(xsimd::select(FloatBatch::batch_bool_type(mask.bits), a.batch, b.batch));
  }
};

struct Ints {
  IntBatch batch;

  Ints() = default;
  Ints(Int value) : batch(value) {}
  explicit Ints(IntBatch values) : batch(values) {}

  friend Ints operator+(Ints a, Ints b) { return Ints(a.batch + b.batch); }
  friend Ints operator-(Ints a, Ints b) { return Ints(a.batch - b.batch); }
  friend Ints operator*(Ints a, Ints b) { return Ints(native::multiply(a.batch, b.batch)); }
  friend Ints operator-(Ints a) { return 0 - a; }
  friend Ints operator&(Ints a, Ints b) { return Ints(a.batch & b.batch); }
  friend Ints operator|(Ints a, Ints b) { return Ints(a.batch | b.batch); }
  friend Ints operator^(Ints a, Ints b) { return Ints(a.batch ^ b.batch); }
  friend Ints operator<<(Ints a, int bits) { return Ints(native::shift_left(a.batch, bits)); }
  friend Ints operator>>(Ints a, int bits) { return Ints(native::shift_right(a.batch, bits)); }

  friend Mask operator>(Ints a, Ints b) { return {native::exceeds(a.batch, b.batch)}; }
  friend Mask operator<(Ints a, Ints b) { return b > a; }
  friend Mask operator<=(Ints a, Ints b) { return !(a > b); }
  friend Mask operator>=(Ints a, Ints b) { return !(b > a); }
  friend Mask operator==(Ints a, Ints b) {
    return {std::bit_cast<native::MaskRegister>((a.batch == b.batch).data)};
  }

  friend Ints min(Ints a, Ints b) { return Ints(xsimd::min(a.batch, b.batch)); }
  friend Ints max(Ints a, Ints b) { return Ints(xsimd::max(a.batch, b.batch)); }
};

inline Ints to_bits(Lanes x) { return Ints(native::to_bits(x.batch)); }
inline Lanes from_bits(Ints x) { return Lanes(native::from_bits(x.batch)); }
inline Lanes to_float(Ints x) { return Lanes(xsimd::to_float(x.batch)); }
inline Ints to_int(Lanes x) { return Ints(xsimd::to_int(x.batch)); }

inline Ints select(Mask mask, Ints a, Ints b) {
  return to_bits(select(mask, from_bits(a), from_bits(b)));
}

inline Ints shift_in_zeros(Ints x, int bits) { return Ints(native::shift_in_zeros(x.batch, bits)); }

inline Lanes operator-(Lanes x) { return from_bits(to_bits(x) ^ INT32_MIN); }
inline Lanes abs(Lanes x) { return from_bits(to_bits(x) & INT32_MAX); }
inline Lanes sqrt(Lanes x) { return Lanes(native::square_root(x.batch)); }
inline Lanes floor(Lanes x) { return Lanes(native::round_down(x.batch)); }
inline Lanes round_even(Lanes x) { return Lanes(native::round_even(x.batch)); }

inline Lanes fused(Lanes a, Lanes b, Lanes c) {
  return Lanes(native::fused(a.batch, b.batch, c.batch));
}

inline unsigned mask_bits(Mask mask) { return native::mask_bits(mask.bits); }
inline bool any(Mask mask) { return mask_bits(mask) != 0; }

template <int A, int B, int C, int D>
Lanes shuffle(Lanes x) {
  return Lanes(native::shuffle<A, B, C, D>(x.batch));
}

template <int A, int B, int C, int D>
Ints shuffle(Ints x) {
  return to_bits(shuffle<A, B, C, D>(from_bits(x)));
}

inline Ints load_words(const void* from) { return Ints(native::load(from)); }
inline void store_words(void* to, Ints words) { native::store(to, words.batch); }
inline Ints load_bytes(const std::uint8_t* from) { return Ints(native::load_bytes(from)); }
inline void store_bytes(std::uint8_t* to, Ints values) { native::store_bytes(to, values.batch); }
inline void store_shorts(std::uint16_t* to, Ints values) { native::store_shorts(to, values.batch); }

inline Ints gather(const void* base, Ints indices) {
  return Ints(native::gather(base, indices.batch));
}

template <class Address>
ASSAY_INLINE Ints load_quads(Address address) {
  return Ints(native::load_quads(address));
}

template <class Address>
ASSAY_INLINE void merge_quads(Address address, Mask chosen, Ints words) {
  native::merge_quads(address, chosen.bits, words.batch);
}

ASSAY_INLINE std::array<Ints, 4> transpose_quads(const std::array<Ints, 4>& rows) {
  const auto [low02, high02] = native::zip_in_quads(rows[0].batch, rows[2].batch);
  const auto [low13, high13] = native::zip_in_quads(rows[1].batch, rows[3].batch);
  const auto [first, second] = native::zip_in_quads(low02, low13);
  const auto [third, fourth] = native::zip_in_quads(high02, high13);
  return {Ints(first), Ints(second), Ints(third), Ints(fourth)};
}

inline std::array<Ints, 2> zip(Ints a, Ints b) {
  const auto [first, second] = native::zip(a.batch, b.batch);
  return {Ints(first), Ints(second)};
}

inline std::array<Ints, 2> unzip(Ints a, Ints b) {
  const auto [even, odd] = native::unzip(a.batch, b.batch);
  return {Ints(even), Ints(odd)};
}

inline std::array<Ints, 2> quads_to_rows(Ints a, Ints b) {
  const auto [top, bottom] = native::unzip_pairs(a.batch, b.batch);
  return {Ints(top), Ints(bottom)};
}

#ifdef ASSAY_NATIVE_HALVES
/// The low and the high half of each word. A NaN keeps its payload.
inline std::array<Lanes, 2> widen_halves(Ints words) {
  const auto [low, high] = native::widen_halves(words.batch);
  return {from_bits(Ints(low)), from_bits(Ints(high))};
}

/// The inverse, for numbers that are not NaN.
inline Ints narrow_halves(Lanes low, Lanes high, bool truncate) {
  return Ints(truncate ? native::narrow_halves<_MM_FROUND_TO_ZERO>(low.batch, high.batch)
                       : native::narrow_halves<_MM_FROUND_TO_NEAREST_INT>(low.batch, high.batch));
}
#endif

}  // namespace ASSAY_ISA
}  // namespace assay
