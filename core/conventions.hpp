// The choices in which graphics APIs and engines differ. The defaults are Vulkan's.
#pragma once

#include <array>
#include <string_view>

#include "core/profile.hpp"

namespace assay {

enum class ClipY { down, up };
enum class DepthRange { zero_to_one, minus_one_to_one };
/// The turn of a front face's corners, as seen in the upright picture.
enum class FrontFace { counter_clockwise, clockwise };
/// Which way a positive y points in `motion.vectors`.
enum class MotionY { down, up };
/// Which a shader asks for: `dFdxFine`, `dFdxCoarse`, or plain `dFdx`.
enum class DerivativeChoice { fine, coarse, device };
enum class Cull { back, front, none };

constexpr std::array<std::string_view, 2> names_of(ClipY /*unused*/) { return {"down", "up"}; }

constexpr std::array<std::string_view, 2> names_of(DepthRange /*unused*/) {
  return {"zero_to_one", "minus_one_to_one"};
}

constexpr std::array<std::string_view, 2> names_of(FrontFace /*unused*/) {
  return {"counter_clockwise", "clockwise"};
}

constexpr std::array<std::string_view, 2> names_of(MotionY /*unused*/) { return {"down", "up"}; }

constexpr std::array<std::string_view, 3> names_of(Cull /*unused*/) {
  return {"back", "front", "none"};
}

constexpr std::array<std::string_view, 3> names_of(DerivativeChoice /*unused*/) {
  return {"fine", "coarse", "device"};
}

inline Derivatives derivatives_on(const Profile& profile, DerivativeChoice choice) {
  if (choice == DerivativeChoice::fine) return Derivatives::fine;
  if (!profile.leeway.measured) return Derivatives::either;
  return choice == DerivativeChoice::coarse ? profile.coarse_derivatives
                                            : profile.plain_derivatives;
}

struct Conventions {
  ClipY clip_y = ClipY::down;
  DepthRange depth_range = DepthRange::zero_to_one;
  /// The near plane has depth 1, and greater depths win.
  bool reversed_z = false;
  FrontFace front_face = FrontFace::counter_clockwise;
  MotionY motion_y = MotionY::down;
  DerivativeChoice derivatives = DerivativeChoice::fine;

  void declare(auto& key) {
    key("clip_y", clip_y);
    key("depth_range", depth_range);
    key("reversed_z", reversed_z);
    key("front_face", front_face);
    key("motion_y", motion_y);
    key("derivatives", derivatives);
  }
};

}  // namespace assay
