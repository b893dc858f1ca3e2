// Lights the G-buffer. Stencil classes are picked by a masked comparison, as a GPU's test would.
#pragma once

#include "pipeline/loops.hpp"

namespace assay {
inline namespace ASSAY_ISA {

class LightingStage {
 public:
  explicit LightingStage(const StageContext& context)
      : frame_(context.frame),
        targets_(context.memory.targets),
        uniforms_(frame_uniforms(context.frame, context.profile)),
        shadows_(context.shadow_maps()) {}

  template <Number T>
  ASSAY_FLATTEN HalfWords span(int x, int y, Tracer<T>& trace) const {
    const Camera& camera = frame_.camera;
    const Vec2<T> uv = span_uv<T>(x, y, frame_.size);
    const auto view_ray = [&] {
      // Half way in depth is in front of the camera, even with no far plane.
      return camera.orthographic ? -as<T>(camera.back) : normalize(unproject(camera, uv, T(0.5F)));
    };

    const T stencil_class = read_field(targets_.stencil, x, y, stencil::lighting_mask, 0, trace);
    const auto character = stencil_class == to_float(stencil::character);
    const auto scenery = stencil_class == to_float(stencil::scenery);
    trace("stencil_class", stencil_class);
    Vec3<T> color = grey(T(0.0F));
    if (any(!(character | scenery))) {
      const auto scope = trace.group("sky", !(character | scenery));
      const Vec3<T> ray = view_ray();
      color = sky_color(frame_.lighting.sky, ray);
      trace("ray", ray);
      trace("sky_color", color);
    }
    if (any(character | scenery)) {
      const auto surface = trace.group("", character | scenery);
      const Vec3<T> relative = unproject(camera, uv, read_depths(targets_.depth, x, y, trace));
      GbufferSample<T> pixel = read_gbuffer(x, y, relative, trace);
      if (any(scenery & (pixel.surface.albedo.a > 0.0F))) pixel.ray = view_ray();
      Vec3<T> lit = color;
      if (any(character)) {
        const auto scope = trace.group("character", character);
        lit = light_character(frame_.lighting, shadows_, pixel, uniforms_, trace);
      }
      if (any(scenery)) {
        const auto scope = trace.group("scenery", scenery);
        lit =
            select(scenery, light_scenery(frame_.lighting, shadows_, pixel, uniforms_, trace), lit);
      }
      color = select(character | scenery, through_fog(frame_.lighting.fog, lit, relative, trace),
                     color);
    }
    return pack_radiance("lighting.color", color, uniforms_.profile, trace);
  }

 private:
  template <Number T>
  GbufferSample<T> read_gbuffer(int x, int y, const Vec3<T>& relative, Tracer<T>& trace) const {
    const Profile& profile = uniforms_.profile;
    const auto read = [&](const Image& image, const Rgba<Lanes>& values) {
      return as_read(values, Texels::of_span(image, x, y), trace);
    };
    const auto color = [&](const Image& image) {
      return read(image, unpack_rgba8_srgb(load_words(image.texel(x, y)), srgb_, profile));
    };
    const Vec3<T> normal =
        read(targets_.normal, unpack_rgb10a2(load_words(targets_.normal.texel(x, y)), profile))
            .rgb();
    const Lanes scalar = decode_unorm<8>(load_bytes(targets_.scalar.texel(x, y)), profile);
    const GbufferSample<T> pixel{
        {normal * 2.0F - grey(T(1.0F)), color(targets_.albedo), color(targets_.aux),
         read(targets_.scalar, {scalar, 0.0F, 0.0F, 1.0F}).r},
        read_field(targets_.category, x, y, category::mask, 0, trace),
        read_field(targets_.flags, x, y, flag::sensed, 0, trace) > 0.0F,
        grey(T(0.0F)),
        relative + as<T>(frame_.camera.position)};
    trace("category", pixel.category);
    trace.detail("world_position", pixel.position);
    trace.detail("decoded_normal", pixel.surface.normal);
    trace.detail("albedo", pixel.surface.albedo);
    trace.detail("aux", pixel.surface.aux);
    trace.detail("scalar", pixel.surface.scalar);
    return pixel;
  }

  const Frame& frame_;
  const Targets& targets_;
  Uniforms uniforms_;
  ShadowMaps shadows_;
  const SrgbTables& srgb_ = srgb_tables(uniforms_.profile);
};

}  // namespace ASSAY_ISA
}  // namespace assay
