#include "api/examination.hpp"

#include <fmt/format.h>

#include "api/picture.hpp"
#include "check/diagnosis.hpp"
#include "check/named_values.hpp"
#include "pipeline/sensor.hpp"
#include "trace/pixel.hpp"
#include "trace/traced_stages.hpp"

namespace assay {
namespace {

constexpr std::size_t illustrated_failures = 6;

bool carries_history(const TargetInfo& target) {
  return target.image == &Targets::sensor_state || target.image == &Targets::taa;
}

std::string sentence_of(const Finding& worst, bool in_channels) {
  const auto number = [](double x) {
    return x == std::floor(x) ? fmt::format("{}", x) : fmt::format("{}", static_cast<float>(x));
  };
  return fmt::format("at ({}, {}){} the legal range is {} to {}, and {} was found", worst.pixel[0],
                     worst.pixel[1], in_channels ? " in " + worst.channel : "", number(worst.low),
                     number(worst.high), number(worst.found));
}

void take_tally(const TargetTally& tally, TargetVerdict& verdict) {
  if (tally.failed > 0 || tally.bias) verdict.outcome = Outcome::failed;
  verdict.texels = tally.texels;
  verdict.identical = tally.texels - tally.differing;
  verdict.excused = tally.excused;
  verdict.failed = tally.failed;
  verdict.unchecked = tally.unchecked;

  TargetVerdict::Survey& survey = verdict.survey;
  for (const auto& [width, count] : tally.widths) survey.texels += count;
  std::size_t narrower = 0;
  for (const auto& [width, count] : tally.widths) {
    if (narrower * 2 < survey.texels) survey.median_width = width;
    if (narrower * 100 < survey.texels * 99) survey.p99_width = width;
    narrower += count;
  }
  survey.excusable = static_cast<double>(tally.excusable) /
                     static_cast<double>(std::max<std::size_t>(survey.texels, 1));
  survey.leaks = tally.leaks;
}

}  // namespace

Examination::Examination(const CheckCase& shared, Frame frame, LooseHistory history, bool judged,
                         std::vector<CheckFailure>& failures)
    : shared_(shared),
      frame_(std::move(frame)),
      history_(std::move(history)),
      judged_(judged),
      failures_(failures),
      first_failure_(failures.size()) {
  if (frame_.stands_alone()) history_ = {};
  shared.renderer.render(frame_, {Stage::deform});
  read_dump();
  evidence_.emplace(shared.renderer.context(frame_), dumped_, history_, shared.external);
}

void Examination::read_dump() {
  const auto size_of = [&](std::size_t i) {
    return (shared_.renderer.targets().*all_targets[i].image).size();
  };
  shared_.workers.for_each("read", all_targets.size(), [&](std::size_t i) {
    const TargetInfo& target = all_targets[i];
    if (!runs(frame_.stages, target.stage)) return;
    if ((judged_ || carries_history(target)) && shared_.dump.has(frame_.number, target)) {
      dumped_[i] = shared_.dump.read(frame_.number, target, size_of(i));
    }
  });
  for (std::size_t i = 0; i < all_targets.size(); ++i) {
    const Size found = dumped_[i].image.size();
    if (dumped_[i].channels == 0 || found == size_of(i)) continue;
    add_failure(CheckFailure::Kind::size, all_targets[i].stage, all_targets[i].name,
                fmt::format("{} is {}x{}, not {}x{}", dumped_[i].file.string(), found.width,
                            found.height, size_of(i).width, size_of(i).height));
    dumped_[i] = {};
    misfits_ |= TargetBits{1} << i;
  }
}

void Examination::with_depth_for(Stage stage, const std::function<void()>& work) {
  Image& depth = evidence_->context().memory.targets.depth;
  const bool draws_again =
      (stage == Stage::effects || stage == Stage::motion) && own_depth_.size() != Size{};
  if (draws_again) std::swap(depth, own_depth_);
  work();
  if (draws_again) std::swap(depth, own_depth_);
}

void Examination::render(Stage stage) {
  with_depth_for(stage, [&] { shared_.renderer.run_one(stage, frame_); });
}

void Examination::substitute(Stage stage) {
  Targets& targets = evidence_->context().memory.targets;
  for (const TargetInfo& target : all_targets) {
    const DumpedImage& own = dumped_[index_of(target)];
    // The reference's ids say which material a pixel shows. Ranges still take the candidate's.
    if (target.stage != stage || own.channels == 0 || target.image == &Targets::id) continue;
    if (target.image == &Targets::depth) own_depth_ = targets.depth;
    copy_channels(own.image, own.channels, targets.*target.image);
  }
}

FrameVerdict Examination::run(const std::function<void(const StagePart&)>& inspect) {
  FrameVerdict verdict{frame_.number, {}};
  for (std::size_t number = 1; number < stage_count; ++number) {
    const auto stage = static_cast<Stage>(number);
    if (!runs(frame_.stages, stage)) continue;
    render(stage);
    for (const StagePart& part : all_parts()) {
      if (part.stage() != stage || !judged_) continue;
      if (part.targets.front().image == &Targets::sensor_state) {
        // It is made from the samples, which are the same stage's.
        substitute(stage);
        update_sensor_state(evidence_->context());
      }
      judge(part, verdict);
      if (inspect) inspect(part);
    }
    substitute(stage);
  }
  if (!judged_) return verdict;
  for (const std::string& title : shared_.dump.values(frame_.number)) {
    judge_named_value(title, verdict);
  }

  const std::span own = std::span(failures_).subspan(first_failure_);
  std::ranges::stable_sort(
      own, {}, [](const CheckFailure& failure) { return from_name<Stage>(failure.stage); });
  for (CheckFailure& failure : own) {
    if (!failure.pictures || failure.stage == name_of(Stage::shadow)) continue;
    const auto [x, y] = failure.worst->pixel;
    failure.trace = failure.stage == name_of(Stage::sensor) ? trace_sensor_column(x)
                                                            : trace({x, y}, {&failure.stage, 1});
  }
  return verdict;
}

std::vector<const TargetInfo*> Examination::undumped_sources(const StagePart& part) const {
  std::vector<const TargetInfo*> sources;
  const auto add_inputs = [&](const StagePart& reader) {
    for (const TargetInfo* const input : reader.inputs(evidence_->context())) {
      if (evidence_->dumped(*input).channels == 0 && std::ranges::count(sources, input) == 0) {
        sources.push_back(input);
      }
    }
  };
  add_inputs(part);
  // It grows on the way. NOLINTNEXTLINE(modernize-loop-convert)
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (shared_.external.channels(*sources[i]) == 0) add_inputs(part_with(*sources[i]));
  }
  std::ranges::sort(sources);
  return sources;
}

