// Traces each pixel of a view along -z through a glass solid.
#pragma once

#include "bake/ray_mesh.hpp"
#include "core/image.hpp"
#include "core/workers.hpp"

namespace assay {

struct GlassKeys {
  double index = 1.5;
  /// Surfaces that a ray may meet.
  int bounces = 32;
  /// With it, the map holds UVs on a background so many of the map's sides behind its middle.
  std::optional<double> background_distance;
  /// That background's side, in the map's sides.
  double background_side = 3;
};

struct GlassPath {
  Ray exit;
  int surfaces = 0;
  int reflections = 0;
  /// It ran out of bounces, so `exit` is where it had got to.
  bool trapped = false;
};

/// Throws unless the mesh encloses a solid, with its triangles facing out.
void require_closed(const Mesh& mesh);

/// From outside. A ray is refracted where it can be, and otherwise wholly reflected.
GlassPath trace_glass(const RayMesh& solid, Ray ray, const GlassKeys& keys);

struct GlassMap {
  /// `rgba32f`. Alpha is 1 where the glass is.
  Image image;
  std::size_t covered = 0;
  std::size_t reflected = 0;
  std::size_t trapped = 0;
};

GlassMap bake_glass_map(const Mesh& mesh, Size size, const GlassKeys& keys, const Workers& workers);

}  // namespace assay
