// AVX2: two quads a register.
#pragma once

#include <immintrin.h>

#include <xsimd/xsimd.hpp>

#include "core/isa.hpp"
#include "core/platform.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace native {

using Arch = xsimd::avx2;
using MaskRegister = __m256;

struct Pair {
  __m256i first, second;
};

inline __m256i to_bits(__m256 x) { return _mm256_castps_si256(x); }
inline __m256 from_bits(__m256i x) { return _mm256_castsi256_ps(x); }

inline __m256 both(__m256 a, __m256 b) { return _mm256_and_ps(a, b); }
inline __m256 either(__m256 a, __m256 b) { return _mm256_or_ps(a, b); }
inline __m256 invert(__m256 a) { return _mm256_xor_ps(a, from_bits(_mm256_set1_epi32(-1))); }
inline unsigned mask_bits(__m256 mask) { return _mm256_movemask_ps(mask); }

inline __m256 divide(__m256 a, __m256 b) { return _mm256_div_ps(a, b); }
inline __m256 square_root(__m256 x) { return _mm256_sqrt_ps(x); }
inline __m256 lesser(__m256 a, __m256 b) { return _mm256_min_ps(a, b); }
inline __m256 greater(__m256 a, __m256 b) { return _mm256_max_ps(a, b); }
inline __m256 round_down(__m256 x) { return _mm256_floor_ps(x); }
inline __m256 round_even(__m256 x) { return _mm256_round_ps(x, _MM_FROUND_NINT); }

inline __m256i multiply(__m256i a, __m256i b) { return _mm256_mullo_epi32(a, b); }
inline __m256i shift_left(__m256i x, int bits) { return _mm256_slli_epi32(x, bits); }
inline __m256i shift_in_zeros(__m256i x, int bits) { return _mm256_srli_epi32(x, bits); }
inline __m256i shift_right(__m256i x, int bits) { return _mm256_srai_epi32(x, bits); }
inline __m256 exceeds(__m256i a, __m256i b) { return from_bits(_mm256_cmpgt_epi32(a, b)); }

template <int A, int B, int C, int D>
__m256 shuffle(__m256 x) {
  return from_bits(_mm256_shuffle_epi32(to_bits(x), _MM_SHUFFLE(D, C, B, A)));
}

inline __m128i load_quad(const void* from) {
  return _mm_loadu_si128(static_cast<const __m128i*>(from));
}

inline void store_quad(void* to, __m128i x) { _mm_storeu_si128(static_cast<__m128i*>(to), x); }
inline __m128i first_quad(__m256i x) { return _mm256_castsi256_si128(x); }
inline __m128i second_quad(__m256i x) { return _mm256_extracti128_si256(x, 1); }
inline __m128i to_shorts(__m256i x) { return _mm_packus_epi32(first_quad(x), second_quad(x)); }

inline __m256i load(const void* from) {
  return _mm256_loadu_si256(static_cast<const __m256i*>(from));
}

inline void store(void* to, __m256i x) { _mm256_storeu_si256(static_cast<__m256i*>(to), x); }
inline __m256i load_bytes(const void* from) { return _mm256_cvtepu8_epi32(_mm_loadu_si64(from)); }
inline void store_shorts(void* to, __m256i x) { store_quad(to, to_shorts(x)); }

inline void store_bytes(void* to, __m256i x) {
  _mm_storeu_si64(to, _mm_packus_epi16(to_shorts(x), _mm_setzero_si128()));
}

inline __m256i gather(const void* base, __m256i indices) {
  return _mm256_i32gather_epi32(static_cast<const int*>(base), indices, 4);
}

template <class Address>
ASSAY_INLINE __m256i load_quads(Address address) {
  return _mm256_setr_m128i(load_quad(address(0)), load_quad(address(1)));
}

template <class Address>
ASSAY_INLINE void merge_quads(Address address, __m256 chosen, __m256i x) {
  // A masked store would do, but takes tens of cycles on AMD.
  const auto merge = [](void* to, __m128i words, __m128i mask) {
    store_quad(to, _mm_blendv_epi8(load_quad(to), words, mask));
  };
  merge(address(0), first_quad(x), first_quad(to_bits(chosen)));
  merge(address(1), second_quad(x), second_quad(to_bits(chosen)));
}

inline Pair zip_in_quads(__m256i a, __m256i b) {
  return {_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)};
}

/// Swaps the middle two 64-bit parts, to undo the split of shuffles into 128-bit halves.
inline __m256i cross_halves(__m256i x) {
  return _mm256_permute4x64_epi64(x, _MM_SHUFFLE(3, 1, 2, 0));
}

inline Pair zip(__m256i a, __m256i b) { return zip_in_quads(cross_halves(a), cross_halves(b)); }

inline Pair unzip(__m256i a, __m256i b) {
  const __m256 even = _mm256_shuffle_ps(from_bits(a), from_bits(b), _MM_SHUFFLE(2, 0, 2, 0));
  const __m256 odd = _mm256_shuffle_ps(from_bits(a), from_bits(b), _MM_SHUFFLE(3, 1, 3, 1));
  return {cross_halves(to_bits(even)), cross_halves(to_bits(odd))};
}

inline Pair unzip_pairs(__m256i a, __m256i b) {
  return {cross_halves(_mm256_unpacklo_epi64(a, b)), cross_halves(_mm256_unpackhi_epi64(a, b))};
}

#define ASSAY_NATIVE_HALVES

inline Pair widen_halves(__m256i words) {
  const __m256i order = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15));
  const __m256i apart = cross_halves(_mm256_shuffle_epi8(words, order));
  return {to_bits(_mm256_cvtph_ps(first_quad(apart))),
          to_bits(_mm256_cvtph_ps(second_quad(apart)))};
}

template <int Rounding>
__m256i narrow_halves(__m256 low, __m256 high) {
  const __m128i a = _mm256_cvtps_ph(low, Rounding);
  const __m128i b = _mm256_cvtps_ph(high, Rounding);
  return _mm256_setr_m128i(_mm_unpacklo_epi16(a, b), _mm_unpackhi_epi16(a, b));
}

inline __m256 fused(__m256 a, __m256 b, __m256 c) {
  const auto part = [&](auto of) {
    const auto wide = [&](__m256 x) { return _mm256_cvtps_pd(_mm_castsi128_ps(of(to_bits(x)))); };
    return _mm256_cvtpd_ps(_mm256_add_pd(_mm256_mul_pd(wide(a), wide(b)), wide(c)));
  };
  return _mm256_setr_m128(part([](__m256i x) { return first_quad(x); }),
                          part([](__m256i x) { return second_quad(x); }));
}

}  // namespace native
}  // namespace ASSAY_ISA
}  // namespace assay
