#include "pipeline/effects.hpp"
#include "pipeline/loops.hpp"

namespace assay {
inline namespace ASSAY_ISA {

EffectsProgram::EffectsProgram(const StageContext& context)
    : CameraProgram(context, camera_draws(context, true)) {
  plan_pass([](RasterDraw& draw, const RenderState& /*state*/) {
    draw.state.depth_write = false;
    draw.shading = Shading::in_order;
  });
}

void EffectsProgram::open(Tile& tile) const {
  const Targets& targets = context().memory.targets;
  tile.load(targets.lighting, tile.planes[red_green_plane], tile.planes[blue_alpha_plane]);
  tile.load(targets.flags, tile.planes[flags_plane]);
}

void EffectsProgram::close(const Tile& tile) const {
  Targets& targets = context().memory.targets;
  tile.store(tile.planes[red_green_plane], tile.planes[blue_alpha_plane], targets.effects);
  tile.store(tile.planes[flags_plane], targets.effects_flags);
}

void EffectsProgram::pass_over(Tile& tile) const {
  Targets& targets = context().memory.targets;
  tile.copy(targets.lighting, targets.effects);
  tile.copy(targets.flags, targets.effects_flags);
}

void run_effects(const StageContext& context) {
  Targets& targets = context.memory.targets;
  const std::vector<std::size_t> blended = camera_draws(context, true);
  if (blended.empty()) {
    copy_image(context, targets.lighting, targets.effects);
    copy_image(context, targets.flags, targets.effects_flags);
    return;
  }
  project_to_camera(context, blended);
  const EffectsProgram program(context);
  rasterize(program.pass(), program, context.memory.bins, context.workers);
}

}  // namespace ASSAY_ISA
}  // namespace assay
