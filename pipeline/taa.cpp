#include "pipeline/taa.hpp"
#include "pipeline/neighbourhoods.hpp"

namespace assay {
inline namespace ASSAY_ISA {

void DecodedHistory::decode(const StageContext& context) {
  const Size size = context.frame.size;
  const int pitch = pitch_of(size);
  std::vector<Vec4f>& texels = context.memory.decoded_history;
  texels.resize(static_cast<std::size_t>(pitch) * (size.height + 2 * border));
  for_each_band(context, [&](int top, int bottom) {
    for (int y = top == 0 ? -border : top; y < (bottom == size.height ? bottom + border : bottom);
         ++y) {
      const std::span<Vec4f> row(&texels[static_cast<std::size_t>(y + border) * pitch], pitch);
      const std::span<Vec4f> inside = row.subspan(border, size.width);
      for (int x = 0; x < size.width; x += lane_count) {
        const std::uint8_t* const from =
            context.memory.history.taa.texel(x, std::clamp(y, 0, size.height - 1));
        store_points(inside, x, load_rgba16f(from).rgb());
      }
      std::ranges::fill(row.first(border), inside.front());
      std::ranges::fill(row.last(border), inside.back());
    }
  });
}

void run_taa(const StageContext& context) {
  Targets& targets = context.memory.targets;
  if (!uses_history(context)) return copy_image(context, targets.edge, targets.taa);
  DecodedHistory::decode(context);
  filter_screen(context, TaaStage(context), targets.taa);
}

}  // namespace ASSAY_ISA
}  // namespace assay
