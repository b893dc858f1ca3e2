// Draws the opaque surfaces into the G-buffer.
#pragma once

#include "pipeline/surface_pass.hpp"

namespace assay {
inline namespace ASSAY_ISA {

class GbufferProgram : public CameraProgram<GbufferProgram> {
 public:
  explicit GbufferProgram(const StageContext& context);

  void open(Tile& tile) const override;
  void shade_batch(std::span<const Fragments> batch, Tile& tile) const override;
  void close(const Tile& tile) const override;

  static auto writer(const Fragments& fragments, Tile& tile) {
    return [&](std::size_t plane, const Ints& words) {
      fragments.write(tile.planes[plane], words);
      return words;
    };
  }

  template <Number T>
  void shade_with(const Fragments& fragments, Tile& tile, Tracer<T>& trace) const {
    shade_fragment(fragments, all_varyings<T>(fragments), trace, writer(fragments, tile));
  }

  /// `write(plane, words)` takes each result, and gives it back.
  template <Number T, class Write>
  void shade_fragment(const Fragments& fragments, const Fragment<T>& fragment, Tracer<T>& trace,
                      Write write) const {
    store(fragments, run_material(fragments, fragment, trace), trace, write);
  }

 private:
  template <Number T, class Write>
  void store(const Fragments& fragments, const Surface<T>& surface, Tracer<T>& trace,
             Write write) const {
    const Draw& draw = draw_of(fragments);
    const DrawConstants& constants = constants_of(fragments);
    const Profile& profile = context().profile;

    const Rgba<T> normal = with_alpha(surface.normal * 0.5F + grey(T(0.5F)), 1.0F);
    trace.store("gbuffer.normal", normal,
                write(normal_plane, pack_rgb10a2(as<Lanes>(normal), profile)));
    trace.store("gbuffer.albedo", surface.albedo,
                write(albedo_plane, pack_rgba8_srgb(as<Lanes>(surface.albedo), srgb_, profile)));
    trace.store("gbuffer.aux", surface.aux,
                write(aux_plane, pack_rgba8_srgb(as<Lanes>(surface.aux), srgb_, profile)));

    const Ints scalar = encode_unorm<8>(Lanes(surface.scalar), profile);
    write(byte_plane, (scalar << 8) | (constants.category | constants.flags << 16));
    trace.store_code("gbuffer.category", constants.category);
    trace.store("gbuffer.scalar", surface.scalar, scalar);
    trace.store_code("gbuffer.flags", constants.flags);
    trace.store_code(
        "gbuffer.id", write(object_plane, static_cast<Int>(draw.object)),
        write(triangle_plane, fragments.triangle + static_cast<Int>(draw.first_triangle)));
  }

  /// The tile's planes. Category, scalar and flags are the low three bytes of one.
  enum : std::size_t {
    normal_plane,
    albedo_plane,
    aux_plane,
    byte_plane,
    object_plane,
    triangle_plane
  };

  const SrgbTables& srgb_ = srgb_tables(context().profile);
};

}  // namespace ASSAY_ISA
}  // namespace assay
