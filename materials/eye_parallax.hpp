// The depth of an eye: a view ray marched into a bowl that is given by a formula.
#pragma once

#include "core/tracer.hpp"
#include "materials/parameters.hpp"

namespace assay {

/// In UV units.
struct Parallax {
  Vec2f centre{0.5F, 0.5F};
  float radius = 0.5F;
  float amplitude = 0.3F;
  float exponent = 2;

  void declare(auto& key) {
    key("centre", centre, unit_range);
    key("radius", radius, Limits{0.001F, 10});
    key("amplitude", amplitude, Limits{0, 10});
    key("exponent", exponent, Limits{0.01F, 100});
  }
};

template <Number T>
T bowl_depth(const Parallax& parallax, const Vec2<T>& uv) {
  const Vec2<T> offset = uv - as<T>(parallax.centre);
  const T r = sqrt(offset.x * offset.x + offset.y * offset.y);
  return parallax.amplitude * (1.0F - pow(saturate(r / parallax.radius), T(parallax.exponent)));
}

/// Where the ray meets the bowl. `view` points at the camera, along +u, along +v and outwards.
template <Number T>
Vec2<T> parallax_uv(const Parallax& parallax, const Vec2<T>& uv, const Vec3<T>& view,
                    Tracer<T>& trace) {
  const T& n_dot_v = view.z;
  const T steps = -hard_floor(-(16.0F - 12.0F * abs(n_dot_v)), trace);
  trace("n_dot_v", n_dot_v);
  trace("steps", steps);
  const T step_depth = parallax.amplitude / steps;
  // The floor keeps a grazing ray from leaving the eye in one step.
  const Vec2<T> step_uv = Vec2<T>{view.x, view.y} * (-step_depth / max(abs(n_dot_v), T(0.1F)));

  T gap = bowl_depth(parallax, uv);
  auto marching = gap > 0.0F;
  T crossing = 0.0F;
  for (int index = 1; index <= 16 && any(marching); ++index) {
    const float step = to_float(index);
    const auto scope = trace.group("step", marching);
    const Vec2<T> at = uv + step_uv * step;
    const T depth = bowl_depth(parallax, at);
    const T next_gap = depth - step_depth * step;
    trace.detail("step_uv", at);
    trace.detail("depth", depth);
    trace("gap", next_gap);
    // The last step is as deep as the bowl, but for rounding.
    const auto crossed = trace.branch("crossed", (next_gap <= 0.0F) | (steps <= step));
    const T share = saturate(gap / max(gap - next_gap, T(1e-12F)));
    crossing = select(marching & crossed, step - 1.0F + share, crossing);
    marching = marching & !crossed;
    gap = next_gap;
  }
  trace("crossing", crossing);
  return uv + step_uv * crossing;
}

}  // namespace assay
