#include "api/run.hpp"

#include <fmt/format.h>

#include <algorithm>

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
  for (int number = all_frames()[0]; number <= frames_[1]; ++number) {
    const Frame now = frame(number);
    const bool chosen = number >= frames_[0];
    const Stop stop = chosen && !until_.empty() ? find_stop(now, until_) : Stop{};
    renderer_.render(now, stop);
    if (chosen) visit(now, renderer_);
    // The next frame's history is of the whole of this one.
    if (stop.stage != Stage::final && number < frames_[1]) renderer_.render(now);
  }
}

}  // namespace assay
