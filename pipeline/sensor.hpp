// Takes the probes' samples, and then updates the sensor's state from what was stored of them.
#pragma once

#include "pipeline/loops.hpp"

namespace assay {
inline namespace ASSAY_ISA {

template <Number T>
Rgba<T> probe_main_view(const StageContext& context, const Vec4<T>& probe, Tracer<T>& trace) {
  const Targets& targets = context.memory.targets;
  const Size size = context.frame.size;
  const Vec4<T> clip = transform_point(context.frame.camera.world_to_clip, probe.xyz());
  const T x = (clip.x / clip.w * 0.5F + 0.5F) * to_float(size.width);
  const T y = (clip.y / clip.w * 0.5F + 0.5F) * to_float(size.height);
  const auto on_screen = trace.branch("on_screen", (probe.w > 0.0F) & (clip.w > 0.0F) &
                                                       (x >= 0.0F) & (x < to_float(size.width)) &
                                                       (y >= 0.0F) & (y < to_float(size.height)));

  const Vec2<T> pixel{select(on_screen, x, T(0.0F)), select(on_screen, y, T(0.0F))};
  const auto whole = [&](const T& place, int count) {
    return to_int(Lanes(hard_floor(clamp(place, 0, to_float(count - 1)), trace)));
  };
  const Ints column = whole(pixel.x, size.width);
  const Ints row = whole(pixel.y, size.height);
  const Ints texel = row * static_cast<Int>(targets.category.pitch()) + column;
  PerLane<Int> categories = spill(texel);
  for (Int& at : categories) at = targets.category.texel(0, 0)[at] & category::mask;
  const T category = as_read(load_words(categories.data()), {targets.category, column, row}, trace);
  trace.detail("probe_pixel", pixel);
  trace.detail("category", category);
  const Rgba<Lanes> albedo = unpack_rgba8_srgb(gather(targets.albedo.texel(0, 0), texel),
                                               srgb_tables(context.profile), context.profile);
  return color_probe(as_read(albedo, {targets.albedo, column, row}, trace).rgb(), category,
                     on_screen, trace);
}

/// Stores what one function gives in the colour columns, and another in the shadow columns.
template <Number T>
HalfWords store_columns(const StageContext& context, std::string_view target, int column,
                        auto color_work, auto shadow_work, Tracer<T>& trace) {
  const auto is_color = T(to_float(lane_indices() + column)) < to_float(color_columns);
  const auto where = [&](const MaskOf<T>& lanes, auto work) {
    const auto scope = trace.group("", lanes);
    return any(lanes) ? work() : Rgba<T>{0.0F, 0.0F, 0.0F, 0.0F};
  };
  const Rgba<T> color = where(is_color, color_work);
  const Rgba<T> shadow = where(!is_color, shadow_work);
  const Rgba<T> value =
      with_alpha(select(is_color, color.rgb(), shadow.rgb()), select(is_color, color.a, shadow.a));
  const HalfWords words = pack_rgba16f(as<Lanes>(value), context.profile);
  trace.store(target, value, words[0], words[1]);
  return words;
}

/// For `lane_count` columns.
template <Number T>
HalfWords probe_span(const StageContext& context, int column, int row, Tracer<T>& trace) {
  static_assert(sizeof(Probe) == sizeof(Vec4f));
  const auto scope = trace.group("probe");
  const Vec4<T> probe = as<T>(as_floats(load_records([&](int lane) {
    return &context.frame.probes[std::min(column + lane, sensor_columns - 1)][row];
  })));
  trace("point", probe.xyz());
  return store_columns(
      context, "sensor.samples", column, [&] { return probe_main_view(context, probe, trace); },
      [&] {
        return shadow_probe(context.shadow_maps(), probe.xyz(), probe.w, context.profile, trace);
      },
      trace);
}

template <Number T>
HalfWords state_span(const StageContext& context, int column, Tracer<T>& trace) {
  ProbeColumn<T> samples;
  for (int row = 0; row < probes_per_column; ++row) {
    samples[row] = read_halves(context.memory.targets.sensor_samples, column, row, trace);
  }
  const Rgba<T> old = read_halves(context.memory.history.sensor_state, column, 0, trace);
  trace("old", old);
  return store_columns(
      context, "sensor.state", column, [&] { return update_color(old, samples, trace); },
      [&] { return update_shadow(old, samples, trace); }, trace);
}

inline void update_sensor_state(const StageContext& context) {
  Tracer<Lanes> trace;
  for (int column = 0; column < sensor_columns; column += lane_count) {
    store_halves(context.memory.targets.sensor_state.texel(column, 0),
                 state_span(context, column, trace));
  }
}

}  // namespace ASSAY_ISA
}  // namespace assay
