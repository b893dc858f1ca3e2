// From clip space to the fixed-point screen.
#pragma once

#include <array>
#include <limits>

#include "core/math.hpp"
#include "raster/pass.hpp"

namespace assay {

/// Screen positions count 1/256 of a pixel, whatever grid they were snapped to.
inline constexpr int position_bits = 8;
inline constexpr Int pixel_units = 1 << position_bits;

/// No vertex lies more than this many pixels from the viewport's centre. Edges then span at most
/// 2^26 units, and their values on the screen stay below 2^53, which `edge_value` relies on.
inline constexpr float guard_pixels = 0x1p17F;

struct ScreenVertex {
  /// In `x`, marks a vertex that needs clipping. `y` then has a bit for each plane that it is past.
  static constexpr Int outside = std::numeric_limits<Int>::min();

  Int x;
  Int y;
  float z;
  float inverse_w;
};

class ScreenMapping {
 public:
  ScreenMapping(const Viewport& viewport, const Profile& profile);

  /// The x and y planes are at plus and minus this times w.
  [[nodiscard]] float guard_band() const { return guard_band_; }

  /// The four words of a `ScreenVertex`, for a position inside the planes.
  template <PlainFloats T>
  [[nodiscard]] std::array<IntsOf<T>, 4> project(const Vec4<T>& clip) const {
    const T inverse_w = 1.0F / clip.w;
    const auto snap = [&](const T& along, float reach, float centre) {
      // The clamp acts on a vertex that rounding has left just past the guard band.
      const T pixels = clamp(along * inverse_w, -guard_band_, guard_band_) * reach + centre;
      return to_int(round_even(pixels * snap_steps_)) << snap_shift_;
    };
    return {snap(clip.x, half_.x, centre_.x), snap(clip.y, half_.y, centre_.y),
            to_bits(clip.z * inverse_w), to_bits(inverse_w)};
  }

 private:
  Vec2f half_;
  Vec2f centre_;
  float guard_band_;
  float snap_steps_;
  int snap_shift_;
};

}  // namespace assay
