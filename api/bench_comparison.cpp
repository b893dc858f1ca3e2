#include <fmt/core.h>

#include <cmath>

#include "api/bench.hpp"

namespace assay {
namespace {

BenchComparison::Change change_between(const std::string& name, const Timing& before,
                                       const Timing& now) {
  if (!before.noise_ms || !now.noise_ms) return {name, before, now, std::nullopt, "noise unknown"};
  const double noise =
      std::sqrt(*before.noise_ms * *before.noise_ms + *now.noise_ms * *now.noise_ms);
  // Two processes differ by a few percent in where their memory lies, which neither's runs show.
  const double margin = 2 * noise + 0.03 * before.ms;
  if (std::abs(now.ms - before.ms) <= margin) return {name, before, now, margin, "within noise"};
  return {name, before, now, margin, now.ms < before.ms ? "faster" : "slower"};
}

}  // namespace

BenchComparison compare(const SavedRun& before, const BenchResult& now) {
  BenchComparison comparison;
  const auto add = [&](const std::string& name, const Timing& time) {
    const auto saved = before.times.find(name);
    if (saved != before.times.end()) {
      comparison.changes.push_back(change_between(name, saved->second, time));
    }
  };
  for (const BenchResult::StageCost& stage : now.stages) add(stage.name, stage.time);
  add("frame", now.frame);

  const std::map<std::string, std::string> settings{
      {"size", fmt::format("[{},{}]", now.size[0], now.size[1])},
      {"triangles", std::to_string(now.triangles)},
      {"isa", '"' + now.isa + '"'},
      {"profile", '"' + now.profile + '"'},
      {"threads", std::to_string(now.threads)}};
  for (const auto& [key, value] : before.settings) {
    if (value == settings.at(key)) continue;
    comparison.differences.push_back(
        fmt::format("{} was {} in the saved run, and is {} now", key, value, settings.at(key)));
  }
  return comparison;
}

}  // namespace assay
