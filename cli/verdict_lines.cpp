#include "cli/verdict_lines.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cli/print.hpp"
#include "cli/trace_lines.hpp"

namespace assay {
namespace {

using Lines = std::vector<std::string>;

/// One mistake tends to fail every later frame as well, and the first failures say the most.
constexpr std::size_t failures_in_full = 5;
constexpr std::size_t remarks_in_full = 12;

std::string shell_word(const std::string& word, bool visible) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%";
  if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char c : word) {
    const std::string shown = visible ? printable({c}) : std::string{c};
    if (shown.size() > 1) {
      quoted += "'$'" + shown + "''";
    } else {
      quoted += c == '\'' ? R"('\'')" : shown;
    }
  }
  return quoted + "'";
}

/// A code in full, and a value with the digits that tell one float from the next.
std::string number_words(double number) {
  return number == std::floor(number) ? fmt::format("{}", number)
                                      : fmt::format("{}", static_cast<float>(number));
}

std::string range_words(const Finding& finding) {
  if (finding.low == finding.high) return number_words(finding.low);
  return fmt::format("{} to {}", number_words(finding.low), number_words(finding.high));
}

std::string outcome_word(Outcome outcome) {
  return outcome == Outcome::failed ? "FAILED" : std::string(name_of(outcome));
}

std::string frames_words(const std::vector<int>& frames) {
  if (frames.back() - frames.front() + 1 == std::ssize(frames)) {
    return frame_range({frames.front(), frames.back()});
  }
  return fmt::format("{} from {} to {}", counted(frames.size(), "frame"), frames.front(),
                     frames.back());
}

std::string stage_line(const StageSummary& stage) {
  std::string line = fmt::format("  {:<13}{:<11}", stage.stage, outcome_word(stage.outcome));
  if (stage.judged == 0) return line;
  if (stage.judged < stage.images) line += fmt::format("{} of ", stage.judged);
  line += counted(stage.images, "image");
  if (stage.failed > 0) line += fmt::format(", {} out of range", counted(stage.failed, "texel"));
  if (stage.excused > 0) line += fmt::format(", {} excused", stage.excused);
  return line;
}

void add_remarks(Lines& lines, const std::string& heading, const Lines& remarks) {
  if (remarks.empty()) return;
  lines.push_back(heading);
  const std::size_t shown = std::min(remarks.size(), remarks_in_full);
  for (std::size_t i = 0; i < shown; ++i) lines.push_back("  " + remarks[i]);
  if (shown < remarks.size()) lines.push_back(fmt::format("  and {} more", remarks.size() - shown));
}

void add_failures(Lines& lines, std::span<const CheckFailure> failures) {
  const std::size_t shown = std::min(failures.size(), failures_in_full);
  for (const CheckFailure& failure : failures.first(shown)) {
    lines.emplace_back();
    std::ranges::move(failure_lines(failure), std::back_inserter(lines));
  }
  const std::span rest = failures.subspan(shown);
  if (rest.empty()) return;
  Lines stages;
  for (const CheckFailure& failure : rest) {
    if (std::ranges::count(stages, failure.stage) == 0) stages.push_back(failure.stage);
  }
  for (std::string& stage : stages) {
    stage = fmt::format("{} in {}", std::ranges::count(rest, stage, &CheckFailure::stage),
                        stage.empty() ? "no stage" : stage);
  }
  lines.emplace_back();
  lines.push_back(
      fmt::format("and {} in {}, which --json lists: {}", counted(rest.size(), "more failure"),
                  frame_range({rest.front().frame, rest.back().frame}), fmt::join(stages, ", ")));
}

}  // namespace

std::string shell_command(std::span<const std::string> words, bool visible) {
  Lines quoted;
  for (const std::string& word : words) quoted.push_back(shell_word(word, visible));
  return fmt::format("{}", fmt::join(quoted, " "));
}

std::string bounds_line(const Verdict& verdict) {
  const std::string device = verdict.device.empty() ? "an unnamed device" : verdict.device;
  if (verdict.measured) return fmt::format("{}, judged by the profile {}", device, verdict.bounds);
  return fmt::format("{}, judged by the limits of {}: these bounds are looser, and unmeasured",
                     device, verdict.bounds);
}

