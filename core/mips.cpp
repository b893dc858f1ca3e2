#include "core/mips.hpp"

#include <algorithm>
#include <utility>

namespace assay {
namespace {

/// The mean of what texel `index` covers when a line of `size` texels is halved.
template <class Load>
Rgba<float> halve(int size, int index, Load load) {
  if (size == 1) return load(0);
  const int first = 2 * index;
  if (size % 2 == 0) return (load(first) + load(first + 1)) * 0.5F;
  // 2n + 1 texels become n, so each covers one whole texel and parts of two more.
  const int halved = size / 2;
  const auto share = [&](int parts) { return to_float(parts) / to_float(size); };
  return load(first) * share(halved - index) + load(first + 1) * share(halved) +
         load(first + 2) * share(index + 1);
}

/// `load(x, y)` reads `above`.
template <class Load>
Image next_level(const Image& above, Load load) {
  const Size size = above.size();
  Image level(above.format(), {std::max(size.width / 2, 1), std::max(size.height / 2, 1)});
  for (int y = 0; y < level.size().height; ++y) {
    for (int x = 0; x < level.size().width; ++x) {
      const auto across = [&](int row) {
        return halve(size.width, x, [&](int column) { return load(column, row); });
      };
      level.store(x, y, halve(size.height, y, across));
    }
  }
  return level;
}

Image next_level(const Image& above) {
  const Format format = above.format();
  if (format != Format::rgba8 && format != Format::rgba8_srgb) {
    return next_level(above, [&](int x, int y) { return above.load(x, y); });
  }
  const std::array<Rgba<float>, 256> table = values_by_code(format);
  return next_level(above, [&](int x, int y) { return look_up_codes(table, above.texel(x, y)); });
}

}  // namespace

std::vector<Image> mip_chain(Image base) {
  std::vector<Image> levels;
  levels.push_back(std::move(base));
  while (levels.back().size() != Size{1, 1}) levels.push_back(next_level(levels.back()));
  return levels;
}

}  // namespace assay
