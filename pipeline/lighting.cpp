// Lights the G-buffer. Stencil classes are picked by a masked comparison, as a GPU's test would.

#include "pipeline/loops.hpp"

namespace assay {
inline namespace ASSAY_ISA {

void run_lighting(const StageContext& context) {
  const Frame& frame = context.frame;
  const Camera& camera = frame.camera;
  Targets& targets = context.memory.targets;
  const Uniforms uniforms = frame_uniforms(frame, context.profile);
  const ShadowMaps shadows = context.shadow_maps();
  const SrgbTables& srgb = srgb_tables();

  for_each_span(context, [&](int x, int y) {
    const Vec2<Lanes> uv = span_uv(x, y, frame.size);
    // Half way in depth is in front of the camera, even with no far plane.
    const Vec3<Lanes> ray =
        camera.orthographic ? -as<Lanes>(camera.back) : normalize(unproject(camera, uv, 0.5F));
    Vec3<Lanes> color = sky_color(frame.lighting.sky, ray);

    const Ints stencil_class = load_bytes(targets.stencil.texel(x, y)) & stencil::lighting_mask;
    const Mask character = stencil_class == stencil::character;
    const Mask scenery = stencil_class == stencil::scenery;
    if (any(character | scenery)) {
      const Vec3<Lanes> relative = unproject(camera, uv, load_floats(targets.depth.texel(x, y)));
      const Vec3<Lanes> normal = unpack_rgb10a2(load_words(targets.normal.texel(x, y))).rgb();
      const GbufferSample<Lanes> pixel{
          {normal * 2.0F - grey(Lanes(1.0F)),
           unpack_rgba8_srgb(load_words(targets.albedo.texel(x, y)), srgb),
           unpack_rgba8_srgb(load_words(targets.aux.texel(x, y)), srgb),
           decode_unorm<8>(load_bytes(targets.scalar.texel(x, y)))},
          to_float(load_bytes(targets.category.texel(x, y)) & category::mask),
          (load_bytes(targets.flags.texel(x, y)) & flag::sensed) > 0,
          ray,
          relative + as<Lanes>(camera.position)};
      Tracer<Lanes> trace;
      Vec3<Lanes> lit = color;
      if (any(character)) lit = light_character(frame.lighting, shadows, pixel, uniforms, trace);
      if (any(scenery)) {
        lit = select(scenery, light_scenery(frame.lighting, shadows, pixel, uniforms, trace), lit);
      }
      color =
          select(character | scenery, through_fog(frame.lighting.fog, lit, relative, trace), color);
    }
    store_radiance(targets.lighting.texel(x, y), color);
  });
}

}  // namespace ASSAY_ISA
}  // namespace assay
