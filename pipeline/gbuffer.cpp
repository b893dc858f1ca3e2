// Draws the opaque surfaces into the G-buffer.

#include "pipeline/loops.hpp"
#include "pipeline/surface_pass.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

/// The tile's planes. Category, scalar and flags are the low three bytes of one.
enum : std::size_t { normal_plane, albedo_plane, aux_plane, byte_plane, object_plane, triangle_plane };

class GbufferProgram final : public Program {
 public:
  explicit GbufferProgram(const StageContext& context)
      : frame_(context.frame),
        memory_(context.memory),
        uniforms_(frame_uniforms(context.frame, context.profile)) {}

  void open(Tile& tile) const override {
    for (std::size_t plane = 0; plane < tile.planes.size(); ++plane) {
      tile.planes[plane].fill(plane < object_plane ? 0 : -1);
    }
  }

  [[nodiscard]] Mask survivors(const Fragments& fragments) const override {
    const Draw& draw = frame_.draws[fragments.draw];
    Tracer<Lanes> trace;
    return survives(common(frame_.materials[draw.material]),
                    interpolate_fragment(fragments, *draw.mesh, memory_.vertices[fragments.draw]),
                    uniforms_, trace);
  }

  void shade(const Fragments& fragments, Tile& tile) const override {
    const Draw& draw = frame_.draws[fragments.draw];
    const Fragment<Lanes> fragment =
        interpolate_fragment(fragments, *draw.mesh, memory_.vertices[fragments.draw]);
    Int constants = 0;
    const Surface<Lanes> surface = std::visit(
        [&](const auto& material) {
          constants = material.category() | (material.flags & 15) << 16;
          Tracer<Lanes> trace;
          return assay::shade(material, fragment, uniforms_, trace);
        },
        frame_.materials[draw.material]);

    const Profile& profile = uniforms_.profile;
    const Vec3<Lanes> normal = surface.normal * 0.5F + grey(Lanes(0.5F));
    fragments.write(tile.planes[normal_plane], pack_rgb10a2(with_alpha(normal, 1.0F), profile));
    fragments.write(tile.planes[albedo_plane], pack_rgba8_srgb(surface.albedo, srgb_, profile));
    fragments.write(tile.planes[aux_plane], pack_rgba8_srgb(surface.aux, srgb_, profile));
    fragments.write(tile.planes[byte_plane], (encode_unorm<8>(surface.scalar, profile) << 8) | constants);
    fragments.write(tile.planes[object_plane], static_cast<Int>(draw.object));
    fragments.write(tile.planes[triangle_plane],
                    fragments.triangle + static_cast<Int>(draw.first_triangle));
  }

  void close(const Tile& tile) const override {
    Targets& targets = memory_.targets;
    tile.store(tile.planes[normal_plane], targets.normal);
    tile.store(tile.planes[albedo_plane], targets.albedo);
    tile.store(tile.planes[aux_plane], targets.aux);
    tile.store(tile.planes[byte_plane], targets.category, 0);
    tile.store(tile.planes[byte_plane], targets.scalar, 8);
    tile.store(tile.planes[byte_plane], targets.flags, 16);
    tile.store(tile.planes[object_plane], tile.planes[triangle_plane], targets.id);
  }

 private:
  const Frame& frame_;
  RenderMemory& memory_;
  Uniforms uniforms_;
  const SrgbTables& srgb_ = srgb_tables();
};

void project_vertices(const StageContext& context) {
  const Camera& camera = context.frame.camera;
  std::vector<DrawVertices>& vertices = context.memory.vertices;
  std::vector<std::size_t> counts;
  for (DrawVertices& draw : vertices) {
    counts.push_back(draw.world.size());
    draw.relative.resize(counts.back());
    draw.clip.resize(counts.back());
  }
  for_each_vertex(context.workers, counts, [&](std::size_t draw, std::size_t first) {
    const Vec3<Lanes> world = load_vectors(vertices[draw].world, first).xyz();
    store_points(vertices[draw].relative, first, world - as<Lanes>(camera.position));
    store_vectors(vertices[draw].clip, first, transform_point(camera.world_to_clip, world));
  });
}

}  // namespace

void run_gbuffer(const StageContext& context) {
  const Frame& frame = context.frame;
  RenderMemory& memory = context.memory;
  project_vertices(context);

  std::vector<RasterDraw> draws;
  for (std::size_t index = 0; index < frame.draws.size(); ++index) {
    const Draw& draw = frame.draws[index];
    const Material& material = frame.materials[draw.material];
    DrawState state = camera_state(frame, draw);
    state.front_stencil = state.back_stencil = {
        .pass = StencilOp::replace,
        .reference = std::visit([](const auto& kind) { return kind.stencil; }, material)};
    draws.push_back({memory.vertices[index].clip, draw.mesh->triangles, state, Shading::last,
                     common(material).discards()});
  }
  const Pass pass{.viewport = {0, 0, frame.size},
                  .depth = &memory.targets.depth,
                  .stencil = &memory.targets.stencil,
                  .clear_depth = frame.conventions.reversed_z ? 0.0F : 1.0F,
                  .draws = draws,
                  .profile = context.profile};
  rasterize(pass, GbufferProgram(context), memory.bins, context.workers);
}

}  // namespace ASSAY_ISA
}  // namespace assay
