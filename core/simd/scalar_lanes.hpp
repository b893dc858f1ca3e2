// The lane types without SIMD: one quad of plain numbers. This file defines what each primitive
// means, and the vector forms give the same bits.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "core/isa.hpp"
#include "core/quad.hpp"

namespace assay {
inline namespace ASSAY_ISA {

using Lanes = Quad<float>;
using Ints = Quad<Int>;
using Mask = Quad<bool>;

constexpr int lane_count = 4;

/// Bit i is lane i.
inline unsigned mask_bits(const Mask& mask) {
  return (mask[0] ? 1 : 0) | (mask[1] ? 2 : 0) | (mask[2] ? 4 : 0) | (mask[3] ? 8 : 0);
}

/// A right shift that does not copy the sign, as `>>` does.
inline Ints shift_in_zeros(const Ints& words, int bits) {
  return each_lane([bits](Int x) { return static_cast<Int>(static_cast<unsigned>(x) >> bits); },
                   words);
}

/// Reads `lane_count` 32-bit words, with no need for alignment.
inline Ints load_words(const void* from) {
  Ints words;
  std::memcpy(&words, from, sizeof words);
  return words;
}

inline void store_words(void* to, const Ints& words) { std::memcpy(to, &words, sizeof words); }

inline Ints load_bytes(const std::uint8_t* from) { return {from[0], from[1], from[2], from[3]}; }

/// Each value must be 0 to 255.
inline void store_bytes(std::uint8_t* to, const Ints& values) {
  for (int i = 0; i < lane_count; ++i) to[i] = static_cast<std::uint8_t>(values[i]);
}

/// Each value must be 0 to 65535.
inline void store_shorts(std::uint16_t* to, const Ints& values) {
  for (int i = 0; i < lane_count; ++i) to[i] = static_cast<std::uint16_t>(values[i]);
}

/// Fills each quad with the four words at `address(quad)`.
template <class Address>
Ints load_quads(Address address) {
  return load_words(address(0));
}

/// Stores the chosen lanes of each quad, one quad after another, to `address(quad)`.
template <class Address>
void merge_quads(Address address, const Mask& chosen, const Ints& words) {
  store_words(address(0), select(chosen, words, load_words(address(0))));
}

/// Transposes the 4x4 words that the four rows have in each quad.
inline std::array<Ints, 4> transpose_quads(const std::array<Ints, 4>& rows) {
  const auto column = [&](int i) { return Ints(rows[0][i], rows[1][i], rows[2][i], rows[3][i]); };
  return {column(0), column(1), column(2), column(3)};
}

/// a0 b0 a1 b1 ..., over two vectors.
inline std::array<Ints, 2> zip(const Ints& a, const Ints& b) {
  return {Ints(a[0], b[0], a[1], b[1]), Ints(a[2], b[2], a[3], b[3])};
}

/// The inverse of `zip`.
inline std::array<Ints, 2> unzip(const Ints& a, const Ints& b) {
  return {Ints(a[0], a[2], b[0], b[2]), Ints(a[1], a[3], b[1], b[3])};
}

/// Turns two vectors of side-by-side quads into their top and their bottom row of pixels.
inline std::array<Ints, 2> quads_to_rows(const Ints& a, const Ints& b) {
  return {Ints(a[0], a[1], b[0], b[1]), Ints(a[2], a[3], b[2], b[3])};
}

}  // namespace ASSAY_ISA

// These stand beside `Quad`, where templates find them by their arguments.

inline Ints to_bits(const Lanes& lanes) {
  return each_lane([](float x) { return to_bits(x); }, lanes);
}

inline Lanes from_bits(const Ints& ints) {
  return each_lane([](Int x) { return from_bits(x); }, ints);
}

inline Lanes to_float(const Ints& ints) {
  return each_lane([](Int x) { return to_float(x); }, ints);
}

inline Ints to_int(const Lanes& lanes) {
  return each_lane([](float x) { return to_int(x); }, lanes);
}

inline Lanes round_even(const Lanes& lanes) {
  return each_lane([](float x) { return round_even(x); }, lanes);
}

inline Lanes fused(const Lanes& a, const Lanes& b, const Lanes& c) {
  return each_lane([](float x, float y, float z) { return fused(x, y, z); }, a, b, c);
}

inline Ints gather(const void* base, const Ints& indices) {
  return each_lane([base](Int index) { return gather(base, index); }, indices);
}

}  // namespace assay
