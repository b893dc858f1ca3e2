#include "pipeline/stages.hpp"

#include "pipeline/screen_pass.hpp"

namespace assay {

template <>
void run_stage<this_isa>(Stage stage, const StageContext& context) {
  if (!runs(context.frame.stages, stage)) return;
  if (visit_screen_pass(stage, context, [](const auto& pass) { pass.run(); })) return;
  switch (stage) {
    case Stage::deform: return run_deform(context);
    case Stage::shadow: return run_shadow(context);
    case Stage::gbuffer: return run_gbuffer(context);
    case Stage::sensor: return run_sensor(context);
    case Stage::lighting: return run_lighting(context);
    case Stage::effects: return run_effects(context);
    case Stage::motion: return run_motion(context);
    case Stage::edge: return run_edge(context);
    case Stage::taa: return run_taa(context);
    case Stage::final: return run_final(context);
  }
}

}  // namespace assay
