// AVX-512 (F, CD, DQ, BW and VL): four quads a register.
#pragma once

#include <immintrin.h>

#include <xsimd/xsimd.hpp>

#include "core/isa.hpp"
#include "core/platform.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace native {

using Arch = xsimd::avx512bw;
using MaskRegister = __mmask16;

struct Pair {
  __m512i first, second;
};

inline __m512i to_bits(__m512 x) { return _mm512_castps_si512(x); }
inline __m512 from_bits(__m512i x) { return _mm512_castsi512_ps(x); }

inline __mmask16 both(__mmask16 a, __mmask16 b) { return a & b; }
inline __mmask16 either(__mmask16 a, __mmask16 b) { return a | b; }
inline __mmask16 invert(__mmask16 a) { return _knot_mask16(a); }
inline unsigned mask_bits(__mmask16 mask) { return mask; }

inline __m512 divide(__m512 a, __m512 b) { return _mm512_div_ps(a, b); }
inline __m512 square_root(__m512 x) { return _mm512_sqrt_ps(x); }
inline __m512 lesser(__m512 a, __m512 b) { return _mm512_min_ps(a, b); }
inline __m512 greater(__m512 a, __m512 b) { return _mm512_max_ps(a, b); }
inline __m512 round_down(__m512 x) { return _mm512_floor_ps(x); }
inline __m512 round_even(__m512 x) { return _mm512_roundscale_ps(x, _MM_FROUND_NINT); }

inline __m512i multiply(__m512i a, __m512i b) { return _mm512_mullo_epi32(a, b); }
inline __m512i shift_left(__m512i x, int bits) { return _mm512_slli_epi32(x, bits); }
inline __m512i shift_in_zeros(__m512i x, int bits) { return _mm512_srli_epi32(x, bits); }
inline __m512i shift_right(__m512i x, int bits) { return _mm512_srai_epi32(x, bits); }
inline __mmask16 exceeds(__m512i a, __m512i b) { return _mm512_cmpgt_epi32_mask(a, b); }

template <int A, int B, int C, int D>
__m512 shuffle(__m512 x) {
  return _mm512_permute_ps(x, _MM_SHUFFLE(D, C, B, A));
}

inline __m512i load(const void* from) { return _mm512_loadu_si512(from); }
inline void store(void* to, __m512i x) { _mm512_storeu_si512(to, x); }
inline __m512i load_bytes(const void* from) { return _mm512_cvtepu8_epi32(_mm_loadu_epi8(from)); }
inline void store_bytes(void* to, __m512i x) { _mm_storeu_epi8(to, _mm512_cvtepi32_epi8(x)); }
inline void store_shorts(void* to, __m512i x) { _mm256_storeu_epi16(to, _mm512_cvtepi32_epi16(x)); }

inline __m512i gather(const void* base, __m512i indices) {
  return _mm512_i32gather_epi32(indices, base, 4);
}

template <class Address>
ASSAY_INLINE __m512i load_quads(Address address) {
  const auto quad = [&](int index) { return _mm_loadu_epi32(address(index)); };
  const __m512i two = _mm512_inserti32x4(_mm512_castsi128_si512(quad(0)), quad(1), 1);
  return _mm512_inserti32x4(_mm512_inserti32x4(two, quad(2), 2), quad(3), 3);
}

template <class Address>
ASSAY_INLINE void merge_quads(Address address, __mmask16 chosen, __m512i x) {
  const auto mask = [&](int quad) { return static_cast<__mmask8>(chosen >> (4 * quad)); };
  _mm_mask_storeu_epi32(address(0), mask(0), _mm512_castsi512_si128(x));
  _mm_mask_storeu_epi32(address(1), mask(1), _mm512_extracti32x4_epi32(x, 1));
  _mm_mask_storeu_epi32(address(2), mask(2), _mm512_extracti32x4_epi32(x, 2));
  _mm_mask_storeu_epi32(address(3), mask(3), _mm512_extracti32x4_epi32(x, 3));
}

inline Pair zip_in_quads(__m512i a, __m512i b) {
  return {_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b)};
}

/// Picks words of `a` (0 to 15) and `b` (16 to 31): by `order`, and by `order` plus `step`.
inline Pair pick(__m512i a, __m512i b, __m512i order, int step) {
  return {_mm512_permutex2var_epi32(a, order, b),
          _mm512_permutex2var_epi32(a, _mm512_add_epi32(order, _mm512_set1_epi32(step)), b)};
}

inline Pair zip(__m512i a, __m512i b) {
  return pick(a, b, _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23), 8);
}

inline Pair unzip(__m512i a, __m512i b) {
  return pick(a, b, _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30),
              1);
}

inline Pair unzip_pairs(__m512i a, __m512i b) {
  return pick(a, b, _mm512_setr_epi32(0, 1, 4, 5, 8, 9, 12, 13, 16, 17, 20, 21, 24, 25, 28, 29), 2);
}

#define ASSAY_NATIVE_HALVES

inline Pair widen_halves(__m512i words) {
  const auto widen = [](__m512i x) { return to_bits(_mm512_cvtph_ps(_mm512_cvtepi32_epi16(x))); };
  return {widen(words), widen(shift_in_zeros(words, 16))};
}

template <int Rounding>
__m512i narrow_halves(__m512 low, __m512 high) {
  const auto narrow = [](__m512 x) { return _mm512_cvtepu16_epi32(_mm512_cvtps_ph(x, Rounding)); };
  return _mm512_or_si512(narrow(low), shift_left(narrow(high), 16));
}

inline __m512 fused(__m512 a, __m512 b, __m512 c) {
  const auto part = [&](auto of) {
    const auto wide = [&](__m512 x) { return _mm512_cvtps_pd(of(x)); };
    return _mm512_cvtpd_ps(_mm512_add_pd(_mm512_mul_pd(wide(a), wide(b)), wide(c)));
  };
  return _mm512_insertf32x8(
      _mm512_castps256_ps512(part([](__m512 x) { return _mm512_castps512_ps256(x); })),
      part([](__m512 x) { return _mm512_extractf32x8_ps(x, 1); }), 1);
}

}  // namespace native
}  // namespace ASSAY_ISA
}  // namespace assay
