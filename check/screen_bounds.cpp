// The stages that draw no triangles, on `Range`.

#include "check/evidence.hpp"
#include "pipeline/edge.hpp"
#include "pipeline/final.hpp"
#include "pipeline/lighting.hpp"
#include "pipeline/neighbourhoods.hpp"
#include "pipeline/screen_pass.hpp"
#include "pipeline/sensor.hpp"
#include "pipeline/taa.hpp"

namespace assay {
namespace {

using RangeSpan = std::function<void(int x, int y, Tracer<Range>&)>;

template <class Filter>
RangeSpan range_filter(const StageContext& context) {
  return [filter = Filter(context), size = context.frame.size](int x, int y, Tracer<Range>& trace) {
    filter_span(filter, x, y, size, trace);
  };
}

RangeSpan range_span(const StagePart& part, const StageContext& context) {
  RangeSpan span;
  if (visit_screen_pass(part.stage(), context, [&](const auto& pass) { span = pass; })) return span;
  switch (part.stage()) {
    case Stage::sensor:
      if (part.targets.front().image == &Targets::sensor_state) {
        return [&](int x, int /*y*/, Tracer<Range>& trace) { state_span(context, x, trace); };
      }
      return [&](int x, int y, Tracer<Range>& trace) { probe_span(context, x, y, trace); };
    case Stage::lighting:
      return [stage = LightingStage(context)](int x, int y, Tracer<Range>& trace) {
        stage.span(x, y, trace);
      };
    case Stage::edge: return range_filter<EdgeStage>(context);
    case Stage::taa:
      if (uses_history(context)) return range_filter<TaaStage>(context);
      return [&, &input = context.color_before(Stage::taa)](int x, int y, Tracer<Range>& trace) {
        pack_radiance("taa.color", read_halves(input, x, y, trace).rgb(), context.profile, trace);
      };
    default:
      return [stage = FinalStage(context)](int x, int y, Tracer<Range>& trace) {
        stage.span(x, y, trace);
      };
  }
}

class ScreenBounder final : public Bounder {
 public:
  ScreenBounder(const StagePart& part, const StageContext& context, const Evidence& evidence)
      : part_(part),
        profile_(context.profile),
        evidence_(evidence),
        span_(range_span(part, context)) {}

  void bound(const BlockQuery& query, BlockSides& sides) const override {
    for_each_path(
        evidence_, query,
        [&](Tracer<Range>& trace) { span_(query.corner.x, query.corner.y, trace); },
        [&](int lane, const Tracer<Range>& trace) {
          sides[lane].emplace_back().take_stores(part_, trace, lane, profile_);
        });
  }

 private:
  const StagePart& part_;
  const Profile& profile_;
  const Evidence& evidence_;
  RangeSpan span_;
};

}  // namespace

std::unique_ptr<Bounder> make_screen_bounder(const StagePart& part, const StageContext& context,
                                             const Evidence& evidence) {
  return std::make_unique<ScreenBounder>(part, context, evidence);
}

}  // namespace assay
