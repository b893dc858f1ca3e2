#include "trace/traced_stages.hpp"

#include "pipeline/edge.hpp"
#include "pipeline/effects.hpp"
#include "pipeline/final.hpp"
#include "pipeline/gbuffer.hpp"
#include "pipeline/lighting.hpp"
#include "pipeline/motion.hpp"
#include "pipeline/neighbourhoods.hpp"
#include "pipeline/screen_pass.hpp"
#include "pipeline/sensor.hpp"
#include "pipeline/taa.hpp"

namespace assay {
namespace {

template <class Own>
class TracedPassOf final : public TracedPass {
 public:
  explicit TracedPassOf(const StageContext& context) : own_(context) {}

  [[nodiscard]] const SurfaceProgram& program() const override { return own_; }
  [[nodiscard]] const Pass& pass() const override { return own_.pass(); }
  void shade(const Fragments& fragments, Tile& tile, Recording& recording) const override {
    own_.shade_with(fragments, tile, recording);
  }

 private:
  Own own_;
};

template <class Filter>
TracedSpan traced_filter(const StageContext& context) {
  return [filter = Filter(context), size = context.frame.size](int x, int y, Recording& recording) {
    filter_span(filter, x, y, size, recording);
  };
}

}  // namespace

std::unique_ptr<TracedPass> TracedPass::of(Stage stage, const StageContext& context) {
  switch (stage) {
    case Stage::gbuffer: return std::make_unique<TracedPassOf<GbufferProgram>>(context);
    case Stage::effects: return std::make_unique<TracedPassOf<EffectsProgram>>(context);
    case Stage::motion: return std::make_unique<TracedPassOf<MotionProgram>>(context);
    default: return nullptr;
  }
}

void TracedPass::interpolate(const Fragments& fragments, Recording& recording) const {
  const Traced second(fragments.second);
  const Traced third(fragments.third);
  recording.detail("barycentrics", Vec3<Traced>{1.0F - second - third, second, third});

  const Fragment<Traced> fragment = program().all_varyings<Traced>(fragments);
  const Derivatives kind = program().constants_of(fragments).uniforms.derivatives;
  const Vec2<Traced> uv{fragment.uvs.x, fragment.uvs.y};
  recording("uv", uv);
  recording.detail("second_uv", Vec2<Traced>{fragment.uvs.z, fragment.uvs.w});
  recording.detail("relative_position", fragment.position);
  recording.detail("vertex_normal", fragment.normal);
  recording.detail("vertex_color", fragment.color);
  recording.detail("ddx_uv", Vec2<Traced>{ddx(uv.x, kind), ddx(uv.y, kind)});
  recording.detail("ddy_uv", Vec2<Traced>{ddy(uv.x, kind), ddy(uv.y, kind)});
  recording.detail("ddx_position", ddx(fragment.position, kind));
  recording.detail("ddy_position", ddy(fragment.position, kind));
}

void TracedPass::discard(const Fragments& fragments, Recording& recording) const {
  if (pass().draws[fragments.draw].discards) program().survives(fragments, recording);
}

TracedSpan traced_span(Stage stage, const StageContext& context) {
  TracedSpan span;
  if (!runs(context.frame.stages, stage)) return span;
  if (visit_screen_pass(stage, context, [&](const auto& pass) { span = pass; })) return span;
  switch (stage) {
    case Stage::lighting:
      return [lighting = LightingStage(context)](int x, int y, Recording& recording) {
        lighting.span(x, y, recording);
      };
    case Stage::motion:
      return [&](int x, int y, Recording& recording) { sky_motion_span(context, x, y, recording); };
    case Stage::edge: return traced_filter<EdgeStage>(context);
    case Stage::taa: return uses_history(context) ? traced_filter<TaaStage>(context) : nullptr;
    case Stage::final:
      return [final = FinalStage(context)](int x, int y, Recording& recording) {
        final.span(x, y, recording);
      };
    default: return nullptr;
  }
}

void trace_sensor_span(const StageContext& context, int column, Recording& recording) {
  for (int row = 0; row < probes_per_column; ++row) probe_span(context, column, row, recording);
  state_span(context, column, recording);
}

}  // namespace assay
