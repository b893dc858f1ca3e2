// Seeded numbers that are the same with every standard library.
#pragma once

#include <cstdint>
#include <random>

#include "core/math.hpp"
#include "core/vec.hpp"

namespace assay::test {

class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  std::uint32_t bits() { return static_cast<std::uint32_t>(engine_()); }

  /// From 0 to `count - 1`.
  int below(int count) { return static_cast<int>(bits() % static_cast<std::uint32_t>(count)); }

  float between(float low, float high) {
    return lerp(low, high, static_cast<float>(bits() >> 8) * 0x1p-24F);
  }

  Vec3f direction() { return normalize(Vec3f{between(-1, 1), between(-1, 1), between(-1, 1)}); }

 private:
  std::mt19937 engine_;
};

}  // namespace assay::test
