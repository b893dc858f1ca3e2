#include "pipeline/final.hpp"

namespace assay {
inline namespace ASSAY_ISA {

void run_final(const StageContext& context) {
  const SrgbTables& srgb = srgb_tables(context.profile);
  for_each_span(context, [&](int x, int y, Tracer<Lanes>& trace) {
    store_words(context.memory.targets.final.texel(x, y), final_span(context, srgb, x, y, trace));
  });
}

}  // namespace ASSAY_ISA
}  // namespace assay
