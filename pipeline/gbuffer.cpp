// Draws the opaque surfaces into the G-buffer.

#include "materials/discard.hpp"
#include "pipeline/surface_pass.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

/// The tile's planes. Category, scalar and flags are the low three bytes of one.
enum : std::size_t {
  normal_plane,
  albedo_plane,
  aux_plane,
  byte_plane,
  object_plane,
  triangle_plane
};

class GbufferProgram final : public SurfaceProgram {
 public:
  using SurfaceProgram::SurfaceProgram;

  void open(Tile& tile) const override {
    for (std::size_t plane = 0; plane < tile.planes.size(); ++plane) {
      tile.planes[plane].fill(plane < object_plane ? 0 : -1);
    }
  }

  void shade(const Fragments& fragments, Tile& tile) const override {
    const Surface<Lanes> surface = run_material(fragments, all_varyings(fragments));
    const Draw& draw = draw_of(fragments);
    const DrawConstants& constants = constants_of(fragments);
    const Profile& profile = context().profile;
    const auto write = [&](std::size_t plane, const Ints& words) {
      fragments.write(tile.planes[plane], words);
    };

    const Vec3<Lanes> normal = surface.normal * 0.5F + grey(Lanes(0.5F));
    write(normal_plane, pack_rgb10a2(with_alpha(normal, 1.0F), profile));
    write(albedo_plane, pack_rgba8_srgb(surface.albedo, srgb_, profile));
    write(aux_plane, pack_rgba8_srgb(surface.aux, srgb_, profile));
    write(byte_plane, (encode_unorm<8>(surface.scalar, profile) << 8) |
                          (constants.category | constants.flags << 16));
    write(object_plane, static_cast<Int>(draw.object));
    write(triangle_plane, fragments.triangle + static_cast<Int>(draw.first_triangle));
  }

  void close(const Tile& tile) const override {
    Targets& targets = context().memory.targets;
    tile.store(tile.planes[normal_plane], targets.normal);
    tile.store(tile.planes[albedo_plane], targets.albedo);
    tile.store(tile.planes[aux_plane], targets.aux);
    tile.store(tile.planes[byte_plane], targets.category, 0);
    tile.store(tile.planes[byte_plane], targets.scalar, 8);
    tile.store(tile.planes[byte_plane], targets.flags, 16);
    tile.store(tile.planes[object_plane], tile.planes[triangle_plane], targets.id);
  }

 private:
  const SrgbTables& srgb_ = srgb_tables();
};

}  // namespace

void run_gbuffer(const StageContext& context) {
  const Frame& frame = context.frame;
  RenderMemory& memory = context.memory;
  const std::vector<std::size_t> opaque = camera_draws(context, false);
  project_to_camera(context, opaque);

  std::vector<RasterDraw> draws;
  for (const std::size_t index : opaque) {
    const Draw& draw = frame.draws[index];
    const Material& material = frame.materials[draw.material];
    DrawState state = camera_state(frame, draw);
    state.front_stencil = state.back_stencil = {
        .pass = StencilOp::replace,
        .reference = std::visit([](const auto& kind) { return kind.stencil; }, material)};
    draws.push_back({memory.vertices[index].clip, draw.mesh->triangles, state, Shading::last,
                     dithers(common(material)) || tests_alpha(common(material))});
  }
  Pass pass = camera_pass(context, draws);
  pass.stencil = &memory.targets.stencil;
  pass.clear_depth = frame.conventions.reversed_z ? 0.0F : 1.0F;
  rasterize(pass, GbufferProgram(context, opaque), memory.bins, context.workers);
}

}  // namespace ASSAY_ISA
}  // namespace assay
