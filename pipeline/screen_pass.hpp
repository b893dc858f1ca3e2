// Runs one of `screen_stages`, on any number type.
#pragma once

#include <atomic>

#include "pipeline/final.hpp"
#include "pipeline/screen.hpp"

namespace assay {
inline namespace ASSAY_ISA {

template <class Kind, Stage Place>
class ScreenPass {
 public:
  ScreenPass(const Kind& parameters, const StageContext& context)
      : parameters_(parameters), setting_{context, Place} {}

  /// Gives the words to store.
  template <Number T>
  auto operator()(int x, int y, Tracer<T>& trace) const {
    const StageContext& context = setting_.context;
    const Screen<T> screen(setting_, x, y, trace);
    const auto result = shade(parameters_, screen, trace);
    const std::atomic_ref all(context.memory.targets_read[static_cast<std::size_t>(Place)]);
    if ((screen.targets_read() & ~all.load(std::memory_order_relaxed)) != 0) {
      all |= screen.targets_read();
    }
    if constexpr (Place == Stage::final) {
      return pack_final(result, setting_.srgb, context.profile, trace);
    } else if constexpr (target.format == Format::r32f) {
      // Never infinite or NaN, whose bits vary.
      const T value = clamp(result, -1e17F, 1e17F);
      const Ints words = to_bits(Lanes(value));
      trace.store(target.name, value, words);
      return words;
    } else {
      return pack_radiance(target.name, result, context.profile, trace);
    }
  }

  void run() const {
    Image& image = setting_.context.memory.targets.*target.image;
    for_each_span(setting_.context, [&](int x, int y, Tracer<Lanes>& trace) {
      if constexpr (texel_bytes(target.format) == 4) {
        store_words(image.texel(x, y), (*this)(x, y, trace));
      } else {
        store_halves(image.texel(x, y), (*this)(x, y, trace));
      }
    });
  }

 private:
  static constexpr const TargetInfo& target =
      *std::ranges::find(all_targets, Place, &TargetInfo::stage);

  const Kind& parameters_;
  ScreenSetting setting_;
};

/// Calls `visit(pass)` if this is one of `screen_stages`, and says whether it is.
template <std::size_t Index = 0, class Visit>
bool visit_screen_pass(Stage stage, const StageContext& context, Visit visit) {
  if constexpr (Index == ScreenStages::count) {
    return false;
  } else {
    constexpr Stage place = place_of_screen_stage(Index);
    if (stage != place) return visit_screen_pass<Index + 1>(stage, context, visit);
    visit(ScreenPass<std::tuple_element_t<Index, ScreenStages::All>, place>(
        std::get<Index>(context.frame.stages.all), context));
    return true;
  }
}

}  // namespace ASSAY_ISA
}  // namespace assay
