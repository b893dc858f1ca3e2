// The number type that renders: `Lanes` of floats, with `Ints` and `Mask` beside it, as wide as
// the ISA that this file is being compiled for. Lanes 4q to 4q + 3 are one 2x2 quad.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>

#include "core/isa.hpp"
#include "core/platform.hpp"
#include "core/vec.hpp"

#ifdef ASSAY_ISA_IS_SCALAR
#include "core/simd/scalar_lanes.hpp"
#else
#include "core/simd/vector_lanes.hpp"
#endif

namespace assay {
inline namespace ASSAY_ISA {

constexpr int quad_count = lane_count / 4;

template <class Value>
using PerLane = std::array<Value, lane_count>;

template <class Value>
using PerQuad = std::array<Value, quad_count>;

inline Lanes load_floats(const void* from) { return from_bits(load_words(from)); }
inline void store_floats(void* to, const Lanes& values) { store_words(to, to_bits(values)); }

inline PerLane<Int> spill(const Ints& values) {
  PerLane<Int> array;
  store_words(array.data(), values);
  if constexpr (this_isa != Isa::scalar) keep_in_memory(array);
  return array;
}

inline PerLane<float> spill(const Lanes& values) {
  PerLane<float> array;
  store_floats(array.data(), values);
  return array;
}

/// 0, 1, 2, ...
inline Ints lane_indices() {
  static constexpr std::array<Int, 16> indices{0, 1, 2,  3,  4,  5,  6,  7,
                                               8, 9, 10, 11, 12, 13, 14, 15};
  return load_words(indices.data());
}

/// 1, 2, 4, 8 in every quad.
inline Ints quad_lane_bits() {
  static constexpr std::array<Int, 16> bits{1, 2, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8};
  return load_words(bits.data());
}

/// True or false in every lane.
inline Mask uniform_mask(bool holds) { return Ints(holds ? 1 : 0) == 1; }

/// The inverse of `quads_to_rows`.
inline std::array<Ints, 2> rows_to_quads(const Ints& top, const Ints& bottom) {
  const auto [left, right] = zip(top, bottom);
  return {shuffle<0, 2, 1, 3>(left), shuffle<0, 2, 1, 3>(right)};
}

/// Calls `visit` with the number of each set bit, lowest first.
template <class Visit>
ASSAY_INLINE void for_each_bit(unsigned bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

/// Word k of each quad, in all four of its lanes, as vector k.
template <class Words>
ASSAY_INLINE std::array<Words, 4> spread(const Words& words) {
  return {shuffle<0, 0, 0, 0>(words), shuffle<1, 1, 1, 1>(words), shuffle<2, 2, 2, 2>(words),
          shuffle<3, 3, 3, 3>(words)};
}

/// Reads four words for each lane, from `address(lane)`. Word k goes to vector k.
template <class Address>
ASSAY_INLINE std::array<Ints, 4> load_records(Address address) {
  return transpose_quads({load_quads([&](int quad) { return address(4 * quad); }),
                          load_quads([&](int quad) { return address(4 * quad + 1); }),
                          load_quads([&](int quad) { return address(4 * quad + 2); }),
                          load_quads([&](int quad) { return address(4 * quad + 3); })});
}

/// The inverse of `load_records`, for `lane_count` records that follow one another.
ASSAY_INLINE void store_records(void* to, const std::array<Ints, 4>& words) {
  const auto [low02, high02] = zip(words[0], words[2]);
  const auto [low13, high13] = zip(words[1], words[3]);
  const auto [first, second] = zip(low02, low13);
  const auto [third, fourth] = zip(high02, high13);
  auto* const bytes = static_cast<char*>(to);
  store_words(bytes, first);
  store_words(bytes + sizeof(Ints), second);
  store_words(bytes + 2 * sizeof(Ints), third);
  store_words(bytes + 3 * sizeof(Ints), fourth);
}

ASSAY_INLINE Vec4<Lanes> as_floats(const std::array<Ints, 4>& words) {
  return {from_bits(words[0]), from_bits(words[1]), from_bits(words[2]), from_bits(words[3])};
}

/// Reads `lane_count` vectors from `first` on. Lanes past the end repeat the last one.
ASSAY_INLINE Vec4<Lanes> load_vectors(std::span<const Vec4f> vectors, std::size_t first) {
  const Vec4f* const from = vectors.data() + first;
  const std::size_t left = vectors.size() - first;
  if (left >= lane_count) return as_floats(load_records([&](int lane) { return from + lane; }));
  return as_floats(load_records([&](std::size_t lane) { return from + std::min(lane, left - 1); }));
}

/// Writes `lane_count` records from `first` on, or as many as fit.
template <class Record>
ASSAY_INLINE void store_records(std::span<Record> records, std::size_t first,
                                const std::array<Ints, 4>& words) {
  static_assert(sizeof(Record) == 16);
  const std::size_t left = records.size() - first;
  if (left >= lane_count) return store_records(&records[first], words);
  PerLane<Record> all;
  store_records(all.data(), words);
  std::copy_n(all.begin(), left, &records[first]);
}

ASSAY_INLINE void store_vectors(std::span<Vec4f> vectors, std::size_t first, const Vec4<Lanes>& v) {
  store_records(vectors, first, {to_bits(v.x), to_bits(v.y), to_bits(v.z), to_bits(v.w)});
}

}  // namespace ASSAY_ISA
}  // namespace assay
