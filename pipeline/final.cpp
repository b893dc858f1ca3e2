#include "pipeline/final.hpp"

namespace assay {
inline namespace ASSAY_ISA {

void run_final(const StageContext& context) {
  const FinalStage stage(context);
  for_each_span(context, [&](int x, int y, Tracer<Lanes>& trace) {
    store_words(context.memory.targets.final.texel(x, y), stage.span(x, y, trace));
  });
}

}  // namespace ASSAY_ISA
}  // namespace assay
