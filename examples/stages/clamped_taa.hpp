// A TAA of your own: bilinear history, clamped to the colours of the pixel and its four neighbours.
#pragma once

#include "materials/screen_stage.hpp"

namespace studio {

using namespace assay;

struct ClampedTaa : ScreenStage {
  static constexpr std::string_view name = "taa";

  /// How far the history may lie outside those colours.
  float slack = 0.02F;

  void declare(auto& key) { key("slack", slack, unit_range); }
};

template <Number T>
Vec3<T> shade(const ClampedTaa& taa, const Screen<T>& screen, Tracer<T>& trace) {
  const Vec3<T> color = screen.color();
  Vec3<T> low = color;
  Vec3<T> high = color;
  for (const Vec2<int> step : {Vec2<int>{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
    const Vec3<T> c = screen.color(step.x, step.y);
    low = {min(low.x, c.x), min(low.y, c.y), min(low.z, c.z)};
    high = {max(high.x, c.x), max(high.y, c.y), max(high.z, c.z)};
  }
  const auto inside = [&](const T& past, const T& least, const T& most) {
    return min(max(past, least - taa.slack), most + taa.slack);
  };
  const Vec3<T> past = screen.history_at(screen.uv() - screen.motion());
  const Vec3<T> clamped{inside(past.x, low.x, high.x), inside(past.y, low.y, high.y),
                        inside(past.z, low.z, high.z)};
  trace("clamped_history", clamped);
  return lerp(color, clamped, T(screen.history_weight()));
}

}  // namespace studio
