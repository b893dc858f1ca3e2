// What devices are free to do differently in their fixed functions. A profile is run-time data,
// read by the rasterizer, the sampler and the stores. docs/profiles.md gives each one's rules.
#pragma once

#include <array>
#include <string_view>

#include "core/number.hpp"

namespace assay {

enum class Device { neutral, nvidia, lavapipe, swiftshader };

constexpr std::array<std::string_view, 4> names_of(Device /*unused*/) {
  return {"neutral", "nvidia", "lavapipe", "swiftshader"};
}

struct Profile {
  /// Whose arithmetic interpolates, filters, stores and decodes.
  Device device = Device::neutral;
  /// Vertices snap to 2^-bits of a pixel. At most 8.
  int subpixel_bits = 8;
  /// Triangles are clipped at this many half-viewports from the centre. A power of two.
  float guard_band = 256;
  /// What one unit of constant bias adds to a 16-bit depth.
  float depth16_bias_unit = 0x1p-15F;
  /// What a shader gets if it leaves the choice to the device, and if it asks for coarse ones.
  Derivatives plain_derivatives = Derivatives::fine;
  Derivatives coarse_derivatives = Derivatives::coarse;

  /// Both software drivers work in plain floats where hardware has fixed point.
  [[nodiscard]] constexpr bool software() const {
    return device == Device::lavapipe || device == Device::swiftshader;
  }
};

inline constexpr Profile neutral_profile;

/// In the order of `Device`.
inline constexpr std::array all_profiles{
    neutral_profile,
    Profile{.device = Device::nvidia},
    Profile{.device = Device::lavapipe,
            .guard_band = 1,
            .depth16_bias_unit = 2.0F / 65535,
            .coarse_derivatives = Derivatives::fine},
    Profile{.device = Device::swiftshader,
            .subpixel_bits = 4,
            .guard_band = 1,
            .depth16_bias_unit = 1.01F / 65535,
            .plain_derivatives = Derivatives::coarse},
};

/// Throws, with a suggestion, if there is none of that name.
Profile find_profile(std::string_view name);

}  // namespace assay
