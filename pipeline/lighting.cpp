#include "pipeline/lighting.hpp"

namespace assay {
inline namespace ASSAY_ISA {

void run_lighting(const StageContext& context) {
  const LightingStage stage(context);
  for_each_span(context, [&](int x, int y, Tracer<Lanes>& trace) {
    store_halves(context.memory.targets.lighting.texel(x, y), stage.span(x, y, trace));
  });
}

}  // namespace ASSAY_ISA
}  // namespace assay
