// What the stages work on, and the way into their copy for each ISA.
#pragma once

#include "core/isa.hpp"
#include "core/workers.hpp"
#include "pipeline/frame.hpp"
#include "pipeline/targets.hpp"
#include "raster/bins.hpp"

namespace assay {

/// One draw's vertices, after each step.
struct DrawVertices {
  std::vector<Vec4f> world;
  std::vector<Vec4f> normals;
  /// Measured from the camera.
  std::vector<Vec4f> relative;
  std::vector<Vec4f> clip;
  /// Empty if it is the same as `world`.
  std::vector<Vec4f> previous_world;
  /// Clip positions for the pass in hand: a shadow view, or this frame and the last without jitter.
  std::vector<Vec4f> other_clip;
  std::vector<Vec4f> previous_clip;
};

/// Kept from frame to frame.
struct RenderMemory {
  Targets targets;
  std::vector<DrawVertices> vertices;
  History history;
  /// The history's colours as floats, with a border.
  Buffer<float> decoded_history;
  /// The G-buffer's, which motion draws again, and those of the pass in hand.
  Bins surface_bins;
  Bins bins;
  /// What each of `screen_stages` has ever read.
  std::array<TargetBits, stage_count> targets_read{};
};

struct StageContext {
  const Frame& frame;
  const Profile& profile;
  const Workers& workers;
  RenderMemory& memory;
  /// The camera's passes stop after this many of the frame's draws.
  std::size_t draw_count;

  [[nodiscard]] ShadowMaps shadow_maps() const {
    return {frame.shadows, memory.targets.scene_shadow, memory.targets.character_shadow};
  }
  [[nodiscard]] const Image& color_before(Stage stage) const {
    return memory.targets.*assay::color_before(frame.stages, stage).image;
  }
};

/// Otherwise `taa.color` is a copy of the colour before it.
inline bool uses_history(const StageContext& context) {
  return context.frame.history_weight != 0 &&
         context.memory.history.taa.size() == context.frame.size;
}

template <Isa Which>
void run_stage(Stage stage, const StageContext& context);
template <>
void run_stage<this_isa>(Stage stage, const StageContext& context);

inline namespace ASSAY_ISA {

void run_deform(const StageContext& context);
/// `world` and `normals` of `count` vertices from `first` on.
DrawVertices deform_some(const Frame& frame, const Draw& draw, const Profile& profile,
                         std::size_t first, std::size_t count);
void run_shadow(const StageContext& context);
void run_gbuffer(const StageContext& context);
void run_sensor(const StageContext& context);
void run_lighting(const StageContext& context);
void run_effects(const StageContext& context);
void run_motion(const StageContext& context);
void run_edge(const StageContext& context);
void run_taa(const StageContext& context);
void run_final(const StageContext& context);

}  // namespace ASSAY_ISA
}  // namespace assay
