// Draws the casters into the four cascades, and the characters again into a map of their own.

#include "materials/discard.hpp"
#include "pipeline/loops.hpp"
#include "pipeline/surface_pass.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

/// Dither fade is for the camera, so a faded surface still casts its shadow.
class ShadowProgram final : public SurfaceProgram {
 public:
  using SurfaceProgram::SurfaceProgram;

  [[nodiscard]] Mask survivors(const Fragments& fragments, Tally& tally) const override {
    Tracer<Lanes> trace;
    const Mask kept = passes_alpha_test(fragments, trace);
    tally.texture_reads += trace.reads * lane_count;
    return kept;
  }
};

void draw_view(const StageContext& context, const std::vector<std::size_t>& casters,
               const ShadowView& view, Image& map, const Viewport& viewport) {
  const Frame& frame = context.frame;
  std::vector<DrawVertices>& vertices = context.memory.vertices;
  DrawState state;
  state.depth_bias = {frame.shadows.constant_bias, frame.shadows.slope_bias};
  std::vector<RasterDraw> draws;
  for (const std::size_t index : casters) {
    const Draw& draw = frame.draws[index];
    vertices[index].other_clip.resize(vertices[index].world.size());
    draws.push_back({vertices[index].other_clip, draw.mesh->triangles, state, Shading::none,
                     tests_alpha(common(frame.materials[draw.material])), index});
  }
  for_each_vertex(context, casters, [&](std::size_t draw, std::size_t first) {
    const Vec3<Lanes> world = load_vectors(vertices[draw].world, first).xyz();
    store_vectors(vertices[draw].other_clip, first, transform_point(view.world_to_clip, world));
  });
  const Pass pass{.viewport = viewport,
                  .depth = &map,
                  .clear_depth = 1.0F,
                  .draws = draws,
                  .profile = context.profile};
  rasterize(pass, ShadowProgram(context, casters), context.memory.bins, context.workers);
}

}  // namespace

void run_shadow(const StageContext& context) {
  const Frame& frame = context.frame;
  std::vector<std::size_t> casters;
  std::vector<std::size_t> characters;
  for (std::size_t index = 0; index < frame.draws.size(); ++index) {
    const RenderState state = render_state(frame, frame.draws[index]);
    if (state.scene_shadow) casters.push_back(index);
    if (state.character_shadow) characters.push_back(index);
  }

  Targets& targets = context.memory.targets;
  for (int index = 0; index < 4; ++index) {
    draw_view(context, casters, frame.shadows.cascades[index].view, targets.scene_shadow,
              {index % 2 * cascade_size.width, index / 2 * cascade_size.height, cascade_size});
  }
  draw_view(context, characters, frame.shadows.character, targets.character_shadow,
            {0, 0, character_shadow_size});
}

}  // namespace ASSAY_ISA
}  // namespace assay
