// From a bilinear read's taps to their places in a texture's memory.
#pragma once

#include "core/footprint.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// The words of each lane's `Texture::Level`. `PerQuadLevel` promises that a quad's lanes agree.
template <bool PerQuadLevel>
ASSAY_INLINE std::array<Ints, 4> load_levels(const Texture& texture, const Lanes& level) {
  const Texture::Level* const levels = texture.levels().data();
  const PerLane<Int> index = spill(to_int(level));
  if constexpr (PerQuadLevel) {
    return spread(load_quads([&](std::size_t quad) { return levels + index[4 * quad]; }));
  } else {
    return load_records([&](int lane) { return levels + index[lane]; });
  }
}

/// The index of the first texel of the upper pair, and of the lower.
class TexelPairs {
 public:
  ASSAY_INLINE TexelPairs(const Bilinear& taps, const Ints& origin, const Ints& pitch) {
    const Ints first = origin + taps.down.first * pitch + taps.across.first;
    store_words(rows_[0].data(), first);
    store_words(rows_[1].data(), first + pitch);
    keep_in_memory(rows_);
  }

  /// Red with green, and blue with alpha, of the left texel and then of the right.
  [[nodiscard]] ASSAY_INLINE std::array<Ints, 4> load_fixed(const Texture& texture, int row) const {
    const Rgba<std::uint16_t>* const texels = texture.fixed_texels().data();
    return load_records([&](int lane) { return texels + rows_[row][lane]; });
  }

  [[nodiscard]] ASSAY_INLINE std::array<Ints, 4> load_float(const Texture& texture, int column,
                                                            int row) const {
    const Rgba<float>* const texels = texture.float_texels().data() + column;
    return load_records([&](int lane) { return texels + rows_[row][lane]; });
  }

  /// The rows above and below, which the next rows of pixels are likely to read.
  ASSAY_INLINE void prefetch_fixed(const Texture& texture) const {
    constexpr std::ptrdiff_t bytes = sizeof(Rgba<std::uint16_t>);
    const std::ptrdiff_t pitch = rows_[1][0] - rows_[0][0];
    for (const int rows : {-3, -2, 3, 4}) {
      prefetch(texture.fixed_texels().data(), (rows_[0][0] + rows * pitch) * bytes);
    }
  }

 private:
  std::array<PerLane<Int>, 2> rows_;
};

}  // namespace ASSAY_ISA
}  // namespace assay
