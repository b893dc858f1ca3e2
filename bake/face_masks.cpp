// Thresholds from painted masks, by the distance to each mask's edge. The distances follow
// Felzenszwalb and Huttenlocher, "Distance transforms of sampled functions", 2012.

#include <algorithm>
#include <cmath>

#include "bake/face_sdf.hpp"

namespace assay {
namespace {

constexpr double far_away = 1e12;

/// Replaces each of `count` values by the least of value + distance squared along their line.
void spread_line(double* line, std::size_t stride, int count) {
  struct Parabola {
    int centre;
    double height;
    /// From here on it is the lowest.
    double from;
  };
  std::vector<Parabola> envelope;
  for (int i = 0; i < count; ++i) {
    Parabola next{i, line[i * stride], -far_away};
    for (; !envelope.empty(); envelope.pop_back(), next.from = -far_away) {
      const Parabola& last = envelope.back();
      next.from = (next.height - last.height) / (2 * (i - last.centre)) + (i + last.centre) / 2.0;
      if (next.from > last.from) break;
    }
    envelope.push_back(next);
  }
  std::size_t lowest = 0;
  for (int i = 0; i < count; ++i) {
    while (lowest + 1 < envelope.size() && envelope[lowest + 1].from < i) ++lowest;
    const double offset = i - envelope[lowest].centre;
    line[i * stride] = envelope[lowest].height + offset * offset;
  }
}

/// From each texel's centre to the region where `lit` is `wanted`.
std::vector<double> distances_to(const std::vector<bool>& lit, bool wanted, Size size) {
  std::vector<double> field(lit.size());
  for (std::size_t i = 0; i < lit.size(); ++i) field[i] = lit[i] == wanted ? 0 : far_away;
  const auto width = static_cast<std::size_t>(size.width);
  for (int y = 0; y < size.height; ++y) spread_line(&field[y * width], 1, size.width);
  for (int x = 0; x < size.width; ++x) spread_line(&field[x], width, size.height);
  for (double& value : field) value = std::max(std::sqrt(value) - 0.5, 0.0);
  return field;
}

/// For texels between two edges: how far they are along the way from the first to the second.
void fill_between(const std::vector<bool>& before, const std::vector<bool>& after, double from,
                  double to, Thresholds& result) {
  const std::vector<double> behind = distances_to(before, false, result.size);
  const std::vector<double> ahead = distances_to(after, true, result.size);
  // A mask that is all lit, or all dark, has no edge. The way then ends at the farthest texel.
  const auto edgeless = [](const std::vector<double>& field) {
    return field[0] * field[0] > far_away / 2;
  };
  const std::vector<double>& measured = edgeless(behind) ? ahead : behind;
  double longest = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (before[i] && !after[i]) longest = std::max(longest, measured[i] + 0.5);
  }
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (!before[i] || after[i]) continue;
    double share = behind[i] / (behind[i] + ahead[i]);
    if (edgeless(behind) != edgeless(ahead)) {
      share = edgeless(ahead) ? behind[i] / longest : 1 - ahead[i] / longest;
    }
    result.values[i] = threshold_at(lerp(from, to, share));
  }
}

std::vector<bool> lit_texels(const Image& mask) {
  std::vector<bool> lit;
  for (int y = 0; y < mask.size().height; ++y) {
    for (int x = 0; x < mask.size().width; ++x) {
      const Rgba<float> texel = mask.load(x, y);
      lit.push_back(texel.r * texel.a >= 0.5F);
    }
  }
  return lit;
}

}  // namespace

double lit_share(const Image& mask) {
  const std::vector<bool> lit = lit_texels(mask);
  return static_cast<double>(std::count(lit.begin(), lit.end(), true)) /
         static_cast<double>(lit.size());
}

Thresholds thresholds_from_masks(std::span<const Image> masks, std::span<const double> degrees) {
  std::vector<bool> lit = lit_texels(masks.front());
  Thresholds result{masks.front().size(), std::vector<double>(lit.begin(), lit.end())};
  for (std::size_t mask = 1; mask < masks.size(); ++mask) {
    std::vector<bool> next = lit_texels(masks[mask]);
    for (std::size_t i = 0; i < lit.size(); ++i) next[i] = next[i] && lit[i];
    fill_between(lit, next, degrees[mask - 1], degrees[mask], result);
    lit = std::move(next);
  }
  return result;
}

}  // namespace assay
