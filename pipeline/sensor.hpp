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
  const auto on_screen = (probe.w > 0.0F) & (clip.w > 0.0F) & (x >= 0.0F) &
                         (x < to_float(size.width)) & (y >= 0.0F) & (y < to_float(size.height));

  const Vec2<T> pixel{select(on_screen, x, T(0.0F)), select(on_screen, y, T(0.0F))};
  const Ints texel =
      to_int(Lanes(pixel.y)) * static_cast<Int>(targets.category.pitch()) + to_int(Lanes(pixel.x));
  PerLane<Int> categories = spill(texel);
  for (Int& at : categories) at = targets.category.texel(0, 0)[at] & category::mask;
  const T category(to_float(load_words(categories.data())));
  trace.branch("on_screen", on_screen);
  trace.detail("probe_pixel", pixel);
  trace.detail("category", category);
  return color_probe(as<T>(unpack_rgba8_srgb(gather(targets.albedo.texel(0, 0), texel),
                                             srgb_tables(context.profile), context.profile)
                               .rgb()),
                     category, on_screen, trace);
}

struct SensorWords {
  std::array<HalfWords, probes_per_column> samples;
  HalfWords state;
};

/// For `lane_count` columns.
template <Number T>
SensorWords sensor_span(const StageContext& context, int column, Tracer<T>& trace) {
  const auto is_color = T(to_float(lane_indices() + column)) < to_float(color_columns);
  const auto where = [&](const MaskOf<T>& lanes, auto work) {
    const auto scope = trace.group("", lanes);
    return work();
  };
  const auto store = [&](std::string_view target, auto color_work, auto shadow_work) {
    const Rgba<T> color = where(is_color, color_work);
    const Rgba<T> shadow = where(!is_color, shadow_work);
    const Rgba<T> value = with_alpha(select(is_color, color.rgb(), shadow.rgb()),
                                     select(is_color, color.a, shadow.a));
    const HalfWords words = pack_rgba16f(as<Lanes>(value), context.profile);
    trace.store(target, value, words[0], words[1]);
    return words;
  };

  SensorWords result;
  ProbeColumn<T> samples;
  for (int row = 0; row < probes_per_column; ++row) {
    static_assert(sizeof(Probe) == sizeof(Vec4f));
    const auto scope = trace.group("probe");
    const Vec4<T> probe = as<T>(as_floats(load_records([&](int lane) {
      return &context.frame.probes[std::min(column + lane, sensor_columns - 1)][row];
    })));
    trace("point", probe.xyz());
    const HalfWords& words = result.samples[row] = store(
        "sensor.samples", [&] { return probe_main_view(context, probe, trace); },
        [&] {
          return shadow_probe(context.shadow_maps(), probe.xyz(), probe.w, context.profile, trace);
        });
    samples[row] = as<T>(unpack_rgba16f(words[0], words[1]));
  }
  const Rgba<T> old = as<T>(load_rgba16f(context.memory.history.sensor_state.texel(column, 0)));
  trace("old", old);
  result.state = store(
      "sensor.state", [&] { return update_color(old, samples, trace); },
      [&] { return update_shadow(old, samples, trace); });
  return result;
}

}  // namespace ASSAY_ISA
}  // namespace assay
