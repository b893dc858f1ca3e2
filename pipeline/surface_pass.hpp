// What the passes that draw the frame's surfaces have in common.
#pragma once

#include "pipeline/stages.hpp"
#include "raster/rasterizer.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// The numbers of the frame's opaque or blended draws, as far as the context lets the camera see.
std::vector<std::size_t> camera_draws(const StageContext& context, bool blended);

/// Fills in `relative` and `clip`.
void project_to_camera(const StageContext& context, std::span<const std::size_t> draws);

/// Culling and the depth test, as the material and the frame's conventions have them.
DrawState camera_state(const Frame& frame, const Draw& draw);

/// Over the G-buffer's depth, without its stencil.
Pass camera_pass(const StageContext& context, std::span<const RasterDraw> draws);

/// A program for some of the frame's draws, which can run their materials.
class SurfaceProgram : public Program {
 public:
  /// Draw i of the pass is draw `draws[i]` of the frame.
  SurfaceProgram(const StageContext& context, std::span<const std::size_t> draws);

  /// Runs dither fade and the alpha test.
  [[nodiscard]] Mask survivors(const Fragments& fragments) const override;

 protected:
  [[nodiscard]] const StageContext& context() const { return context_; }
  [[nodiscard]] const Draw& draw_of(const Fragments& fragments) const {
    return context_.frame.draws[draws_[fragments.draw]];
  }
  [[nodiscard]] const Material& material_of(const Fragments& fragments) const {
    return context_.frame.materials[draw_of(fragments).material];
  }
  [[nodiscard]] const DrawVertices& vertices_of(const Fragments& fragments) const {
    return context_.memory.vertices[draws_[fragments.draw]];
  }

  /// What a draw's vertex stage works out, and what it writes that is the same for every pixel.
  struct DrawConstants {
    Uniforms uniforms;
    Int category;
    Int flags;
  };

  [[nodiscard]] const DrawConstants& constants_of(const Fragments& fragments) const {
    return constants_[fragments.draw];
  }

  /// With only what alpha depends on: the UVs and the colour.
  [[nodiscard]] Fragment<Lanes> paint_varyings(const Fragments& fragments) const;
  [[nodiscard]] Fragment<Lanes> all_varyings(const Fragments& fragments) const;
  [[nodiscard]] Mask passes_alpha_test(const Fragments& fragments) const;
  [[nodiscard]] Surface<Lanes> run_material(const Fragments& fragments,
                                            const Fragment<Lanes>& fragment) const;

 private:
  const StageContext& context_;
  std::span<const std::size_t> draws_;
  std::vector<DrawConstants> constants_;
};

}  // namespace ASSAY_ISA
}  // namespace assay
