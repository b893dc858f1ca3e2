// Runs a 3x3 filter over the screen, decoding each pixel once and not nine times.
#pragma once

#include <bit>
#include <vector>

#include "pipeline/loops.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// A `Neighbourhood` that loads only what is asked for, from rows with a line for each channel.
template <class Pixel>
struct DecodedNeighbours {
  const float* above;
  const float* level;
  const float* below;
  std::size_t pitch;

  ASSAY_INLINE Pixel operator[](int index) const {
    const float* const row = index < 3 ? above : index < 6 ? level : below;
    return Pixel::from(
        [&](int channel) { return load_floats(row + channel * pitch + index % 3 - 1); });
  }
};

/// `filter.decode` gives a `Pixel`, which is a struct of numbers. `filter.span` gets the nine
/// around each pixel of a span. Past the screen's sides, its last pixels repeat.
template <class Filter>
void filter_screen(const StageContext& context, const Filter& filter, Image& target) {
  using Pixel = typename Filter::template Pixel<Lanes>;
  using Channels = std::array<Lanes, sizeof(Pixel) / sizeof(Lanes)>;
  constexpr std::size_t channels = std::tuple_size_v<Channels>;
  const Size size = context.frame.size;
  const std::size_t pitch = size.width + lane_count + 2;

  for_each_band(context, [&](Band& band) {
    std::vector<float> ring(3 * channels * pitch);
    const auto row_at = [&](int y) { return &ring[(y + 1) % 3 * channels * pitch + 1]; };
    const auto fill = [&](int y) {
      float* const row = row_at(y);
      band.walk_row([&](int x, Tracer<Lanes>& trace) {
        const auto values =
            std::bit_cast<Channels>(filter.decode(x, std::clamp(y, 0, size.height - 1), trace));
        for (std::size_t c = 0; c < channels; ++c) store_floats(row + c * pitch + x, values[c]);
      });
      for (float* line = row; line < row + channels * pitch - 1; line += pitch) {
        line[-1] = line[0];
        line[size.width] = line[size.width - 1];
      }
    };

    fill(band.top() - 1);
    fill(band.top());
    for (int y = band.top(); y < band.bottom(); ++y) {
      fill(y + 1);
      const std::array<const float*, 3> rows{row_at(y - 1), row_at(y), row_at(y + 1)};
      band.walk_row([&](int x, Tracer<Lanes>& trace) {
        const DecodedNeighbours<Pixel> around{rows[0] + x, rows[1] + x, rows[2] + x, pitch};
        store_halves(target.texel(x, y), filter.span(x, y, around, trace));
      });
    }
  });
}

/// One span of that, on a number type of one quad.
template <class Filter, Number T>
HalfWords filter_span(const Filter& filter, int x, int y, Size size, Tracer<T>& trace) {
  using Pixel = typename Filter::template Pixel<T>;
  using Channels = std::array<T, sizeof(Pixel) / sizeof(T)>;
  const T column(to_float(lane_indices() + x));
  const auto first = column == to_float(x);
  const auto last = column == to_float(x + 3);
  const auto at_left = column == 0.0F;
  const auto at_right = column >= to_float(size.width - 1);

  std::array<Channels, 9> around;
  for (int row = 0; row < 3; ++row) {
    const auto decode = [&](int from) {
      return std::bit_cast<Channels>(filter.decode(std::clamp(from, 0, (size.width - 1) & -4),
                                                   std::clamp(y + row - 1, 0, size.height - 1),
                                                   trace));
    };
    const Channels before = decode(x - 4);
    const Channels own = around[3 * row + 1] = decode(x);
    const Channels after = decode(x + 4);
    for (std::size_t c = 0; c < own.size(); ++c) {
      const T left = select(first, shuffle<3, 3, 3, 3>(before[c]), shuffle<0, 0, 1, 2>(own[c]));
      const T right = select(last, shuffle<0, 0, 0, 0>(after[c]), shuffle<1, 2, 3, 3>(own[c]));
      around[3 * row][c] = select(at_left, own[c], left);
      around[3 * row + 2][c] = select(at_right, own[c], right);
    }
  }
  return filter.span(x, y, std::bit_cast<Neighbourhood<Pixel>>(around), trace);
}

}  // namespace ASSAY_ISA
}  // namespace assay
