// How much light gets past the eyelids: an anisotropic spherical super-Gaussian.
#pragma once

#include "materials/surface.hpp"

namespace assay {

/// Directions are unit vectors from the eye's centre, in its own axes.
struct Eyelids {
  static constexpr float sharpest = 1e4F;

  float amplitude = 1;
  /// Along the tangent and the bitangent.
  Vec2f sharpness{0, 0};
  float power = 2;
  Vec3f mean{0, 0, 1};
  Vec3f tangent{1, 0, 0};
  Vec3f bitangent{0, 1, 0};

  void declare(auto& key) {
    key("amplitude", amplitude, Limits{0, 10});
    key("sharpness", sharpness, Limits{0, sharpest});
    key("power", power, Limits{0.1F, 16});
    key("mean", mean, signed_unit_range);
    key("tangent", tangent, signed_unit_range);
    key("bitangent", bitangent, signed_unit_range);
  }

  /// To the two corners of the opening, its top and its bottom. The exponent is 1 at its margins.
  void fit(const std::array<Vec3f, 4>& opening) {
    const Vec3f across = opening[1] - opening[0];
    mean = normalize(opening[2] + opening[3]);
    tangent = normalize(across - mean * dot(across, mean));
    bitangent = cross(mean, tangent);
    const auto steepness = [](float width) { return 4 / max(width * width, 4 / sharpest); };
    sharpness = {steepness(dot(across, tangent)),
                 steepness(dot(opening[2] - opening[3], bitangent))};
    for (Vec3f* const axis : {&mean, &tangent, &bitangent}) {
      *axis = each(*axis, [](float part) { return clamp(part, -1, 1); });
    }
  }
};

template <Number T>
T past_eyelids(const Eyelids& lids, const Vec3<T>& direction) {
  const T along = abs(dot(direction, as<T>(lids.tangent)));
  const T across = abs(dot(direction, as<T>(lids.bitangent)));
  const T spread = along * along * lids.sharpness.x + across * across * lids.sharpness.y;
  const T square = spread * spread;
  // A device may use `pow` for the square too.
  const T exponent =
      lids.power == 2 ? give_or_take(square, square * 0x1p-16F) : pow(spread, T(lids.power));
  return saturate(lids.amplitude * saturate(dot(direction, as<T>(lids.mean))) *
                  exp2(min(exponent, T(64.0F)) * -std::numbers::log2e_v<float>));
}

}  // namespace assay
