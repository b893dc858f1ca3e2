// What the passes that draw the frame's surfaces have in common.
#pragma once

#include "pipeline/render_state.hpp"
#include "pipeline/stages.hpp"
#include "raster/rasterizer.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// The numbers of the frame's opaque or blended draws, as far as the context lets the camera see.
std::vector<std::size_t> camera_draws(const StageContext& context, bool blended);

/// Fills in `relative` and `clip`.
void project_to_camera(const StageContext& context, std::span<const std::size_t> draws);

/// With culling, discard and the depth test as the material and the frame's conventions have them.
RasterDraw camera_draw(const StageContext& context, std::size_t index);

/// A program for some of the frame's draws, which can run their materials. Its templates exist for
/// `Lanes`, and in the scalar copy for `Traced` and `Range` too.
class SurfaceProgram : public Program {
 public:
  /// Draw i of the pass is draw `draws[i]` of the frame.
  SurfaceProgram(const StageContext& context, std::vector<std::size_t> draws);

  [[nodiscard]] Mask survivors(const Fragments& fragments, Tally& tally) const override;
  /// Runs dither fade and the alpha test.
  template <Number T>
  MaskOf<T> survives(const Fragments& fragments, Tracer<T>& trace) const;

  [[nodiscard]] std::span<const std::size_t> draws() const { return draws_; }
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
    /// The columns of `sensor.state` that it has read.
    std::vector<int> sensor_reads{};
  };

  [[nodiscard]] const DrawConstants& constants_of(const Fragments& fragments) const {
    return constants_[fragments.draw];
  }

  /// For the checker, which may know only a range of the state that a draw has read.
  [[nodiscard]] Surroundings& surroundings(std::size_t draw) {
    return constants_[draw].uniforms.surroundings;
  }

  template <Number T>
  [[nodiscard]] Fragment<T> all_varyings(const Fragments& fragments) const;

 protected:
  /// With only what alpha depends on: the UVs and the colour.
  template <Number T>
  [[nodiscard]] Fragment<T> paint_varyings(const Fragments& fragments) const;
  template <Number T>
  MaskOf<T> passes_alpha_test(const Fragments& fragments, Tracer<T>& trace) const;
  template <Number T>
  ASSAY_OUT_OF_LINE ASSAY_FLATTEN Surface<T> run_material(const Fragments& fragments,
                                                          const Fragment<T>& fragment,
                                                          Tracer<T>& trace) const;

 private:
  const StageContext& context_;
  std::vector<std::size_t> draws_;
  std::vector<DrawConstants> constants_;
};

/// One that draws from the camera. `Derived::shade_with` shades on any number type.
template <class Derived>
class CameraProgram : public SurfaceProgram {
 public:
  using SurfaceProgram::SurfaceProgram;

  ASSAY_FLATTEN void shade(const Fragments& fragments, Tile& tile) const override {
    Tracer<Lanes> trace;
    static_cast<const Derived&>(*this).shade_with(fragments, tile, trace);
    tile.tally.texture_reads += trace.reads * lane_count;
  }

  [[nodiscard]] const Pass& pass() const { return pass_; }

 protected:
  /// Over the G-buffer's depth, without its stencil. `adjust` may change each draw's state.
  Pass& plan_pass(const std::function<void(RasterDraw&, const RenderState&)>& adjust) {
    const Frame& frame = context().frame;
    for (const std::size_t index : draws()) {
      raster_draws_.push_back(camera_draw(context(), index));
      adjust(raster_draws_.back(), render_state(frame, frame.draws[index]));
    }
    pass_ = {.viewport = {0, 0, frame.size},
             .depth = &context().memory.targets.depth,
             .clear_depth = std::nullopt,
             .draws = raster_draws_,
             .profile = context().profile};
    return pass_;
  }

 private:
  std::vector<RasterDraw> raster_draws_;
  Pass pass_;
};

}  // namespace ASSAY_ISA
}  // namespace assay
