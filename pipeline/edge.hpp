#pragma once

#include "pipeline/loops.hpp"

namespace assay {
inline namespace ASSAY_ISA {

class EdgeStage {
 public:
  template <class T>
  using Pixel = EdgePixel<T>;

  explicit EdgeStage(const StageContext& context)
      : filter_(context.frame.edge),
        targets_(context.memory.targets),
        color_(context.color_before(Stage::edge)),
        profile_(context.profile) {}

  template <Number T>
  Pixel<T> decode(int x, int y, Tracer<T>& trace) const {
    const Vec3<T> color = read_halves(color_, x, y, trace).rgb();
    return {color, brightness(color),
            read_field(targets_.category, x, y, category::mask, 0, trace) / 255.0F};
  }

  template <Number T>
  HalfWords span(int /*x*/, int /*y*/, const auto& around, Tracer<T>& trace) const {
    for (int i = 0; i < 9; ++i) trace.detail("brightness", around[i].brightness);
    return pack_radiance("edge.color", filter_edge(filter_, around, trace), profile_, trace);
  }

 private:
  const EdgeFilter& filter_;
  const Targets& targets_;
  const Image& color_;
  const Profile& profile_;
};

}  // namespace ASSAY_ISA
}  // namespace assay