bool Examination::lacks_history(const StagePart& part) const {
  const TargetInfo& first = part.targets.front();
  if (first.image == &Targets::taa) return !history_.taa_known && frame_.history_weight != 0;
  return (first.stage == Stage::gbuffer || first.image == &Targets::sensor_state) &&
         !history_.sensor_state.empty();
}

TargetVerdict Examination::foresee(const StagePart& part, const TargetInfo& target) const {
  const auto verdict = [&](Outcome outcome, std::string note) {
    return TargetVerdict{std::string(target.name),
                         std::string(name_of(target.stage)),
                         outcome,
                         std::move(note),
                         0,
                         0,
                         0,
                         0,
                         0,
                         {}};
  };
  const unsigned all = all_channels(target.format);
  if ((misfits_ >> index_of(target) & 1U) != 0) {
    return verdict(Outcome::failed, "it has another size");
  }
  if (shared_.external.channels(target) == all) return verdict(Outcome::external, "");
  if (evidence_->dumped(target).channels == 0) return verdict(Outcome::unchecked, "not dumped");
  const unsigned judged = evidence_->judged_channels(target);
  if (judged == 0) return verdict(Outcome::unchecked, "not chosen");

  std::vector<std::string> notes;
  for_each_bit(all & ~judged, [&](int c) {
    const bool external = (shared_.external.channels(target) >> c & 1U) != 0;
    notes.push_back(fmt::format("its channel {} is {}", channel_name(target.format, c),
                                external ? "external" : "not dumped"));
  });
  const std::vector<const TargetInfo*> sources = undumped_sources(part);
  bool blind_taa = lacks_history(part) && target.stage == Stage::taa;
  for (const TargetInfo* const source : sources) {
    const bool color = source->fixed_size == Size{} && texel_bytes(source->format) >= 4 &&
                       source->stage != Stage::motion;
    if (color && shared_.external.channels(*source) == all_channels(source->format)) {
      return verdict(
          Outcome::unchecked,
          fmt::format("it comes from {}, which is external and not dumped", source->name));
    }
    blind_taa = blind_taa || (source->stage == Stage::taa && lacks_history(part_with(*source)));
  }
  if (!sources.empty()) {
    notes.emplace_back("not all its inputs were dumped, so its ranges are wider");
  }
  if (blind_taa) {
    notes.emplace_back(
        "the frame before's taa.color was not dumped, so any history that taa could keep is legal");
  } else if (lacks_history(part)) {
    notes.emplace_back("the frame before's sensor.state was not dumped, so its ranges are wider");
  }
  return verdict(Outcome::passed, fmt::format("{}", fmt::join(notes, "; ")));
}

