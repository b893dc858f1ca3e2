#include "pipeline/loops.hpp"

namespace assay {
inline namespace ASSAY_ISA {

void run_final(const StageContext& context) {
  Targets& targets = context.memory.targets;
  const SrgbTables& srgb = srgb_tables();
  for_each_span(context, [&](int x, int y) {
    Tracer<Lanes> trace;
    const Vec3<Lanes> color =
        tone_map(context.frame.final, load_rgba16f(targets.taa.texel(x, y)).rgb(), trace);
    store_words(targets.final.texel(x, y),
                pack_rgba8_srgb(with_alpha(color, 1.0F), srgb, context.profile));
  });
}

}  // namespace ASSAY_ISA
}  // namespace assay
