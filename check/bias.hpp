// Finds a small error that stays inside every texel's range, by its always having one sign.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "check/codes.hpp"

namespace assay {

/// The chance that errors which go either way alike fail one channel of one material in one frame.
inline constexpr double false_alarm_rate = 1e-9;

/// The differences from the reference, in one channel of one material.
struct Lean {
  /// Of those that no steady error explains: their signs' sum for each patch of the screen.
  std::map<std::uint32_t, int> patches;
  std::int64_t sum = 0;
  std::size_t texels = 0;
  float drift = 0;
  /// The first texel in reading order that is too low, and the first that is too high.
  std::array<std::optional<Vec2<int>>, 2> examples;

  void add(Vec2<int> texel, std::int64_t difference, std::uint32_t patch, float own_drift);
  /// `other` is from later rows.
  void add(const Lean& other);

  /// The patches that lean the way of `sum`, and those that lean the other.
  [[nodiscard]] std::array<int, 2> votes() const;
  /// A sign test, by Hoeffding's inequality.
  [[nodiscard]] bool is_significant() const;
};

/// The mean difference in codes, if it is more than a legal lean of the device's could give.
/// `shows(x, y)` tells the material's texels.
std::optional<double> excess_lean(const Lean& lean, const Image& reference, int channel,
                                  const Profile& profile,
                                  const std::function<bool(int, int)>& shows);

}  // namespace assay
