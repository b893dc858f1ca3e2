// Draws the blended surfaces over the lit picture, each lit as it is drawn.
#pragma once

#include "pipeline/surface_pass.hpp"

namespace assay {
inline namespace ASSAY_ISA {

class EffectsProgram : public CameraProgram<EffectsProgram> {
 public:
  explicit EffectsProgram(const StageContext& context);

  void open(Tile& tile) const override;
  void close(const Tile& tile) const override;

  template <Number T>
  void shade_with(const Fragments& fragments, Tile& tile, Tracer<T>& trace) const {
    const Common& material = common(material_of(fragments));
    const Fragment<T> fragment = all_varyings<T>(fragments);
    const Vec3<T> color = light(fragments, fragment, trace);
    const T alpha =
        saturate(base_color(material, fragment, constants_of(fragments).uniforms, trace).a) *
        material.fade;
    const Vec3<T> below = as<T>(unpack_rgba16f(fragments.read(tile.planes[red_green_plane]),
                                               fragments.read(tile.planes[blue_alpha_plane]))
                                    .rgb());
    trace("lit_color", color);
    trace("alpha", alpha);
    trace("below", below);
    const HalfWords words =
        blend(color, alpha, below, material.alpha_mode == AlphaMode::add, trace);
    fragments.write(tile.planes[red_green_plane], words[0]);
    fragments.write(tile.planes[blue_alpha_plane], words[1]);

    const Ints flags = fragments.read(tile.planes[flags_plane]) |
                       select(Lanes(alpha) > 0.0F, Ints(flag::blended), Ints(0));
    fragments.write(tile.planes[flags_plane], flags);
    trace.store_code("effects.flags", flags);
  }

 private:
  enum : std::size_t { red_green_plane, blue_alpha_plane, flags_plane };

  template <Number T>
  HalfWords blend(const Vec3<T>& color, const T& alpha, const Vec3<T>& below, bool add,
                  Tracer<T>& trace) const {
    const Vec3<T> source = each(color, [](const T& c) { return clamp(c, 0, 65504); });
    const Vec3<T> blended = source * alpha + below * (add ? T(1.0F) : 1.0F - alpha);
    const Profile& profile = context().profile;
    if (profile.device != Device::nvidia) {
      return pack_radiance("effects.color", blended, profile, trace);
    }
    const auto code = [&](const T& own, const T& other) {
      return nvidia_blend(Lanes(own), Lanes(alpha), Lanes(other), add);
    };
    const HalfWords words{code(source.x, below.x) | (code(source.y, below.y) << 16),
                          code(source.z, below.z) | (encode_half(1.0F) << 16)};
    trace.store("effects.color", with_alpha(blended, 1.0F), words[0], words[1]);
    return words;
  }

  template <Number T>
  Vec3<T> light(const Fragments& fragments, const Fragment<T>& fragment, Tracer<T>& trace) const {
    const Frame& frame = context().frame;
    const DrawConstants& constants = constants_of(fragments);
    const Uniforms& uniforms = constants.uniforms;
    const GbufferSample<T> pixel{
        run_material(fragments, fragment, trace), to_float(constants.category & category::mask),
        T(to_float(constants.flags & flag::sensed)) > 0.0F, -towards_camera(fragment, uniforms),
        fragment.position + as<T>(frame.camera.position)};
    const ShadowMaps shadows = context().shadow_maps();
    const Vec3<T> color = part_of<Character>(material_of(fragments)) != nullptr
                              ? light_character(frame.lighting, shadows, pixel, uniforms, trace)
                              : light_scenery(frame.lighting, shadows, pixel, uniforms, trace);
    return through_fog(frame.lighting.fog, color, fragment.position, trace);
  }
};

}  // namespace ASSAY_ISA
}  // namespace assay
