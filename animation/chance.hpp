// Seeded randomness that has no state, so that it cannot depend on the order of asking.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "core/vec.hpp"

namespace assay {

/// Even over a range. Each key is mixed in by the finaliser of SplitMix64.
inline double chance(const Vec2f& range, std::initializer_list<std::uint64_t> keys) {
  std::uint64_t bits = 0;
  for (const std::uint64_t key : keys) {
    bits += key + 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    bits ^= bits >> 31;
  }
  const auto [low, high] = as<double>(range);
  return low + (high - low) * (static_cast<double>(bits >> 11) * 0x1p-53);
}

}  // namespace assay
