#include "api/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "assets/scene_json.hpp"
#include "core/names.hpp"

namespace assay {

Isa choose_isa(const std::string& name) {
  return name.empty() ? available_isas().back() : from_name<Isa>(name);
}

std::string describe_scenes() { return scene_schema(); }

std::string describe_version() {
  std::string text = "assay " ASSAY_VERSION "\nstages:";
  for (const StageVersion& stage : stage_versions()) {
    text += fmt::format(" {}={}", stage.name, stage.version);
  }
  text += "\nisas:";
  for (const Isa isa : available_isas()) text += fmt::format(" {}", name_of(isa));
  return text;
}

std::vector<TargetInfo> select_targets(std::span<const std::string> globs, Stage last) {
  std::vector<TargetInfo> targets;
  std::vector<std::string_view> names;
  const auto matches = [](const std::string& glob, std::string_view name) {
    return glob_matches(glob, std::string(name));
  };
  for (const TargetInfo& target : all_targets) {
    if (target.stage > last) continue;
    names.push_back(target.name);
    if (globs.empty() || std::ranges::any_of(globs, [&](const std::string& glob) {
          return matches(glob, target.name);
        })) {
      targets.push_back(target);
    }
  }
  for (const std::string& glob : globs) {
    if (std::ranges::none_of(names, [&](std::string_view name) { return matches(glob, name); })) {
      fail("--targets: \"{}\" matches no target; {}", glob, suggest(glob, names));
    }
  }
  return targets;
}

Run::Run(const std::filesystem::path& input, const Options& options)
    : progress_(options.progress),
      until_(options.until),
      globs_(options.targets),
      workers_(options.threads),
      isa_(within("--isa", [&] { return choose_isa(options.isa); })),
      renderer_(workers_, isa_, within("--profile", [&] { return find_profile(options.profile); })),
      source_(open_source(input, options)),
      frames_(options.frames.value_or(source_.default_frames)) {
  require_frames(frames_[0], frames_[1]);
  const Frame first = source_.frame(frames_[0]);
  if (first.camera.clip_to_relative == Mat4f{}) {
    options.warn(input.string() +
                 ": /camera/projection has no inverse, so lighting cannot tell where pixels are");
  }
  const Stop stop =
      until_.empty() ? Stop{} : within("--until", [&] { return find_stop(first, until_); });
  targets_ = select_targets(options.targets, stop.stage);
}

std::vector<TargetInfo> Run::targets(const Frame& frame) const {
  std::vector<TargetInfo> own = targets_;
  std::erase_if(own, [&](const TargetInfo& target) { return !runs(frame.stages, target.stage); });
  return own;
}

void Run::require_targets(std::span<const int> numbers) const {
  for (const std::string& glob : globs_) {
    const std::vector<TargetInfo> chosen = select_targets({&glob, 1}, Stage::final);
    const auto has_one = [&](const ScreenStages& stages) {
      return std::ranges::any_of(chosen,
                                 [&](const TargetInfo& own) { return runs(stages, own.stage); });
    };
    if (!has_one({}) &&
        std::ranges::none_of(numbers, [&](int number) { return has_one(frame(number).stages); })) {
      fail(
          R"(--targets: "{}" is made by the stage "{}", which none of the chosen frames of {} runs)",
          glob, name_of(chosen.front().stage), input().string());
    }
  }
}

std::map<std::string, int> Run::stage_versions() const {
  std::map<std::string, int> versions;
  for (const StageVersion& stage : assay::stage_versions()) {
    if (!stage.optional || ran_.contains(*stage.optional)) versions[stage.name] = stage.version;
  }
  return versions;
}

Frame Run::frame(int number) const {
  progress_(Progress{input(), number, frames_[1]});
  return source_.frame(number);
}

void Run::require_frames(int first, int last) const {
  const auto [earliest, latest] = all_frames();
  if (first < earliest || first > last || last > latest) {
    fail("--frame: {} has the frames {} to {}", input().string(), earliest, latest);
  }
}

void Run::for_each_frame(const std::function<void(const Frame&, Renderer&)>& visit) {
  const DefaultFloatMode float_mode;
  std::vector<int> numbers(frames_[1] - frames_[0] + 1);
  std::iota(numbers.begin(), numbers.end(), frames_[0]);
  require_targets(numbers);
  for (int number = all_frames()[0]; number <= frames_[1]; ++number) {
    const Frame now = frame(number);
    for (const TargetInfo& target : targets_of(now.stages)) ran_.insert(target.stage);
    const bool chosen = number >= frames_[0];
    const Stop stop = chosen && !until_.empty() ? find_stop(now, until_) : Stop{};
    renderer_.render(now, stop);
    if (chosen) visit(now, renderer_);
    // The next frame's history is of the whole of this one.
    if (stop.stage != Stage::final && number < frames_[1]) renderer_.render(now);
  }
}

}  // namespace assay
