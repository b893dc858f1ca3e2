#include "animation/wind_field.hpp"

#include <algorithm>

#include "animation/chance.hpp"
#include "core/matrix.hpp"

namespace assay {
namespace {

std::size_t cell_at(const WindField& field, double x) {
  const auto [left, right] = as<double>(field.extent);
  const double place = (x - left) / (right - left) * 16;
  return place > 0 ? static_cast<std::size_t>(std::min(place, 15.0)) : 0;
}

/// Half a sine, at a random moment of each interval.
double gust_at(const WindField& field, std::uint32_t seed, std::uint64_t end, double time) {
  const auto interval = static_cast<double>(field.gust_interval);
  const auto number = static_cast<std::uint64_t>(time / interval);
  const double start =
      static_cast<double>(number) * interval +
      chance({0, field.gust_interval - field.gust_duration}, {seed, end, number, 0});
  const double share = (time - start) / static_cast<double>(field.gust_duration);
  if (share <= 0 || share >= 1) return 0;
  return chance(field.gust_strength, {seed, end, number, 1}) * sin_cos_degrees(180 * share).x;
}

}  // namespace

WindCells step_wind(const WindCells& cells, const WindField& field, std::uint32_t seed, int step) {
  const double time = step / step_rate;
  const auto inertia = static_cast<double>(field.inertia);
  WindCells next{};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const double from_left = i > 0 ? std::max(cells[i - 1], 0.0) : gust_at(field, seed, 0, time);
    const double from_right =
        i + 1 < cells.size() ? std::min(cells[i + 1], 0.0) : -gust_at(field, seed, 1, time);
    next[i] = (1 - static_cast<double>(field.decay)) *
              (inertia * cells[i] + (1 - inertia) * (from_left + from_right));
  }
  for (const Swipe& swipe : field.swipes) {
    const auto [start, from] = as<double>(swipe.from);
    const auto [end, to] = as<double>(swipe.to);
    const double velocity = (to - from) / (end - start);
    const double x = from + velocity * (time - start);
    if (time >= start && time <= end && x >= static_cast<double>(field.extent.x) &&
        x <= static_cast<double>(field.extent.y)) {
      next[cell_at(field, x)] += velocity * static_cast<double>(swipe.factor);
    }
  }
  return next;
}

double wind_at(const WindCells& cells, const WindField& field, double x) {
  return cells[cell_at(field, x)];
}

}  // namespace assay
