// NEON on aarch64: one quad a register.
#pragma once

#include <arm_neon.h>

#include <cstdint>
#include <cstring>
#include <xsimd/xsimd.hpp>

#include "core/isa.hpp"
#include "core/platform.hpp"
#include "core/scalar.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace native {

using Arch = xsimd::neon64;
using MaskRegister = uint32x4_t;

struct Pair {
  int32x4_t first, second;
};

inline int32x4_t to_bits(float32x4_t x) { return vreinterpretq_s32_f32(x); }
inline float32x4_t from_bits(int32x4_t x) { return vreinterpretq_f32_s32(x); }

inline uint32x4_t both(uint32x4_t a, uint32x4_t b) { return vandq_u32(a, b); }
inline uint32x4_t either(uint32x4_t a, uint32x4_t b) { return vorrq_u32(a, b); }
inline uint32x4_t invert(uint32x4_t a) { return vmvnq_u32(a); }
inline unsigned mask_bits(uint32x4_t mask) {
  return vaddvq_u32(both(mask, uint32x4_t{1, 2, 4, 8}));
}

// xsimd divides and takes roots by estimates here, and NEON's own min and max return NaN.
inline float32x4_t divide(float32x4_t a, float32x4_t b) { return vdivq_f32(a, b); }
inline float32x4_t square_root(float32x4_t x) { return vsqrtq_f32(x); }
inline float32x4_t lesser(float32x4_t a, float32x4_t b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
inline float32x4_t greater(float32x4_t a, float32x4_t b) {
  return vbslq_f32(vcgtq_f32(a, b), a, b);
}
inline float32x4_t round_down(float32x4_t x) { return vrndmq_f32(x); }
inline float32x4_t round_even(float32x4_t x) { return vrndnq_f32(x); }

inline int32x4_t multiply(int32x4_t a, int32x4_t b) { return vmulq_s32(a, b); }
inline int32x4_t shift_left(int32x4_t x, int bits) { return vshlq_s32(x, vdupq_n_s32(bits)); }
inline int32x4_t shift_right(int32x4_t x, int bits) { return vshlq_s32(x, vdupq_n_s32(-bits)); }
inline uint32x4_t exceeds(int32x4_t a, int32x4_t b) { return vcgtq_s32(a, b); }

inline int32x4_t shift_in_zeros(int32x4_t x, int bits) {
  return vreinterpretq_s32_u32(vshlq_u32(vreinterpretq_u32_s32(x), vdupq_n_s32(-bits)));
}

template <int A, int B, int C, int D>
float32x4_t shuffle(float32x4_t x) {
  return __builtin_shufflevector(x, x, A, B, C, D);
}

/// Reads the first `bytes` bytes of a register, and leaves the rest zero.
template <class Register>
Register load_part(const void* from, std::size_t bytes) {
  Register x{};
  std::memcpy(&x, from, bytes);
  return x;
}

inline int32x4_t load(const void* from) { return load_part<int32x4_t>(from, 16); }
inline void store(void* to, int32x4_t x) { std::memcpy(to, &x, 16); }
inline uint16x4_t to_shorts(int32x4_t x) { return vmovn_u32(vreinterpretq_u32_s32(x)); }
inline void store_shorts(std::uint16_t* to, int32x4_t x) { vst1_u16(to, to_shorts(x)); }

inline int32x4_t load_bytes(const void* from) {
  return vreinterpretq_s32_u32(vmovl_u16(vget_low_u16(vmovl_u8(load_part<uint8x8_t>(from, 4)))));
}

inline void store_bytes(void* to, int32x4_t x) {
  const uint8x8_t bytes = vmovn_u16(vcombine_u16(to_shorts(x), to_shorts(x)));
  std::memcpy(to, &bytes, 4);
}

inline int32x4_t gather(const void* base, int32x4_t indices) {
  return int32x4_t{assay::gather(base, indices[0]), assay::gather(base, indices[1]),
                   assay::gather(base, indices[2]), assay::gather(base, indices[3])};
}

template <class Address>
ASSAY_INLINE int32x4_t load_quads(Address address) {
  return load(address(0));
}

template <class Address>
ASSAY_INLINE void merge_quads(Address address, uint32x4_t chosen, int32x4_t x) {
  store(address(0), vbslq_s32(chosen, x, load(address(0))));
}

inline Pair zip_in_quads(int32x4_t a, int32x4_t b) { return {vzip1q_s32(a, b), vzip2q_s32(a, b)}; }
inline Pair zip(int32x4_t a, int32x4_t b) { return zip_in_quads(a, b); }
inline Pair unzip(int32x4_t a, int32x4_t b) { return {vuzp1q_s32(a, b), vuzp2q_s32(a, b)}; }

inline Pair unzip_pairs(int32x4_t a, int32x4_t b) {
  return {vcombine_s32(vget_low_s32(a), vget_low_s32(b)),
          vcombine_s32(vget_high_s32(a), vget_high_s32(b))};
}

inline float32x4_t fused(float32x4_t a, float32x4_t b, float32x4_t c) {
  const auto part = [&](auto wide) { return vaddq_f64(vmulq_f64(wide(a), wide(b)), wide(c)); };
  return vcvt_high_f32_f64(
      vcvt_f32_f64(part([](float32x4_t x) { return vcvt_f64_f32(vget_low_f32(x)); })),
      part([](float32x4_t x) { return vcvt_high_f64_f32(x); }));
}

}  // namespace native
}  // namespace ASSAY_ISA
}  // namespace assay
