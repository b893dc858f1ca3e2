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

enum class GraphicsApi { vulkan, d3d12, metal };

constexpr std::array<std::string_view, 3> names_of(GraphicsApi /*unused*/) {
  return {"vulkan", "d3d12", "metal"};
}

/// How far the checker lets a device stray from its profile. docs/bounds.md has the sources.
struct Leeway {
  /// The profile is the device's own. Otherwise it is `neutral`, and the API's limits below apply.
  bool measured = true;
  /// Leaves out the errors that are as likely to go one way as the other.
  bool steady = false;
  int subpixel_bits = 4;
  int subtexel_bits = 4;
  int mipmap_bits = 4;
  /// In steps: how far a conversion to fixed point, or to a code, may be off.
  float rounding = 1;
  /// The same for a filter's result, in 8-bit codes.
  float filter_codes = 1.5F;
};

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
  Leeway leeway{};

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

/// For a device of which only the API is known.
Profile unmeasured_profile(GraphicsApi api);

}  // namespace assay
