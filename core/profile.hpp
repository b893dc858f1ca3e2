// What devices are free to do differently in their fixed functions. A profile is run-time data,
// read by the rasterizer, the sampler and the stores.
#pragma once

#include <string_view>

namespace assay {

enum class UnormRounding {
  nearest,
  /// Drop all but bits + 4 fractional bits, scale, and round with ties down, as NVIDIA does.
  truncate_first,
};

struct Profile {
  std::string_view name = "neutral";

  /// Vertices snap to 2^-bits of a pixel. At most 8.
  int subpixel_bits = 8;
  /// Triangles are clipped at this many half-viewports from the centre. A power of two.
  float guard_band = 256;
  /// What one unit of constant bias adds to a 16-bit depth.
  float depth16_bias_unit = 0x1p-15F;

  /// Fractional bits of a texel position, and of a level of detail. At most 8.
  int subtexel_bits = 8;
  int mipmap_bits = 8;

  UnormRounding unorm_rounding = UnormRounding::nearest;
};

inline constexpr Profile neutral_profile;

/// Throws if there is none of that name.
Profile find_profile(std::string_view name);

}  // namespace assay
