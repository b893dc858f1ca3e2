// Pictures of all directions: from one layout to the other, and from a point in a scene.
#pragma once

#include "assets/scene.hpp"
#include "core/isa.hpp"
#include "core/workers.hpp"
#include "materials/environment.hpp"

namespace assay {

/// The unit direction at a place from (0, 0) to (1, 1).
Vec3d environment_direction(EnvironmentLayout layout, Vec2<double> uv);

/// For a picture whose cube has faces of this side. The two are about as fine at the horizon.
Size environment_size(EnvironmentLayout layout, int side);

/// As `rgba32f`. Each texel is the mean of as many bilinear reads as it covers of the source.
Image convert_environment(const Texture& source, EnvironmentLayout layout, Size size,
                          const Workers& workers);

struct EnvironmentCapture {
  Vec3f point;
  int frame;
  int side;
  /// Objects that are neither seen nor cast shadows.
  std::vector<std::string> hidden;
};

/// A cube of linear colours, each face a frame with no history, as it reaches `taa`.
Image capture_environment(const Scene& scene, const EnvironmentCapture& capture,
                          const Workers& workers, Isa isa);

}  // namespace assay
