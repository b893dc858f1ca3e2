#pragma once

#include "pipeline/loops.hpp"

namespace assay {
inline namespace ASSAY_ISA {

template <Number T>
Ints pack_final(const Vec3<T>& shown, const SrgbTables& srgb, const Profile& profile,
                Tracer<T>& trace) {
  const Rgba<T> color = with_alpha(shown, 1.0F);
  const Ints words = pack_rgba8_srgb(as<Lanes>(color), srgb, profile);
  trace.store("final.color", color, words);
  return words;
}

template <Number T>
Ints final_span(const StageContext& context, const SrgbTables& srgb, int x, int y,
                Tracer<T>& trace) {
  constexpr auto input = color_before(Stage::final).image;
  const Vec3<T> resolved = read_halves(context.memory.targets.*input, x, y, trace).rgb();
  return pack_final(tone_map(context.frame.final, resolved, trace), srgb, context.profile, trace);
}

}  // namespace ASSAY_ISA
}  // namespace assay