void Examination::judge(const StagePart& part, FrameVerdict& verdict) {
  const std::size_t first = verdict.targets.size();
  for (const TargetInfo& target : part.targets) verdict.targets.push_back(foresee(part, target));
  const std::span own = std::span(verdict.targets).subspan(first);
  if (std::ranges::count(own, Outcome::passed, &TargetVerdict::outcome) == 0) return;

  std::vector<TargetTally> tallies = judge_part(*evidence_, part, shared_.how.survey_all);
  for (std::size_t i = 0; i < own.size(); ++i) {
    if (own[i].outcome != Outcome::passed) continue;
    TargetTally& tally = tallies[i];
    if (const DumpedImage& image = evidence_->dumped(part.targets[i]); image.impossible > 0) {
      const std::vector<TexelFinding> there =
          judge_texel(*evidence_, part, image.first_impossible)[i].channels;
      tally.worst = there.empty() ? TexelFinding{image.first_impossible}
                                  : *std::ranges::max_element(there, {}, &TexelFinding::distance);
      tally.worst->found = static_cast<double>(image.impossible_value);
      tally.failed = std::max(tally.failed, image.impossible);
      tally.failures.push_back(image.first_impossible);
    }
    take_tally(tally, own[i]);
    if (own[i].outcome == Outcome::failed) add_target_failure(part, part.targets[i], tally);
  }
}

