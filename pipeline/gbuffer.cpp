#include "pipeline/gbuffer.hpp"

namespace assay {
inline namespace ASSAY_ISA {

GbufferProgram::GbufferProgram(const StageContext& context)
    : CameraProgram(context, camera_draws(context, false)) {
  Pass& pass = plan_pass([](RasterDraw& draw, const RenderState& state) {
    draw.state.front_stencil = draw.state.back_stencil = {
        .pass = StencilOp::replace, .reference = static_cast<std::uint8_t>(state.stencil)};
  });
  pass.stencil = &context.memory.targets.stencil;
  pass.clear_depth = context.frame.conventions.reversed_z ? 0.0F : 1.0F;
  pass.redrawn = true;
}

void GbufferProgram::open(Tile& tile) const {
  for (std::size_t plane = 0; plane < tile.planes.size(); ++plane) {
    tile.planes[plane].fill(plane < object_plane ? 0 : -1);
  }
}

ASSAY_FLATTEN void GbufferProgram::shade_batch(std::span<const Fragments> batch, Tile& tile) const {
  Tracer<Lanes> trace;
  std::array<Fragment<Lanes>, batch_size> varyings;
  std::array<Surface<Lanes>, batch_size> surfaces;
  for (std::size_t i = 0; i < batch.size(); ++i) varyings[i] = all_varyings<Lanes>(batch[i]);
  for (std::size_t i = 0; i < batch.size(); ++i) {
    surfaces[i] = run_material(batch[i], varyings[i], trace);
  }
  for (std::size_t i = 0; i < batch.size(); ++i) {
    store(batch[i], surfaces[i], trace, writer(batch[i], tile));
  }
  tile.tally.texture_reads += trace.reads * lane_count;
}

void GbufferProgram::close(const Tile& tile) const {
  Targets& targets = context().memory.targets;
  tile.store(tile.planes[normal_plane], targets.normal);
  tile.store(tile.planes[albedo_plane], targets.albedo);
  tile.store(tile.planes[aux_plane], targets.aux);
  tile.store(tile.planes[byte_plane], targets.category, 0);
  tile.store(tile.planes[byte_plane], targets.scalar, 8);
  tile.store(tile.planes[byte_plane], targets.flags, 16);
  tile.store(tile.planes[object_plane], tile.planes[triangle_plane], targets.id);
}

void run_gbuffer(const StageContext& context) {
  project_to_camera(context, camera_draws(context, false));
  const GbufferProgram program(context);
  rasterize(program.pass(), program, context.memory.surface_bins, context.workers);
}

}  // namespace ASSAY_ISA
}  // namespace assay
