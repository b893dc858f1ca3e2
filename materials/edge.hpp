// Spatial anti-aliasing: the pixels at each step of an edge are blended across it. The edge's
// direction is found as in Lottes, "FXAA", 2009.
#pragma once

#include "materials/surface.hpp"

namespace assay {

struct EdgeFilter {
  /// For scenery, and wherever two categories meet.
  float strength = 0.75F;
  /// Inside category 5, which has the outlines. Faces, eyes and the sky are left as they are.
  float character_strength = 1;
  /// The least range of brightness that counts as an edge.
  float threshold = 0.06F;

  void declare(auto& key) {
    key("strength", strength, unit_range);
    key("character_strength", character_strength, unit_range);
    key("threshold", threshold, Limits{0.001F, 1});
  }
};

/// 3x3 pixels, in reading order. A stage takes anything that can be indexed like this.
template <class Value>
using Neighbourhood = std::array<Value, 9>;

template <class T>
struct EdgePixel {
  Vec3<T> color;
  T brightness;
  /// Without its temporal bits, as UNORM.
  T category;

  /// From its numbers in order.
  static EdgePixel from(auto at) { return {{at(0), at(1), at(2)}, at(3), at(4)}; }
};

/// Roughly as it is perceived.
template <Number T>
T brightness(const Vec3<T>& color) {
  return sqrt(saturate(dot(color, {0.25F, 0.5F, 0.25F})));
}

template <Number T>
T edge_strength(const EdgeFilter& filter, const auto& around, Tracer<T>& trace) {
  const auto about = [](const T& a, const T& b) { return abs(a - b) < 0.5F / 255; };
  const T own = around[4].category;
  const auto inside = about(own, around[1].category) & about(own, around[3].category) &
                      about(own, around[5].category) & about(own, around[7].category);
  const auto crisp =
      about(own, to_float(category::face) / 255) | about(own, to_float(category::sky) / 255);
  return select(trace.branch("category_5", about(own, to_float(category::character) / 255)),
                T(filter.character_strength), select(inside & crisp, T(0.0F), T(filter.strength)));
}

template <Number T>
Vec3<T> filter_edge(const EdgeFilter& filter, const auto& around, Tracer<T>& trace) {
  const auto at = [&](int index) -> T { return around[index].brightness; };
  const Vec3<T> color = around[4].color;
  const T range = max(max(max(at(1), at(7)), max(at(3), at(5))), at(4)) -
                  min(min(min(at(1), at(7)), min(at(3), at(5))), at(4));
  const auto is_edge = trace.branch("edge", range > filter.threshold);
  if (!any(is_edge)) return color;
  const auto scope = trace.group("", is_edge);

  const auto bend = [&](int a, int middle, int b) {
    return abs(at(a) + at(b) - 2.0F * at(middle));
  };
  const auto steeper = [&](const MaskOf<T>& where, int a, int b) {
    const auto side = trace.group("", where);
    return select(trace.branch("first_is_steeper", abs(at(a) - at(4)) >= abs(at(b) - at(4))),
                  around[a].color, around[b].color);
  };
  const auto horizontal =
      trace.branch("horizontal", bend(0, 3, 6) + 2.0F * bend(1, 4, 7) + bend(2, 5, 8) >=
                                     bend(0, 1, 2) + 2.0F * bend(3, 4, 5) + bend(6, 7, 8));
  // The bend along the edge is 0 on a straight run, which keeps thin lines whole, one range at
  // each of its steps, and two at a lone pixel.
  const T weight = 0.25F * select(horizontal, bend(3, 4, 5), bend(1, 4, 7)) /
                   max(range, T(filter.threshold)) * edge_strength(filter, around, trace);
  trace("edge_weight", weight);
  const Vec3<T> above_or_below = steeper(horizontal, 1, 7);
  const Vec3<T> beside = steeper(!horizontal, 3, 5);
  return select(is_edge, lerp(color, select(horizontal, above_or_below, beside), weight), color);
}

}  // namespace assay
