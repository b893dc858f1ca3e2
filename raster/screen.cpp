#include "raster/screen.hpp"

namespace assay {

ScreenMapping::ScreenMapping(const Viewport& viewport, const Profile& profile)
    : device_(profile.device),
      half_{0.5F * to_float(viewport.size.width), 0.5F * to_float(viewport.size.height)},
      centre_{to_float(viewport.x) + half_.x, to_float(viewport.y) + half_.y},
      guard_band_(profile.guard_band),
      snap_steps_(to_float(1 << profile.subpixel_bits)),
      snap_shift_(position_bits - profile.subpixel_bits),
      snap_origin_(profile.software() ? pixel_units / 2 : 0) {
  while (guard_band_ * max(half_.x, half_.y) > guard_pixels) guard_band_ *= 0.5F;
  // Clipping in floats can miss its plane by far.
  bound_ = profile.software() ? 8 : guard_band_;
}

}  // namespace assay
