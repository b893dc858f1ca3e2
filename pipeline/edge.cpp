#include "pipeline/neighbourhoods.hpp"

namespace assay {
inline namespace ASSAY_ISA {

void run_edge(const StageContext& context) {
  Targets& targets = context.memory.targets;
  for_each_neighbourhood<EdgePixel<Lanes>>(
      context,
      [&](int x, int y) {
        const Vec3<Lanes> color = load_rgba16f(targets.effects.texel(x, y)).rgb();
        return EdgePixel<Lanes>{
            color, brightness(color),
            decode_unorm<8>(load_bytes(targets.category.texel(x, y)) & category::mask)};
      },
      [&](int x, int y, const Neighbourhood<EdgePixel<Lanes>>& around) {
        Tracer<Lanes> trace;
        store_radiance(targets.edge.texel(x, y), filter_edge(context.frame.edge, around, trace));
      });
}

}  // namespace ASSAY_ISA
}  // namespace assay
