#include "api/run.hpp"
#include "golden/exact_check.hpp"

namespace assay {
namespace {

namespace fs = std::filesystem;

/// `compare(target)` judges one target of a frame.
void check_frame(std::span<const TargetInfo> targets, const Workers& workers,
                 const std::function<std::optional<Mismatch>(const TargetInfo&)>& compare,
                 CheckResult& result) {
  std::vector<std::optional<Mismatch>> found(targets.size());
  workers.for_each("compare", targets.size(),
                   [&](std::size_t i) { found[i] = compare(targets[i]); });
  result.compared += targets.size();
  for (const std::optional<Mismatch>& mismatch : found) {
    if (!mismatch) continue;
    result.failures.push_back({mismatch->frame, mismatch->target, std::nullopt,
                               mismatch->differing_pixels, mismatch->description});
    if (const auto& pixel = mismatch->pixel) result.failures.back().pixel = {pixel->x, pixel->y};
  }
}

CheckResult check_against_set(const fs::path& set, const fs::path& candidate,
                              const Options& options) {
  within("--profile", [&] { return find_profile(options.profile); });
  const Manifest manifest = open_golden_set(set, options);
  const auto [first, last] = options.frames.value_or(
      std::array{manifest.frames.begin()->first, manifest.frames.rbegin()->first});
  const Workers workers(options.threads);
  CheckResult result;
  for (int number = first; number <= last; ++number) {
    const auto frame = manifest.frames.find(number);
    if (frame == manifest.frames.end()) fail("{}: has no frame {}", set.string(), number);
    std::vector<TargetInfo> targets = select_targets(options.targets, Stage::final);
    std::erase_if(targets, [&](const TargetInfo& target) {
      return !frame->second.contains(std::string(target.name));
    });
    check_frame(
        targets, workers,
        [&](const TargetInfo& target) {
          const std::string name(target.name);
          return compare_exactly(read_golden(set, number, name, frame->second.at(name)), candidate,
                                 number, name);
        },
        result);
  }
  if (result.compared == 0) fail("{}: has none of the chosen targets", set.string());
  return result;
}

}  // namespace

CheckResult check_exact(const fs::path& golden, const fs::path& candidate, const Options& options) {
  if (!fs::is_directory(candidate)) fail("{}: there is no such folder", candidate.string());
  if (is_golden_set(golden)) return check_against_set(golden, candidate, options);
  Run run(golden, options);
  CheckResult result;
  run.for_each_frame([&](const Frame& frame, const Renderer& renderer) {
    check_frame(
        run.targets(frame), run.workers(),
        [&](const TargetInfo& target) {
          return compare_exactly(renderer.targets().*target.image, candidate, frame.number,
                                 target.name);
        },
        result);
  });
  return result;
}

}  // namespace assay
