#include "pipeline/taa.hpp"
#include "pipeline/neighbourhoods.hpp"

namespace assay {
inline namespace ASSAY_ISA {

void DecodedHistory::decode(const StageContext& context) {
  const Size size = context.frame.size;
  const std::size_t pitch = pitch_of(size);
  Buffer<float>& floats = context.memory.decoded_history;
  floats.resize(3 * pitch * (size.height + 2 * border));
  for_each_band(context, [&](Band& band) {
    const int bottom = band.bottom() + (band.bottom() == size.height ? border : 0);
    for (int y = band.top() == 0 ? -border : band.top(); y < bottom; ++y) {
      float* const red = &floats[3 * pitch * (y + border) + border];
      const std::uint8_t* const from =
          context.memory.history.taa.texel(0, std::clamp(y, 0, size.height - 1));
      band.walk_row([&](int x, Tracer<Lanes>& /*trace*/) {
        const Rgba<Lanes> texel = load_rgba16f(from + x * texel_bytes(Format::rgba16f));
        store_floats(red + x, texel.r);
        store_floats(red + pitch + x, texel.g);
        store_floats(red + 2 * pitch + x, texel.b);
      });
      for (float* const line : {red, red + pitch, red + 2 * pitch}) {
        std::fill_n(line - border, border, line[0]);
        std::fill_n(line + size.width, border, line[size.width - 1]);
      }
    }
  });
}

void run_taa(const StageContext& context) {
  Targets& targets = context.memory.targets;
  if (!uses_history(context)) {
    return copy_image(context, context.color_before(Stage::taa), targets.taa);
  }
  DecodedHistory::decode(context);
  filter_screen(context, TaaStage(context), targets.taa);
}

}  // namespace ASSAY_ISA
}  // namespace assay
