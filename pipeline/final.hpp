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

class FinalStage {
 public:
  explicit FinalStage(const StageContext& context)
      : settings_(context.frame.final),
        profile_(context.profile),
        input_(context.color_before(Stage::final)) {}

  template <Number T>
  Ints span(int x, int y, Tracer<T>& trace) const {
    const Vec3<T> resolved = read_halves(input_, x, y, trace).rgb();
    return pack_final(tone_map(settings_, resolved, trace), srgb_, profile_, trace);
  }

 private:
  const Final& settings_;
  const Profile& profile_;
  const Image& input_;
  const SrgbTables& srgb_ = srgb_tables(profile_);
};

}  // namespace ASSAY_ISA
}  // namespace assay