void Examination::judge_named_value(const std::string& title, FrameVerdict& verdict) {
  const std::size_t at = title.find('@');
  const std::string name = title.substr(0, at);
  const auto part = std::ranges::find_if(all_parts(), [&](const StagePart& any) {
    const bool named = at == std::string::npos || title.substr(at + 1) == name_of(any.stage());
    return named && runs(frame_.stages, any.stage()) && any.targets.front().fixed_size == Size{} &&
           has_value(*evidence_, any, name);
  });
  TargetVerdict& own = verdict.targets.emplace_back();
  own.target = title;
  if (part == all_parts().end()) {
    own.note = "no pixel has a value of this name";
    return;
  }
  own.stage = name_of(part->stage());
  own.outcome = Outcome::failed;
  const DumpedValue value = shared_.dump.read_value(frame_.number, title, frame_.size);
  if (const Size size = value.image.size(); size != frame_.size) {
    add_failure(CheckFailure::Kind::size, part->stage(), title,
                fmt::format("{} is {}x{}, not {}x{}", value.file.string(), size.width, size.height,
                            frame_.size.width, frame_.size.height));
    return;
  }
  Image expected;
  const TargetTally tally = judge_value(*evidence_, *part, name, value, expected);
  own.outcome = tally.texels == 0 ? Outcome::unchecked : Outcome::passed;
  if (tally.texels == 0) own.note = "no pixel is sure to have it";
  take_tally(tally, own);
  if (!tally.worst) return;
  const Finding worst = describe(*tally.worst, Format::rgba32f);
  CheckFailure& failure =
      add_failure(CheckFailure::Kind::range, part->stage(), title,
                  fmt::format("{} of {} pixels are out of range; {}", tally.failed, tally.texels,
                              sentence_of(worst, true)));
  failure.pixels = tally.failed;
  add_pixel(failure, *part, worst);
  if (wants_pictures()) {
    failure.pictures = compare_pictures(expected, value.image, worst.channel, tally.failures);
  }
}

void Examination::add_verdicts(const StagePart& part, Vec2<int> texel,
                               std::vector<PixelVerdict::Target>& verdicts) const {
  const std::vector<TexelVerdict> all = judge_texel(*evidence_, part, texel);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const TargetInfo& target = part.targets[i];
    const Outcome outcome = foresee(part, target).outcome;
    if (evidence_->dumped(target).channels == 0 || outcome == Outcome::unchecked) continue;
    PixelVerdict::Target& own =
        verdicts.emplace_back(PixelVerdict::Target{std::string(target.name), outcome, {}});
    if (all[i].unchecked) own.outcome = Outcome::external;
    if (!all[i].passed) own.outcome = Outcome::failed;
    for (const TexelFinding& channel : all[i].channels) {
      own.channels.push_back(describe(channel, target.format));
    }
  }
}

Finding Examination::describe(const TexelFinding& finding, Format format) const {
  const Draw* const draw = finding.draw ? &frame_.draws[*finding.draw] : nullptr;
  return {{finding.texel.x, finding.texel.y},
          std::string(channel_name(format, finding.channel)),
          finding.low,
          finding.high,
          finding.found,
          draw == nullptr ? "" : draw->object_name,
          draw == nullptr ? "" : draw->material_name};
}

CheckFailure& Examination::add_failure(CheckFailure::Kind kind, Stage stage,
                                       std::string_view target, std::string description) {
  CheckFailure& failure = failures_.emplace_back();
  failure.kind = kind;
  failure.frame = frame_.number;
  failure.stage = name_of(stage);
  failure.target = target;
  failure.description = std::move(description);
  return failure;
}

void Examination::add_pixel(CheckFailure& failure, const StagePart& part, const Finding& worst) {
  failure.worst = worst;
  for (const TargetInfo* const source : undumped_sources(part)) {
    const std::string stage(name_of(source->stage));
    if (stage != failure.stage && std::ranges::count(failure.other_suspects, stage) == 0) {
      failure.other_suspects.push_back(stage);
    }
  }
  if (part.stage() == Stage::gbuffer && lacks_history(part)) {
    failure.other_suspects.emplace_back(name_of(Stage::sensor));
  }

  failure.replay = {"assay",
                    "pixel",
                    shared_.golden,
                    std::to_string(worst.pixel[0]),
                    std::to_string(worst.pixel[1]),
                    "--frame",
                    std::to_string(frame_.number),
                    "--target",
                    failure.target};
  if (part.targets.front().fixed_size == Size{}) {
    failure.replay.insert(failure.replay.end(), {"--stage", failure.stage});
  }
  std::ranges::copy(shared_.replay_arguments, std::back_inserter(failure.replay));
}

