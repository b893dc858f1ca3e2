#pragma once

#include "pipeline/loops.hpp"

namespace assay {
inline namespace ASSAY_ISA {

class EdgeStage {
 public:
  template <class T>
  using Pixel = EdgePixel<T>;

  explicit EdgeStage(const StageContext& context)
      : filter_(context.frame.edge), targets_(context.memory.targets), profile_(context.profile) {}

  [[nodiscard]] Pixel<Lanes> decode(int x, int y) const {
    const Vec3<Lanes> color = load_rgba16f(targets_.effects.texel(x, y)).rgb();
    return {color, brightness(color),
            decode_unorm<8>(load_bytes(targets_.category.texel(x, y)) & category::mask)};
  }

  template <Number T>
  HalfWords span(int /*x*/, int /*y*/, const Neighbourhood<Pixel<T>>& around,
                 Tracer<T>& trace) const {
    for (const Pixel<T>& pixel : around) trace.detail("brightness", pixel.brightness);
    return pack_radiance("edge.color", filter_edge(filter_, around, trace), profile_, trace);
  }

 private:
  const EdgeFilter& filter_;
  const Targets& targets_;
  const Profile& profile_;
};

}  // namespace ASSAY_ISA
}  // namespace assay
