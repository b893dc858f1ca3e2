#include "pipeline/motion.hpp"

namespace assay {
inline namespace ASSAY_ISA {

namespace {

/// So that of two surfaces at one depth the first wins, as it did in the G-buffer.
std::vector<std::size_t> opaque_draws_backwards(const StageContext& context) {
  std::vector<std::size_t> opaque = camera_draws(context, false);
  std::ranges::reverse(opaque);
  return opaque;
}

}  // namespace

MotionProgram::MotionProgram(const StageContext& context)
    : MotionProgram(context, opaque_draws_backwards(context)) {}

MotionProgram::MotionProgram(const StageContext& context, std::vector<std::size_t> draws)
    : CameraProgram(context, std::move(draws)) {
  plan_pass([](RasterDraw& draw, const RenderState& /*state*/) {
    draw.state.depth_compare = Compare::equal;
    draw.state.depth_write = false;
  });
}

void run_motion(const StageContext& context) {
  for_each_span(context, [&](int x, int y, Tracer<Lanes>& trace) {
    store_words(context.memory.targets.motion.texel(x, y), sky_motion_span(context, x, y, trace));
  });

  const Frame& frame = context.frame;
  std::vector<DrawVertices>& vertices = context.memory.vertices;
  const MotionProgram program(context, camera_draws(context, false));
  for (const std::size_t index : program.draws()) {
    vertices[index].other_clip.resize(vertices[index].world.size());
    vertices[index].previous_clip.resize(vertices[index].world.size());
  }
  for_each_vertex(context, program.draws(), [&](std::size_t draw, std::size_t first) {
    DrawVertices& own = vertices[draw];
    const auto project = [&](const Camera& camera, std::span<const Vec4f> world) {
      return transform_point(camera.world_to_still_clip, load_vectors(world, first).xyz());
    };
    store_vectors(own.other_clip, first, project(frame.camera, own.world));
    store_vectors(own.previous_clip, first,
                  project(frame.previous_camera,
                          own.previous_world.empty() ? own.world : own.previous_world));
  });
  redraw(program.pass(), program, context.memory.surface_bins, context.workers);
}

}  // namespace ASSAY_ISA
}  // namespace assay
