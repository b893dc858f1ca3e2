#include "cli/verdict_summary.hpp"

namespace assay {
namespace {

bool was_judged(const TargetVerdict& target) {
  return target.outcome == Outcome::passed || target.outcome == Outcome::failed;
}

StageSummary& summary_of(std::vector<StageSummary>& stages, const std::string& stage) {
  const auto found = std::ranges::find(stages, stage, &StageSummary::stage);
  return found != stages.end() ? *found : stages.emplace_back(StageSummary{stage});
}

void add_target(StageSummary& sum, const TargetVerdict& target) {
  constexpr std::array precedence{Outcome::failed, Outcome::passed, Outcome::external,
                                  Outcome::unchecked};
  sum.outcome = *std::ranges::find_first_of(precedence, std::array{sum.outcome, target.outcome});
  ++sum.images;
  if (!was_judged(target)) return;
  ++sum.judged;
  sum.texels += target.texels;
  sum.identical += target.identical;
  sum.excused += target.excused;
  sum.failed += target.failed;
}

void add_remark(std::vector<Remark>& remarks, int frame, const TargetVerdict& target) {
  const auto found = std::ranges::find_if(remarks, [&](const Remark& remark) {
    return remark.target == target.target && remark.outcome == target.outcome &&
           remark.note == target.note;
  });
  if (found != remarks.end()) return found->frames.push_back(frame);
  remarks.push_back({target.target, target.stage, target.outcome, target.note, {frame}});
}

}  // namespace

VerdictSummary summarise(const Verdict& verdict) {
  VerdictSummary summary;
  for (const FrameVerdict& frame : verdict.frames) {
    for (const TargetVerdict& target : frame.targets) {
      add_target(summary_of(summary.stages, target.stage), target);
      add_target(summary.total, target);
      if (!was_judged(target)) {
        add_remark(summary.unchecked, frame.frame, target);
      } else if (!target.note.empty()) {
        add_remark(summary.notes, frame.frame, target);
      }
    }
  }
  for (const CheckFailure& failure : verdict.failures) {
    if (!failure.stage.empty()) summary_of(summary.stages, failure.stage).outcome = Outcome::failed;
  }
  return summary;
}

}  // namespace assay
