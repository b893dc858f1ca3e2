// Lights the G-buffer. Stencil classes are picked by a masked comparison, as a GPU's test would.

#include "pipeline/loops.hpp"

namespace assay {
inline namespace ASSAY_ISA {

void run_lighting(const StageContext& context) {
  const Frame& frame = context.frame;
  Targets& targets = context.memory.targets;
  const Uniforms uniforms = frame_uniforms(frame, context.profile);
  const SrgbTables& srgb = srgb_tables();

  for_each_span(context, [&](int x, int y) {
    const Vec2<Lanes> uv = span_uv(x, y, frame.size);
    // Half way in depth is in front of the camera, even with no far plane.
    const Vec4<Lanes> ahead = transform_point(
        frame.camera.clip_to_relative, Vec3<Lanes>{uv.x * 2.0F - 1.0F, uv.y * 2.0F - 1.0F, 0.5F});
    const Vec3<Lanes> ray =
        frame.camera.orthographic ? -as<Lanes>(frame.camera.back) : normalize(ahead.xyz());
    Vec3<Lanes> color = sky_color(frame.lighting.sky, ray);

    const Ints stencil_class = load_bytes(targets.stencil.texel(x, y)) & stencil::lighting_mask;
    const Mask character = stencil_class == stencil::character;
    const Mask scenery = stencil_class == stencil::scenery;
    if (any(character | scenery)) {
      const Vec3<Lanes> stored = unpack_rgb10a2(load_words(targets.normal.texel(x, y))).rgb();
      const GbufferSample<Lanes> pixel{
          {stored * 2.0F - grey(Lanes(1.0F)),
           unpack_rgba8_srgb(load_words(targets.albedo.texel(x, y)), srgb),
           unpack_rgba8_srgb(load_words(targets.aux.texel(x, y)), srgb),
           decode_unorm<8>(load_bytes(targets.scalar.texel(x, y)))},
          to_float(load_bytes(targets.category.texel(x, y)) & category::mask),
          ray};
      Tracer<Lanes> trace;
      if (any(character)) {
        color = select(character, light_character(frame.lighting, pixel.surface, trace), color);
      }
      if (any(scenery)) {
        color = select(scenery, light_scenery(frame.lighting, pixel, uniforms, trace), color);
      }
    }
    store_rgba16f(targets.lighting.texel(x, y), with_alpha(color, 1.0F));
  });
}

}  // namespace ASSAY_ISA
}  // namespace assay
