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
  void pass_over(Tile& tile) const override;

  template <class T>
  struct Blended {
    Vec3<T> source;
    T alpha;
    /// Before it is stored.
    Vec3<T> result;
  };

  template <Number T>
  Blended<T> blend(const Fragments& fragments, const Fragment<T>& fragment, const Vec3<T>& below,
                   Tracer<T>& trace) const {
    const Common& material = common(material_of(fragments));
    const Vec3<T> color = light(fragments, fragment, trace);
    const T alpha =
        saturate(bare_color(material, fragment, constants_of(fragments).uniforms, trace).a) *
        material.fade;
    trace("lit_color", color);
    trace("alpha", alpha);
    trace("below", below);

    // A blender may work in the precision of its target.
    const Profile& profile = context().profile;
    const float precision =
        profile.device == Device::nvidia || !profile.leeway.measured ? 0x1p-10F : 0;
    const auto roughly = [&](const T& x) { return give_or_take(x, (x + 0x1p-14F) * precision); };
    const Vec3<T> source = each(color, [](const T& c) { return clamp(c, 0, 65504); });
    const T share = roughly(alpha);
    const T kept = material.alpha_mode == AlphaMode::add ? T(1.0F) : roughly(1.0F - share);
    return {source, alpha, each(each(source, roughly) * share + below * kept, roughly)};
  }

  template <Number T>
  void shade_with(const Fragments& fragments, Tile& tile, Tracer<T>& trace) const {
    const Vec3<Lanes> below = unpack_rgba16f(fragments.read(tile.planes[red_green_plane]),
                                             fragments.read(tile.planes[blue_alpha_plane]))
                                  .rgb();
    const Blended<T> blended = blend(fragments, all_varyings<T>(fragments), as<T>(below), trace);
    const HalfWords words =
        pack(blended, below, common(material_of(fragments)).alpha_mode == AlphaMode::add, trace);
    fragments.write(tile.planes[red_green_plane], words[0]);
    fragments.write(tile.planes[blue_alpha_plane], words[1]);

    const Ints flags = fragments.read(tile.planes[flags_plane]) |
                       select(Lanes(blended.alpha) > 0.0F, Ints(flag::blended), Ints(0));
    fragments.write(tile.planes[flags_plane], flags);
    trace.store_code("effects.flags", flags);
  }

 private:
  enum : std::size_t { red_green_plane, blue_alpha_plane, flags_plane };

  template <Number T>
  HalfWords pack(const Blended<T>& blended, const Vec3<Lanes>& below, bool add,
                 Tracer<T>& trace) const {
    const Profile& profile = context().profile;
    if (profile.device != Device::nvidia) {
      return pack_radiance("effects.color", blended.result, profile, trace);
    }
    const auto code = [&](const T& own, const Lanes& other) {
      return nvidia_blend(Lanes(own), Lanes(blended.alpha), other, add);
    };
    const Vec3<T>& source = blended.source;
    const HalfWords words{code(source.x, below.x) | (code(source.y, below.y) << 16),
                          code(source.z, below.z) | (encode_half(1.0F) << 16)};
    trace.store("effects.color", with_alpha(blended.result, 1.0F), words[0], words[1]);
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
