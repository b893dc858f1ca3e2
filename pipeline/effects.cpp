// Draws the blended surfaces over the lit picture, each lit as it is drawn.

#include "pipeline/loops.hpp"
#include "pipeline/surface_pass.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

enum : std::size_t { red_green_plane, blue_alpha_plane, flags_plane };

class EffectsProgram final : public SurfaceProgram {
 public:
  using SurfaceProgram::SurfaceProgram;

  void open(Tile& tile) const override {
    const Targets& targets = context().memory.targets;
    tile.load(targets.lighting, tile.planes[red_green_plane], 0);
    tile.load(targets.lighting, tile.planes[blue_alpha_plane], 1);
    tile.load(targets.flags, tile.planes[flags_plane]);
  }

  void shade(const Fragments& fragments, Tile& tile) const override {
    const Common& material = common(material_of(fragments));
    const Fragment<Lanes> fragment = all_varyings(fragments);
    const Lanes alpha =
        saturate(base_color(material, fragment, constants_of(fragments).uniforms).a) *
        material.fade;
    const Vec3<Lanes> below = unpack_rgba16f(fragments.read(tile.planes[red_green_plane]),
                                             fragments.read(tile.planes[blue_alpha_plane]))
                                  .rgb();
    const Lanes kept = material.alpha_mode == AlphaMode::add ? Lanes(1.0F) : 1.0F - alpha;
    const auto [red_green, blue_alpha] =
        pack_radiance(light(fragments, fragment) * alpha + below * kept);
    fragments.write(tile.planes[red_green_plane], red_green);
    fragments.write(tile.planes[blue_alpha_plane], blue_alpha);
    fragments.write(tile.planes[flags_plane],
                    fragments.read(tile.planes[flags_plane]) |
                        select(alpha > 0.0F, Ints(flag::blended), Ints(0)));
  }

  void close(const Tile& tile) const override {
    Targets& targets = context().memory.targets;
    tile.store(tile.planes[red_green_plane], tile.planes[blue_alpha_plane], targets.effects);
    tile.store(tile.planes[flags_plane], targets.effects_flags);
  }

 private:
  [[nodiscard]] Vec3<Lanes> light(const Fragments& fragments,
                                  const Fragment<Lanes>& fragment) const {
    const Frame& frame = context().frame;
    const auto& [uniforms, category, flags] = constants_of(fragments);
    const GbufferSample<Lanes> pixel{
        run_material(fragments, fragment), to_float(category & category::mask),
        uniform_mask((flags & flag::sensed) != 0), -towards_camera(fragment, uniforms),
        fragment.position + as<Lanes>(frame.camera.position)};
    const ShadowMaps shadows = context().shadow_maps();
    Tracer<Lanes> trace;
    const Vec3<Lanes> color = part_of<Character>(material_of(fragments)) != nullptr
                                  ? light_character(frame.lighting, shadows, pixel, uniforms, trace)
                                  : light_scenery(frame.lighting, shadows, pixel, uniforms, trace);
    return through_fog(frame.lighting.fog, color, fragment.position, trace);
  }
};

}  // namespace

void run_effects(const StageContext& context) {
  const Frame& frame = context.frame;
  RenderMemory& memory = context.memory;
  const std::vector<std::size_t> blended = camera_draws(context, true);
  if (blended.empty()) {
    copy_image(context, memory.targets.lighting, memory.targets.effects);
    copy_image(context, memory.targets.flags, memory.targets.effects_flags);
    return;
  }
  project_to_camera(context, blended);
  std::vector<RasterDraw> draws;
  for (const std::size_t index : blended) {
    DrawState state = camera_state(frame, frame.draws[index]);
    // A decal may lie exactly on its surface.
    state.depth_compare =
        frame.conventions.reversed_z ? Compare::greater_equal : Compare::less_equal;
    state.depth_write = false;
    draws.push_back({memory.vertices[index].clip, frame.draws[index].mesh->triangles, state,
                     Shading::in_order});
  }
  rasterize(camera_pass(context, draws), EffectsProgram(context, blended), memory.bins,
            context.workers);
}

}  // namespace ASSAY_ISA
}  // namespace assay
