// The sRGB transfer function, and the tables by which each profile converts 8-bit codes.
#pragma once

#include <array>

#include "core/profile.hpp"

namespace assay {

/// Takes 0 or more. Good to double precision, without the C library.
double srgb_to_linear(double encoded);

/// The codes at which the last place of NVIDIA's decoded values doubles. It starts at 2^-14.
inline constexpr std::array nvidia_srgb_steps{32, 48, 64, 96, 136, 184, 248};

struct SrgbTables {
  /// This float, and every one below it, is code 0.
  static constexpr float least = 0x1p-14F;
  /// A texture's 16-bit linear values differ even without this many of their low bits.
  static constexpr int spare_bits = 4;

  std::array<float, 256> decode;
  /// An entry for each run of 2^16 floats from `least` to 1. No run spans more than two codes, so
  /// adding a float's low 16 bits to its entry carries into the code, in the high 16, where needed.
  std::array<Int, 14 * 128 + 1> encode;
  /// NVIDIA alone stores alpha by a table: the least value that gets a higher code than each.
  std::array<float, 256> alpha_thresholds;
  /// By a texture's 16-bit linear value: the float that the device's filter takes for it. NVIDIA's
  /// has the exponent of its last place in the low three bits, counted from -14.
  std::array<Int, (65536 >> spare_bits)> filtered;
};

/// Those of `neutral` are correctly rounded.
const SrgbTables& srgb_tables(const Profile& profile = neutral_profile);

}  // namespace assay
