#pragma once

#include "pipeline/loops.hpp"

namespace assay {
inline namespace ASSAY_ISA {

template <Number T>
Ints final_span(const StageContext& context, const SrgbTables& srgb, int x, int y,
                Tracer<T>& trace) {
  const Vec3<T> resolved = read_halves(context.memory.targets.taa, x, y, trace).rgb();
  const Rgba<T> color = with_alpha(tone_map(context.frame.final, resolved, trace), 1.0F);
  const Ints words = pack_rgba8_srgb(as<Lanes>(color), srgb, context.profile);
  trace.store("final.color", color, words);
  return words;
}

}  // namespace ASSAY_ISA
}  // namespace assay
