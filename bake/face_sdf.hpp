// Bakes the threshold map of the `face` material.
//
// The light goes round the head from straight ahead, past its +X side, to straight behind. A
// texel's threshold is the `light_threshold`, 0.5 - 0.5 * cos(angle), at which it falls into shade.
#pragma once

#include <span>
#include <vector>

#include "core/image.hpp"
#include "core/mesh.hpp"
#include "core/workers.hpp"

namespace assay {

/// In rows from the top.
struct Thresholds {
  Size size;
  std::vector<double> values;
};

double threshold_at(double degrees);

/// The share of a mask that is bright.
double lit_share(const Image& mask);

/// Masks of one size, bright where the face is lit, with the light's rising angle for each. Between
/// two masks the shadow's edge moves evenly. A texel that has been in shade stays so.
Thresholds thresholds_from_masks(std::span<const Image> masks, std::span<const double> degrees);

/// From the normals of a head that faces +Z, and from the shadows that it casts on itself. Texels
/// that no triangle covers take the value of the nearest that one does.
Thresholds thresholds_from_mesh(const Mesh& head, Size size, const Workers& workers);

/// RGBA8: the lower half of the range in red, and the upper half in alpha.
Image encode_face_sdf(const Thresholds& thresholds);

}  // namespace assay
