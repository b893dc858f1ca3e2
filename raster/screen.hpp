// From clip space to the fixed-point screen.
#pragma once

#include <array>
#include <limits>

#include "core/math.hpp"
#include "core/nvidia_math.hpp"
#include "raster/pass.hpp"

namespace assay {

/// Screen positions count 1/256 of a pixel, whatever grid they were snapped to.
inline constexpr int position_bits = 8;
inline constexpr Int pixel_units = 1 << position_bits;

/// No vertex lies more than this many pixels from the viewport's centre. Edges then span at most
/// 2^26 units, and their values on the screen stay below 2^53, which `Edge::value` relies on.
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

  [[nodiscard]] Device device() const { return device_; }

  /// Pixels before snapping, depth and 1/w. `cut` is for a corner that clipping has made.
  template <PlainFloats T>
  [[nodiscard]] Vec4<T> window(const Vec4<T>& clip, bool cut = false) const {
    const T inverse_w = device_ == Device::nvidia ? nvidia_reciprocal(clip.w) : 1.0F / clip.w;
    const auto pixels = [&](const T& along, float reach, float centre) {
      // The clamp acts on a vertex that rounding has left past the guard band.
      const T place = clamp(along * inverse_w, -bound_, bound_);
      if (device_ == Device::lavapipe && !cut) return fused(place, T(reach), T(centre));
      return place * reach + (device_ == Device::swiftshader ? centre - 0.5F : centre);
    };
    return {pixels(clip.x, half_.x, centre_.x), pixels(clip.y, half_.y, centre_.y),
            clip.z * inverse_w, inverse_w};
  }

  /// The four words of a `ScreenVertex`, from its `window`.
  template <PlainFloats T>
  [[nodiscard]] std::array<IntsOf<T>, 4> snap(const Vec4<T>& window) const {
    const auto units = [&](const T& pixels) {
      const T from = device_ == Device::lavapipe ? pixels - 0.5F : pixels;
      return (to_int(round_even(from * snap_steps_)) << snap_shift_) + snap_origin_;
    };
    return {units(window.x), units(window.y), to_bits(window.z), to_bits(window.w)};
  }

  /// SwiftShader's snapped position from the first pixel's centre, wherever the vertex lies.
  template <PlainFloats T>
  [[nodiscard]] Vec2<T> snap_unclipped(const Vec2<T>& place) const {
    const auto pixels = [&](const T& along, float reach, float centre) {
      return round_even((along * reach + (centre - 0.5F)) * snap_steps_) * (1 / snap_steps_);
    };
    return {pixels(place.x, half_.x, centre_.x), pixels(place.y, half_.y, centre_.y)};
  }

 private:
  Device device_;
  Vec2f half_;
  Vec2f centre_;
  float guard_band_;
  float bound_;
  float snap_steps_;
  int snap_shift_;
  /// The software drivers snap from the first pixel's centre.
  Int snap_origin_;
};

}  // namespace assay
