#include "check/bias.hpp"

#include <cmath>

namespace assay {

void Lean::add(Vec2<int> texel, std::int64_t difference, std::uint32_t patch, float own_drift) {
  patches[patch] += difference > 0 ? 1 : -1;
  sum += difference;
  ++texels;
  drift = max(drift, own_drift);
  std::optional<Vec2<int>>& example = examples[difference > 0 ? 1 : 0];
  if (!example) example = texel;
}

void Lean::add(const Lean& other) {
  for (const auto& [patch, signs] : other.patches) patches[patch] += signs;
  sum += other.sum;
  texels += other.texels;
  drift = max(drift, other.drift);
  for (std::size_t i = 0; i < 2; ++i) {
    if (!examples[i]) examples[i] = other.examples[i];
  }
}

std::array<int, 2> Lean::votes() const {
  std::array<int, 2> count{};
  for (const auto& [patch, signs] : patches) {
    if (signs != 0) ++count[(signs > 0) == (sum > 0) ? 0 : 1];
  }
  return count;
}

bool Lean::is_significant() const {
  const auto [with, against] = votes();
  const float logarithm =
      log2(static_cast<float>(2 / false_alarm_rate)) * std::numbers::ln2_v<float>;
  return to_float(with - against) > sqrt(2 * to_float(with + against) * logarithm);
}

std::optional<double> excess_lean(const Lean& lean, const Image& reference, int channel,
                                  const Profile& profile,
                                  const std::function<bool(int, int)>& shows) {
  const int width = reference.size().width;
  const int height = reference.size().height;
  double texels = 0;
  Vec2<double> rise{0, 0};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (!shows(x, y)) continue;
      const auto change = [&](int to_x, int to_y) {
        if (to_x == width || to_y == height || !shows(to_x, to_y)) return 0;
        return codes_at(reference, to_x, to_y)[channel] - codes_at(reference, x, y)[channel];
      };
      ++texels;
      rise = rise + as<double>(Vec2<int>{change(x + 1, y), change(x, y + 1)});
    }
  }
  // A whole mesh may be moved a little, and a store that is not known may always round one way.
  const double moved = (std::abs(rise.x) + std::abs(rise.y)) * static_cast<double>(lean.drift);
  const double rounded =
      profile.leeway.measured ? 0 : static_cast<double>(profile.leeway.rounding) - 0.5;
  const auto sum = static_cast<double>(lean.sum);
  if (texels == 0 || std::abs(sum) <= moved + texels * (rounded + 1.0 / 64)) return std::nullopt;
  return sum / texels;
}

}  // namespace assay
