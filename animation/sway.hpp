// Bends trunks and flutters leaves. docs/deformers.md has the formulas.
#pragma once

#include "assets/deformers.hpp"
#include "core/matrix.hpp"
#include "core/mesh.hpp"

namespace assay {

struct SwayMoment {
  Sway keys;
  Wind wind;
  double seconds;
  /// Of the object, whose origin is the foot of the trunk.
  Matrix to_world;
};

/// `to_model` takes the mesh to its object's space. Colours that gave the amplitude are dropped.
Mesh swayed(Mesh mesh, const Matrix& to_model, bool leaves, const SwayMoment& moment);

}  // namespace assay