void Examination::add_target_failure(const StagePart& part, const TargetInfo& target,
                                     const TargetTally& tally) {
  const Finding worst = describe(tally.worst ? *tally.worst : tally.bias->example, target.format);
  const std::string sentence = sentence_of(worst, channel_count(target.format) > 1);
  CheckFailure& failure =
      add_failure(tally.worst ? CheckFailure::Kind::range : CheckFailure::Kind::bias, target.stage,
                  target.name, "");
  if (tally.worst) {
    failure.pixels = tally.failed;
    failure.description =
        fmt::format("{} of {} pixels are out of range; {}", tally.failed, tally.texels, sentence);
  } else {
    failure.pixels = tally.bias->texels;
    failure.description = fmt::format(
        "every pixel is in range, but the material is {:+.3f} codes off on average, or more, "
        "with {} patches leaning that way and {} the other; but for noise, {}",
        tally.bias->mean, tally.bias->votes[0], tally.bias->votes[1], sentence);
  }
  add_pixel(failure, part, worst);

  // It takes renderings, so a check that fails everywhere diagnoses only its first failures.
  if (failures_.size() <= all_targets.size()) {
    const std::optional<Frame> earlier = shared_.frame_before(frame_.number);
    const bool thorough =
        std::ranges::none_of(failures_,
                             [](const CheckFailure& any) { return !any.diagnosis.empty(); }) &&
        failures_.size() <= 3;
    Diagnosis found =
        diagnose(*evidence_, target, tally, {earlier ? &*earlier : nullptr, shared_.isa, thorough});
    failure.diagnosis = std::move(found.key);
    failure.advice = std::move(found.advice);
  }
  if (!wants_pictures()) return;
  failure.pictures =
      compare_pictures(shared_.renderer.targets().*target.image, evidence_->dumped(target).image,
                       worst.channel, tally.failures);
}

bool Examination::wants_pictures() const {
  return shared_.how.illustrate && failures_.size() <= illustrated_failures;
}

PixelTrace Examination::trace(Vec2<int> pixel, std::span<const std::string> stages) {
  FrameTrace whole{frame_.number, {pixel.x, pixel.y}, {}, {}, {}};
  for (const Stage stage : traced_stages) {
    if (!runs(frame_.stages, stage)) continue;
    if (!stages.empty() && std::ranges::count(stages, name_of(stage)) == 0) continue;
    render(stage);
    FrameTrace own{};
    with_depth_for(stage, [&] { own = trace_frame(evidence_->context(), {}, pixel); });
    substitute(stage);

    whole.stages.push_back(
        std::move(*std::ranges::find(own.stages, name_of(stage), &TraceNode::name)));
    if (stage == Stage::taa) whole.history_pixel = own.history_pixel;
    if (!whole.first_non_finite && own.first_non_finite &&
        own.first_non_finite->path[0] == name_of(stage)) {
      whole.first_non_finite = own.first_non_finite;
    }
  }
  return {whole};
}

PixelTrace Examination::trace_sensor_column(int column) {
  TraceNode stage{TraceNode::Kind::stage, std::string(name_of(Stage::sensor))};
  stage.children = {trace_sensor(evidence_->context())[column]};
  return {{frame_.number, {column, 0}, {stage}, {}, {}}};
}

LooseHistory Examination::carry_on(bool bound_sensor) {
  const TargetInfo& state = find_target("sensor.state");
  const TargetInfo& taa = find_target("taa.color");
  // Nothing reads the alpha of either.
  const auto is_known = [&](const TargetInfo& target) {
    return (evidence_->dumped(target).channels & 7U) == 7;
  };
  LooseHistory next{{}, is_known(taa)};
  for (int x = 0; x < sensor_columns && bound_sensor && !is_known(state); ++x) {
    next.sensor_state.push_back(evidence_->codes(state, x, 0));
  }
  RenderMemory& memory = evidence_->context().memory;
  std::swap(memory.history.sensor_state, memory.targets.sensor_state);
  std::swap(memory.history.taa, memory.targets.taa);
  return next;
}

}  // namespace assay
