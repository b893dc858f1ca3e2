// The environment sensor, by which a character picks up the colour and shade around it.
#pragma once

#include "materials/shadows.hpp"
#include "materials/surface.hpp"

namespace assay {

/// The colour columns come first.
inline constexpr int color_columns = 10;
inline constexpr int shadow_columns = 60;
inline constexpr int sensor_columns = color_columns + shadow_columns;
inline constexpr int probes_per_column = 5;

template <class T>
using ProbeColumn = std::array<Rgba<T>, probes_per_column>;

/// `category` is without its temporal bits.
template <Number T>
Rgba<T> color_probe(const Vec3<T>& albedo, const T& category, const MaskOf<T>& on_screen,
                    Tracer<T>& trace) {
  const auto character =
      (category == to_float(category::face)) | (category == to_float(category::character));
  const auto valid = trace.branch("valid", on_screen & !character);
  return with_alpha(select(on_screen, albedo, grey(T(0.0F))), select(valid, T(1.0F), T(0.0F)));
}

template <Number T>
Rgba<T> shadow_probe(const ShadowMaps& maps, const Vec3<T>& point, const T& control,
                     const Profile& profile, Tracer<T>& trace) {
  const Vec3<T> at = cascade_coordinates(maps.layout, point, grey(T(0.0F)), trace);
  return {1.0F - compare_depth(maps.scene, at, profile, trace), 0.0F, 0.0F, control};
}

template <Number T>
Rgba<T> update_color(const Rgba<T>& old, const ProbeColumn<T>& probes, Tracer<T>& trace) {
  Vec3<T> sum = grey(T(0.0F));
  T count = 0.0F;
  for (const Rgba<T>& probe : probes) {
    const auto valid = probe.a > 0.001F;
    sum = select(valid, sum + probe.rgb(), sum);
    count = select(valid, count + 1.0F, count);
  }
  const Vec3<T> mean = each(sum, [&](const T& total) { return total / max(count, T(1.0F)); });
  const Vec3<T> current = select(trace.branch("any_valid", count > 0.0F), mean, old.rgb());
  trace("current", current);
  return with_alpha(old.rgb() * 0.9F + current * 0.1F, 0.0F);
}

/// Red is the shade and green its trend.
template <Number T>
Rgba<T> update_shadow(const Rgba<T>& old, const ProbeColumn<T>& probes, Tracer<T>& trace) {
  T sum = 0.0F;
  T count = 0.0F;
  T control = 0.0F;
  for (const Rgba<T>& probe : probes) {
    const auto valid = probe.a > 0.001F;
    sum = select(valid, sum + probe.r, sum);
    count = select(valid, count + 1.0F, count);
    control = select(valid, probe.a, control);
  }
  const T mean = sum / max(count, T(1.0F));
  const T deviation = control * (mean - 0.5F);
  const T old_trend = old.g - 0.5F;
  const T gain = pow(1.001F - abs(old_trend), T(10.0F)) + 0.01F;
  const T new_trend = old_trend + deviation * gain;
  trace("mean", mean);
  trace("control", control);
  trace("deviation", deviation);
  trace("old_trend", old_trend);
  trace("gain", gain);
  trace("new_trend", new_trend);

  const auto forced = trace.branch("forced", control > 999.0F);
  const auto any_valid = trace.branch("any_valid", count > 0.0F);
  const auto output = [&](const T& usual, const T& kept) {
    return select(any_valid, saturate(select(forced, deviation, usual)), kept);
  };
  return {output(old.r + new_trend, old.r), output(new_trend + 0.5F, old.g), 0.0F, 0.0F};
}

}  // namespace assay
