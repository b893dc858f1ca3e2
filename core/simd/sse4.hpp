// SSE4.2: one quad a register.
#pragma once

#include <immintrin.h>

#include <xsimd/xsimd.hpp>

#include "core/isa.hpp"
#include "core/platform.hpp"
#include "core/scalar.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace native {

using Arch = xsimd::sse4_2;
using MaskRegister = __m128;

struct Pair {
  __m128i first, second;
};

inline __m128i to_bits(__m128 x) { return _mm_castps_si128(x); }
inline __m128 from_bits(__m128i x) { return _mm_castsi128_ps(x); }

inline __m128 both(__m128 a, __m128 b) { return _mm_and_ps(a, b); }
inline __m128 either(__m128 a, __m128 b) { return _mm_or_ps(a, b); }
inline __m128 invert(__m128 a) { return _mm_xor_ps(a, from_bits(_mm_set1_epi32(-1))); }
inline unsigned mask_bits(__m128 mask) { return _mm_movemask_ps(mask); }

inline __m128 divide(__m128 a, __m128 b) { return _mm_div_ps(a, b); }
inline __m128 square_root(__m128 x) { return _mm_sqrt_ps(x); }
inline __m128 lesser(__m128 a, __m128 b) { return _mm_min_ps(a, b); }
inline __m128 greater(__m128 a, __m128 b) { return _mm_max_ps(a, b); }
inline __m128 round_down(__m128 x) { return _mm_floor_ps(x); }
inline __m128 round_even(__m128 x) { return _mm_round_ps(x, _MM_FROUND_NINT); }

inline __m128i multiply(__m128i a, __m128i b) { return _mm_mullo_epi32(a, b); }
inline __m128i shift_left(__m128i x, int bits) { return _mm_slli_epi32(x, bits); }
inline __m128i shift_in_zeros(__m128i x, int bits) { return _mm_srli_epi32(x, bits); }
inline __m128i shift_right(__m128i x, int bits) { return _mm_srai_epi32(x, bits); }
inline __m128 exceeds(__m128i a, __m128i b) { return from_bits(_mm_cmpgt_epi32(a, b)); }

template <int A, int B, int C, int D>
__m128 shuffle(__m128 x) {
  return from_bits(_mm_shuffle_epi32(to_bits(x), _MM_SHUFFLE(D, C, B, A)));
}

inline __m128i load(const void* from) { return _mm_loadu_si128(static_cast<const __m128i*>(from)); }
inline void store(void* to, __m128i x) { _mm_storeu_si128(static_cast<__m128i*>(to), x); }
inline __m128i load_bytes(const void* from) { return _mm_cvtepu8_epi32(_mm_loadu_si32(from)); }
inline void store_shorts(void* to, __m128i x) { _mm_storeu_si64(to, _mm_packus_epi32(x, x)); }

inline void store_bytes(void* to, __m128i x) {
  const __m128i shorts = _mm_packus_epi32(x, x);
  _mm_storeu_si32(to, _mm_packus_epi16(shorts, shorts));
}

inline __m128i gather(const void* base, __m128i indices) {
  return _mm_setr_epi32(assay::gather(base, _mm_cvtsi128_si32(indices)),
                        assay::gather(base, _mm_extract_epi32(indices, 1)),
                        assay::gather(base, _mm_extract_epi32(indices, 2)),
                        assay::gather(base, _mm_extract_epi32(indices, 3)));
}

template <class Address>
ASSAY_INLINE __m128i load_quads(Address address) {
  return load(address(0));
}

template <class Address>
ASSAY_INLINE void merge_quads(Address address, __m128 chosen, __m128i x) {
  store(address(0), _mm_blendv_epi8(load(address(0)), x, to_bits(chosen)));
}

inline Pair zip_in_quads(__m128i a, __m128i b) {
  return {_mm_unpacklo_epi32(a, b), _mm_unpackhi_epi32(a, b)};
}

inline Pair zip(__m128i a, __m128i b) { return zip_in_quads(a, b); }

inline Pair unzip(__m128i a, __m128i b) {
  return {to_bits(_mm_shuffle_ps(from_bits(a), from_bits(b), _MM_SHUFFLE(2, 0, 2, 0))),
          to_bits(_mm_shuffle_ps(from_bits(a), from_bits(b), _MM_SHUFFLE(3, 1, 3, 1)))};
}

inline Pair unzip_pairs(__m128i a, __m128i b) {
  return {_mm_unpacklo_epi64(a, b), _mm_unpackhi_epi64(a, b)};
}

inline __m128 fused(__m128 a, __m128 b, __m128 c) {
  const auto pair = [](__m128 x, __m128 y, __m128 z) {
    return _mm_cvtpd_ps(_mm_add_pd(_mm_mul_pd(_mm_cvtps_pd(x), _mm_cvtps_pd(y)), _mm_cvtps_pd(z)));
  };
  const auto upper = [](__m128 x) { return _mm_movehl_ps(x, x); };
  return _mm_movelh_ps(pair(a, b, c), pair(upper(a), upper(b), upper(c)));
}

}  // namespace native
}  // namespace ASSAY_ISA
}  // namespace assay
