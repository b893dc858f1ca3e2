#include "cli/verdict_json.hpp"

#include <cmath>

#include "cli/trace_json.hpp"
#include "cli/verdict_lines.hpp"

namespace assay {
namespace {

template <class Item, class Describe>
Ordered array_json(const std::vector<Item>& items, Describe describe) {
  Ordered json = Ordered::array();
  for (const Item& item : items) json.push_back(describe(item));
  return json;
}

Ordered text_or_null(const std::string& text) { return text.empty() ? Ordered() : Ordered(text); }

/// Codes are written as whole numbers.
Ordered code_json(double number) {
  const bool whole = number == std::floor(number) && std::abs(number) < 0x1p53;
  return whole ? Ordered(static_cast<std::int64_t>(number)) : number_json(number);
}

Ordered finding_json(const Finding& finding) {
  return {{"pixel", finding.pixel},
          {"channel", finding.channel},
          {"legal", Ordered::array({code_json(finding.low), code_json(finding.high)})},
          {"found", code_json(finding.found)},
          {"object", text_or_null(finding.object)},
          {"material", text_or_null(finding.material)}};
}

Ordered failure_json(const CheckFailure& failure) {
  Ordered json{{"frame", failure.frame},
               {"stage", text_or_null(failure.stage)},
               {"target", text_or_null(failure.target)},
               {"kind", name_of(failure.kind)},
               {"pixels", failure.pixels}};
  // Every failure has the same keys.
  const Ordered worst = finding_json(failure.worst.value_or(Finding{}));
  for (const auto& entry : worst.items()) {
    json[entry.key()] = failure.worst ? entry.value() : Ordered();
  }
  json["description"] = failure.description;
  json["diagnosis"] = text_or_null(failure.diagnosis);
  json["advice"] = text_or_null(failure.advice);
  json["other_suspects"] = failure.other_suspects;
  json["replay"] = text_or_null(shell_command(failure.replay, false));
  return json;
}

Ordered target_json(const TargetVerdict& target) {
  const TargetVerdict::Survey& survey = target.survey;
  return {{"target", target.target},
          {"stage", target.stage},
          {"outcome", name_of(target.outcome)},
          {"note", text_or_null(target.note)},
          {"texels", target.texels},
          {"identical", target.identical},
          {"excused", target.excused},
          {"failed", target.failed},
          {"unchecked", target.unchecked},
          {"survey",
           {{"texels", survey.texels},
            {"excusable", survey.excusable},
            {"median_width", survey.median_width},
            {"p99_width", survey.p99_width},
            {"leaks", survey.leaks}}}};
}

Ordered frame_verdict_json(const FrameVerdict& frame) {
  return {{"frame", frame.frame}, {"targets", array_json(frame.targets, target_json)}};
}

Ordered remark_json(const Remark& remark) {
  return {{"target", remark.target},
          {"stage", remark.stage},
          {"outcome", name_of(remark.outcome)},
          {"note", text_or_null(remark.note)},
          {"frames", remark.frames}};
}

Ordered pixel_target_json(const PixelVerdict::Target& target) {
  return {{"target", target.target},
          {"outcome", name_of(target.outcome)},
          {"channels", array_json(target.channels, finding_json)}};
}

}  // namespace

Ordered verdict_json(const Verdict& verdict) {
  const VerdictSummary summary = summarise(verdict);
  Ordered stages = Ordered::object();
  for (const StageSummary& stage : summary.stages) {
    stages[stage.stage] = {{"outcome", name_of(stage.outcome)},
                           {"images", stage.images},
                           {"checked", stage.judged},
                           {"texels", stage.texels},
                           {"identical", stage.identical},
                           {"excused", stage.excused},
                           {"failed", stage.failed}};
  }
  const Ordered failures = array_json(verdict.failures, failure_json);
  return {{"passed", failures.empty()},
          {"first_failure", failures.empty() ? Ordered() : failures.front()},
          {"device", text_or_null(verdict.device)},
          {"bounds", verdict.bounds},
          {"measured", verdict.measured},
          {"size", verdict.size},
          {"checked", summary.total.judged},
          {"texels", summary.total.texels},
          {"excused", summary.total.excused},
          {"judging_ms", verdict.judging_ms},
          {"stages", stages},
          {"unchecked", array_json(summary.unchecked, remark_json)},
          {"failures", failures},
          {"frames", array_json(verdict.frames, frame_verdict_json)}};
}

Ordered verdict_json(const PixelVerdict& verdict) {
  return {{"passed", passed(verdict)},
          {"targets", array_json(verdict.targets, pixel_target_json)},
          {"failures", array_json(verdict.failures, failure_json)}};
}

bool passed(const PixelVerdict& verdict) {
  return verdict.failures.empty() &&
         std::ranges::count(verdict.targets, Outcome::failed, &PixelVerdict::Target::outcome) == 0;
}

}  // namespace assay
