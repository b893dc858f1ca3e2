#include "golden/agreement.hpp"

#include <cstring>

#include "core/texel_codes.hpp"

namespace assay {
namespace {

std::int64_t largest_difference(Format format, const void* a, const void* b) {
  const std::vector<std::int64_t> own = texel_codes(format, a);
  const std::vector<std::int64_t> other = texel_codes(format, b);
  std::int64_t largest = 0;
  for (std::size_t i = 0; i < own.size(); ++i) {
    largest = std::max(largest, std::abs(own[i] - other[i]));
  }
  return largest;
}

}  // namespace

Agreement measure_agreement(const Image& a, const Image& b,
                            const std::function<bool(int, int)>& counts) {
  Agreement agreement;
  const std::size_t bytes = texel_bytes(a.format());
  for (int y = 0; y < a.size().height; ++y) {
    const bool same_row = std::memcmp(a.texel(0, y), b.texel(0, y), a.row(y).size()) == 0;
    for (int x = 0; x < a.size().width; ++x) {
      if (counts && !counts(x, y)) continue;
      const std::int64_t difference =
          same_row || std::memcmp(a.texel(x, y), b.texel(x, y), bytes) == 0
              ? 0
              : largest_difference(a.format(), a.texel(x, y), b.texel(x, y));
      ++agreement.texels;
      agreement.identical += difference == 0 ? 1 : 0;
      agreement.within_one += difference <= 1 ? 1 : 0;
      if (difference <= agreement.largest) continue;
      agreement.largest = difference;
      agreement.worst = {x, y};
      if (!agreement.first) agreement.first = agreement.worst;
    }
  }
  return agreement;
}

Agreement measure_where_drawn(const TargetInfo& target, const Targets& a, const Targets& b) {
  if (target.stage > Stage::gbuffer) return measure_agreement(a.*target.image, b.*target.image);
  return measure_agreement(a.*target.image, b.*target.image, [&](int x, int y) {
    const auto drawn = [&](const Targets& side) {
      if (target.stage == Stage::gbuffer) return *side.stencil.texel(x, y) != 0;
      const std::uint8_t* const depth = (side.*target.image).texel(x, y);
      return (depth[0] & depth[1]) != 0xFF;
    };
    return drawn(a) || drawn(b);
  });
}

}  // namespace assay