std::string closing_line(const Verdict& verdict, const VerdictSummary& summary) {
  const StageSummary& total = summary.total;
  const std::string counts = fmt::format(
      "{} checked, {} not checked", counted(total.judged, "image"), total.images - total.judged);
  if (verdict.failures.empty()) return "passed: " + counts;
  const CheckFailure& first = verdict.failures.front();
  return fmt::format("FAILED: first{} in frame {}; {}, {}",
                     first.stage.empty() ? "" : " at " + first.stage, first.frame,
                     counted(verdict.failures.size(), "failure"), counts);
}

Lines remark_lines(std::span<const Remark> remarks, std::size_t frame_count) {
  struct Group {
    std::string said;
    Lines targets;
  };
  std::vector<Group> groups;
  for (const Remark& remark : remarks) {
    std::string said = remark.note.empty() ? std::string(name_of(remark.outcome)) : remark.note;
    if (remark.frames.size() < frame_count) said += " (" + frames_words(remark.frames) + ")";
    const auto found = std::ranges::find(groups, said, &Group::said);
    (found != groups.end() ? *found : groups.emplace_back(Group{said, {}}))
        .targets.push_back(remark.target);
  }
  Lines lines;
  for (const Group& group : groups) {
    lines.push_back(fmt::format("{}: {}", fmt::join(group.targets, ", "), group.said));
  }
  return lines;
}

std::string failure_heading(const CheckFailure& failure) {
  if (failure.stage.empty()) return fmt::format("frame {}", failure.frame);
  return fmt::format("frame {}, stage {}, {}", failure.frame, failure.stage, failure.target);
}

std::vector<std::array<std::string, 2>> failure_facts(const CheckFailure& failure) {
  std::vector<std::array<std::string, 2>> facts;
  const auto add = [&](const char* label, const std::string& text) {
    if (!text.empty()) facts.push_back({label, text});
  };
  if (const auto& worst = failure.worst) {
    add("worst pixel",
        fmt::format("({}, {}) of {}, channel {}: legal {}, found {}", worst->pixel[0],
                    worst->pixel[1], counted(failure.pixels, "pixel"), worst->channel,
                    range_words(*worst), number_words(worst->found)));
    add("object", worst->object);
    add("material", worst->material);
  }
  add("diagnosis", failure.advice.empty() ? failure.diagnosis : failure.advice);
  if (!failure.other_suspects.empty()) {
    add("also suspect", fmt::format("{} (not dumped)", fmt::join(failure.other_suspects, ", ")));
  }
  add("replay", shell_command(failure.replay, true));
  return facts;
}

Lines failure_lines(const CheckFailure& failure) {
  Lines lines{failure_heading(failure), "  " + failure.description};
  for (const auto& [label, text] : failure_facts(failure)) {
    lines.push_back(fmt::format("  {:<14}{}", label, text));
  }
  return lines;
}

Lines verdict_lines(const Verdict& verdict) {
  const VerdictSummary summary = summarise(verdict);
  Lines lines{bounds_line(verdict)};
  for (const StageSummary& stage : summary.stages) lines.push_back(stage_line(stage));
  add_remarks(lines, "NOT checked:", remark_lines(summary.unchecked, verdict.frames.size()));
  add_remarks(lines, "notes:", remark_lines(summary.notes, verdict.frames.size()));
  lines.push_back(fmt::format("excused: {} of {}, legal only on the other side of a hard step",
                              summary.total.excused, counted(summary.total.texels, "texel")));
  add_failures(lines, verdict.failures);
  lines.emplace_back();
  lines.push_back(closing_line(verdict, summary));
  return lines;
}

Lines verdict_lines(const PixelVerdict& verdict) {
  Lines lines{fmt::format("{:<22}{:<32}{}", "candidate", "legal", "found")};
  for (const PixelVerdict::Target& target : verdict.targets) {
    lines.push_back(fmt::format("{}: {}", target.target, outcome_word(target.outcome)));
    for (const Finding& finding : target.channels) {
      const bool inside = finding.found >= finding.low && finding.found <= finding.high;
      lines.push_back(fmt::format(
          "  {:<20}{:<31} {}{}", finding.channel, range_words(finding), number_words(finding.found),
          target.outcome == Outcome::failed && !inside ? "  out of range" : ""));
    }
  }
  add_failures(lines, verdict.failures);
  return lines;
}

}  // namespace assay
