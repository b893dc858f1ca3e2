// Temporal anti-aliasing. After Karis, "High-quality temporal supersampling", 2014.
#pragma once

#include "materials/edge.hpp"
#include "materials/motion.hpp"

namespace assay {

template <class T>
struct TaaPixel {
  Vec3<T> ycocg;
  /// Less is nearer, whichever way depth runs.
  T distance;
  /// Decoded, with y down.
  Vec2<T> motion;

  /// From its numbers in order.
  static TaaPixel from(auto at) { return {{at(0), at(1), at(2)}, at(3), {at(4), at(5)}}; }
};

template <class T>
struct TaaInput {
  Vec3<T> color;
  Vec2<T> uv;
  /// The category's high two bits, as a `Temporal`.
  T temporal;
};

template <Number T>
Vec3<T> to_ycocg(const Vec3<T>& c) {
  return {0.25F * (c.x + c.z) + 0.5F * c.y, 0.5F * (c.x - c.z), 0.5F * c.y - 0.25F * (c.x + c.z)};
}

template <Number T>
Vec3<T> from_ycocg(const Vec3<T>& c) {
  return {c.x - c.z + c.y, c.x + c.z, c.x - c.z - c.y};
}

/// An edge then moves with what is in front. The centre wins ties.
template <Number T>
Vec2<T> closest_motion(const auto& around) {
  T distance = around[4].distance;
  Vec2<T> motion = around[4].motion;
  for (int i = 0; i < 9; ++i) {
    const TaaPixel<T>& pixel = around[i];
    const auto nearer = pixel.distance < distance;
    distance = min(pixel.distance, distance);
    motion = {select(nearer, pixel.motion.x, motion.x), select(nearer, pixel.motion.y, motion.y)};
  }
  return motion;
}

template <Number T>
std::array<T, 4> catmull_rom_weights(const T& t) {
  return {t * (t * (1.0F - 0.5F * t) - 0.5F), 1.0F + t * t * (1.5F * t - 2.5F),
          t * (0.5F + t * (2.0F - 1.5F * t)), t * t * (0.5F * t - 0.5F)};
}

/// `history.block(x, y, trace)` gives a function that reads 4x4 texels from that column and row on.
/// The result is in RGB, and then in YCoCg.
template <Number T, class History>
std::array<Vec3<T>, 2> sample_catmull_rom(const History& history, const Vec2<T>& uv, Size size,
                                          Tracer<T>& trace) {
  const T x = saturate(uv.x) * to_float(size.width) - 0.5F;
  const T y = saturate(uv.y) * to_float(size.height) - 0.5F;
  const std::array<T, 4> across = catmull_rom_weights(x - smooth_floor(x));
  const std::array<T, 4> down = catmull_rom_weights(y - smooth_floor(y));
  const auto texel = history.block(smooth_floor(x) - 1.0F, smooth_floor(y) - 1.0F, trace);
  trace("history_position", Vec2<T>{x, y});
  trace.detail("weights_across", Vec4<T>{across[0], across[1], across[2], across[3]});
  trace.detail("weights_down", Vec4<T>{down[0], down[1], down[2], down[3]});
  const auto row = [&](int j) {
    const std::array<Vec3<T>, 4> c{texel(0, j), texel(1, j), texel(2, j), texel(3, j)};
    for (const Vec3<T>& color : c) trace.detail("history_texel", color);
    return weighted_mean(c, across);
  };
  const Vec3<T> rgb = weighted_mean(std::array{row(0), row(1), row(2), row(3)}, down);
  // An error in the weights moves red, green and blue together, and so hardly changes the hue.
  const auto converted_first = [&] {
    const auto converted_row = [&](int j) {
      const auto at = [&](int i) { return to_ycocg(texel(i, j)); };
      return weighted_mean(std::array{at(0), at(1), at(2), at(3)}, across);
    };
    return weighted_mean(
        std::array{converted_row(0), converted_row(1), converted_row(2), converted_row(3)}, down);
  };
  return {rgb, same_as(to_ycocg(rgb), converted_first)};
}

/// Moves a colour towards the middle of the neighbourhood's box, until it is inside.
template <Number T>
Vec3<T> clip_to_neighbourhood(const Vec3<T>& ycocg, const auto& around, Tracer<T>& trace) {
  Vec3<T> low = around[4].ycocg;
  Vec3<T> high = low;
  for (int i = 0; i < 9; ++i) {
    const Vec3<T> c = around[i].ycocg;
    trace.detail("neighbour_ycocg", c);
    low = {min(low.x, c.x), min(low.y, c.y), min(low.z, c.z)};
    high = {max(high.x, c.x), max(high.y, c.y), max(high.z, c.z)};
  }
  const Vec3<T> middle = (low + high) * 0.5F;
  // The margin is about the rounding of a half float. Without it, that rounding in a channel with
  // no range would collapse the other two.
  const Vec3<T> reach = (high - low) * 0.5F + grey(abs(middle.x) * 0.002F + 1e-6F);
  const Vec3<T> offset = ycocg - middle;
  const T excess =
      max(max(abs(offset.x) / reach.x, abs(offset.y) / reach.y), abs(offset.z) / reach.z);
  trace("box_low", low);
  trace("box_high", high);
  trace.branch("clipped", excess > 1.0F);
  const Vec3<T> moved = offset * (1.0F / max(excess, T(1.0F)));
  const auto inside = [](const T& part, const T& most) { return known_between(part, -most, most); };
  return middle +
         Vec3<T>{inside(moved.x, reach.x), inside(moved.y, reach.y), inside(moved.z, reach.z)};
}

template <Number T, class History>
Vec3<T> resolve_taa(float history_weight, const TaaInput<T>& input, const auto& around,
                    const History& history, Size size, Tracer<T>& trace) {
  const Vec2<T> motion = closest_motion<T>(around);
  const Vec2<T> history_uv = input.uv - motion;
  trace("motion", motion);
  trace("history_uv", history_uv);
  const auto on_screen =
      trace.branch("on_screen", (history_uv.x >= 0.0F) & (history_uv.x <= 1.0F) &
                                    (history_uv.y >= 0.0F) & (history_uv.y <= 1.0F));
  // All of it when normal, half when responsive, none when off.
  const T weight =
      select(on_screen, history_weight * saturate(1.0F - 0.5F * input.temporal), T(0.0F));
  const auto [past, past_ycocg] = sample_catmull_rom(history, history_uv, size, trace);
  const Vec3<T> clipped = from_ycocg(clip_to_neighbourhood(past_ycocg, around, trace));
  trace("history", past);
  trace("clipped_history", clipped);
  trace("history_weight", weight);
  return each(lerp(input.color, clipped, weight), [](const T& c) { return max(c, T(0.0F)); });
}

}  // namespace assay
