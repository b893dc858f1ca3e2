// Runs an extension's screen stage, on any number type.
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
    const Vec3<T> color = shade(parameters_, screen, trace);
    const std::atomic_ref all(context.memory.targets_read[static_cast<std::size_t>(Place)]);
    if ((screen.targets_read() & ~all.load(std::memory_order_relaxed)) != 0) {
      all |= screen.targets_read();
    }
    if constexpr (Place == Stage::final) {
      return pack_final(color, setting_.srgb, context.profile, trace);
    } else {
      return pack_radiance(target.name, color, context.profile, trace);
    }
  }

  void run() const {
    Image& image = setting_.context.memory.targets.*target.image;
    for_each_span(setting_.context, [&](int x, int y, Tracer<Lanes>& trace) {
      if constexpr (Place == Stage::final) {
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

/// Calls `visit(pass)` if an extension has this stage, and says whether it has.
template <std::size_t Index = 0, class Visit>
bool visit_screen_pass(Stage stage, const StageContext& context, Visit visit) {
  if constexpr (Index == ExtensionStages::count) {
    return false;
  } else {
    constexpr Stage place = place_of_extension(Index);
    if (stage != place) return visit_screen_pass<Index + 1>(stage, context, visit);
    visit(ScreenPass<std::tuple_element_t<Index, extension::Stages>, place>(
        std::get<Index>(context.frame.stages.all), context));
    return true;
  }
}

}  // namespace ASSAY_ISA
}  // namespace assay
