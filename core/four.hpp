// The few functions of `FourFloats` that bounds are worked out with.
#pragma once

#include <bit>

#include "core/platform.hpp"
#include "core/scalar.hpp"

namespace assay::four {

inline FourFloats all(float x) { return FourFloats{x, x, x, x}; }
inline FourInts bits(FourFloats x) { return std::bit_cast<FourInts>(x); }
inline FourFloats floats(FourInts x) { return std::bit_cast<FourFloats>(x); }

/// `b` if either is NaN.
inline FourFloats least(FourFloats a, FourFloats b) { return a < b ? a : b; }
inline FourFloats most(FourFloats a, FourFloats b) { return a > b ? a : b; }
inline FourFloats size(FourFloats x) { return floats(bits(x) & 0x7FFFFFFF); }

/// The distance between the floats around a magnitude.
inline FourFloats ulp(FourFloats x) { return floats(bits(x) & 0x7F800000) * 0x1p-23F; }

template <class Function>
FourFloats each(FourFloats x, Function function) {
  return FourFloats{function(x[0]), function(x[1]), function(x[2]), function(x[3])};
}

inline FourFloats floor(FourFloats x) {
  return each(x, [](float y) { return std::floor(y); });
}
inline FourFloats sqrt(FourFloats x) {
  return each(x, [](float y) { return std::sqrt(y); });
}

/// Between a comparison's result and a bit for each lane.
inline unsigned to_mask(FourInts holds) {
  const FourInts own = holds & FourInts{1, 2, 4, 8};
  return own[0] | own[1] | own[2] | own[3];
}

inline FourInts from_mask(unsigned mask) {
  return (FourInts{1, 2, 4, 8} & static_cast<Int>(mask)) != 0;
}

}  // namespace assay::four
