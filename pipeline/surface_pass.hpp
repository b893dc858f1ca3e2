// What the passes that draw the frame's surfaces have in common.
#pragma once

#include "pipeline/stages.hpp"
#include "raster/rasterizer.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// Culling and the depth test, as the material and the frame's conventions have them.
inline DrawState camera_state(const Frame& frame, const Draw& draw) {
  const bool clockwise = (frame.conventions.front_face == FrontFace::clockwise) != draw.mirrored;
  DrawState state;
  state.cull = common(frame.materials[draw.material]).cull;
  state.front_face = clockwise ? FrontFace::clockwise : FrontFace::counter_clockwise;
  state.depth_compare = frame.conventions.reversed_z ? Compare::greater : Compare::less;
  return state;
}

/// Inlined, so that a caller pays only for the varyings that it reads.
ASSAY_INLINE Fragment<Lanes> interpolate_fragment(const Fragments& fragments, const Mesh& mesh,
                                                  const DrawVertices& vertices) {
  const Vec3<Lanes> normal = fragments.interpolate(vertices.normals).xyz();
  const Vec4<Lanes> color = mesh.colors.empty() ? Vec4<Lanes>{1.0F, 1.0F, 1.0F, 1.0F}
                                                : fragments.interpolate(mesh.colors);
  return {fragments.interpolate(vertices.relative).xyz(),
          select(fragments.front, normal, -normal),
          mesh.uvs.empty() ? Vec4<Lanes>{0.0F, 0.0F, 0.0F, 0.0F} : fragments.interpolate(mesh.uvs),
          {color.x, color.y, color.z, color.w}};
}

}  // namespace ASSAY_ISA
}  // namespace assay
