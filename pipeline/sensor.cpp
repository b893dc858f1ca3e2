// Takes the probes' samples, and then updates the sensor's state from what was stored of them.

#include "pipeline/loops.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

Rgba<Lanes> read_main_view(const StageContext& context, const Vec3<Lanes>& point,
                           const Lanes& control) {
  const Targets& targets = context.memory.targets;
  const Size size = context.frame.size;
  const Vec4<Lanes> clip = transform_point(context.frame.camera.world_to_clip, point);
  const Lanes x = (clip.x / clip.w * 0.5F + 0.5F) * to_float(size.width);
  const Lanes y = (clip.y / clip.w * 0.5F + 0.5F) * to_float(size.height);
  const Mask on_screen = (control > 0.0F) & (clip.w > 0.0F) & (x >= 0.0F) &
                         (x < to_float(size.width)) & (y >= 0.0F) & (y < to_float(size.height));

  const auto pitch = static_cast<Int>(targets.category.pitch());
  const Ints texel =
      to_int(select(on_screen, y, Lanes(0.0F))) * pitch + to_int(select(on_screen, x, Lanes(0.0F)));
  PerLane<Int> categories = spill(texel);
  for (Int& at : categories) at = targets.category.texel(0, 0)[at] & category::mask;
  Tracer<Lanes> trace;
  return color_probe(
      unpack_rgba8_srgb(gather(targets.albedo.texel(0, 0), texel), srgb_tables()).rgb(),
      to_float(load_words(categories.data())), on_screen, trace);
}

Rgba<Lanes> by_region(int first_column, const Rgba<Lanes>& color, const Rgba<Lanes>& shadow) {
  const Mask is_color = lane_indices() + first_column < color_columns;
  return with_alpha(select(is_color, color.rgb(), shadow.rgb()),
                    select(is_color, color.a, shadow.a));
}

}  // namespace

void run_sensor(const StageContext& context) {
  Targets& targets = context.memory.targets;
  Tracer<Lanes> trace;
  for (int column = 0; column < sensor_columns; column += lane_count) {
    ProbeColumn<Lanes> samples;
    for (int row = 0; row < probes_per_column; ++row) {
      static_assert(sizeof(Probe) == sizeof(Vec4f));
      const Vec4<Lanes> probe = as_floats(load_records([&](int lane) {
        return &context.frame.probes[std::min(column + lane, sensor_columns - 1)][row];
      }));
      std::uint8_t* const stored = targets.sensor_samples.texel(column, row);
      store_rgba16f(stored, by_region(column, read_main_view(context, probe.xyz(), probe.w),
                                      shadow_probe(context.shadow_maps(), probe.xyz(), probe.w,
                                                   context.profile, trace)));
      samples[row] = load_rgba16f(stored);
    }
    const Rgba<Lanes> old = load_rgba16f(context.memory.history.sensor_state.texel(column, 0));
    store_rgba16f(
        targets.sensor_state.texel(column, 0),
        by_region(column, update_color(old, samples, trace), update_shadow(old, samples, trace)));
  }
}

}  // namespace ASSAY_ISA
}  // namespace assay
