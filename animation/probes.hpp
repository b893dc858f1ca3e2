#pragma once

#include "animation/bounds.hpp"
#include "assets/scene.hpp"

namespace assay {

/// The objects that share a sensor slot. The first of them gives the settings.
struct SensedCharacter {
  ObjectSensor settings;
  Matrix to_world;
  Box bounds;
};

/// Fills the slot's shadow column, and its colour column if there is one.
void place_probes(const SensedCharacter& character, int slot, const Vec3d& sun, Frame& frame);

}  // namespace assay
