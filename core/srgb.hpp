// The sRGB transfer function, and the tables that convert 8-bit codes with correct rounding.
#pragma once

#include <array>

#include "core/scalar.hpp"

namespace assay {

/// Takes 0 or more. Good to double precision, without the C library.
double srgb_to_linear(double encoded);

struct SrgbTables {
  /// Every float below this one is code 0.
  static constexpr float least = 0x1p-13F;

  std::array<float, 256> decode;
  /// An entry for each run of 2^16 floats from `least` to 1. No run spans more than two codes, so
  /// adding a float's low 16 bits to its entry carries into the code, in the high 16, where needed.
  std::array<Int, 13 * 128 + 1> encode;
};

const SrgbTables& srgb_tables();

}  // namespace assay
