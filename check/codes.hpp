// Stored codes as whole numbers that rise with their values, and the codes that a range may become.
#pragma once

#include "core/range.hpp"

namespace assay {

/// Red first. A float counts from 0 in both directions, and NaN lies past infinity.
using Codes = std::array<Int, 4>;

struct CodeRange {
  Codes low{};
  Codes high{};

  static CodeRange only(const Codes& codes) { return {codes, codes}; }
  /// Every code that is a number.
  static CodeRange any(Format format);

  void add(const CodeRange& other);
  /// 0 inside.
  [[nodiscard]] std::int64_t distance(int channel, Int code) const {
    return std::max(
        {std::int64_t{low[channel]} - code, std::int64_t{code} - high[channel], std::int64_t{0}});
  }
};

int channel_count(Format format);
inline unsigned all_channels(Format format) { return (1U << channel_count(format)) - 1; }
std::string_view channel_name(Format format, int channel);

Codes codes_of(Format format, const void* texel);
inline Codes codes_at(const Image& image, int x, int y) {
  return codes_of(image.format(), image.texel(x, y));
}

/// Copies some channels of every texel between images of one format and size.
void copy_channels(const Image& from, unsigned channels, Image& to);

/// All that the device may store for these values.
CodeRange legal_codes(Format format, std::span<const Interval> values, const Profile& profile);

/// What a shader may read of those codes.
Interval read_codes(Format format, int channel, Int low, Int high, const Profile& profile);

/// For people: a float's value, or else the code.
double shown_code(Format format, Int code);

}  // namespace assay
