// The timeline that a benchmark writes, and the saved run that it reads.

#include <nlohmann/json.hpp>

#include "api/bench.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/json.hpp"

namespace assay {
namespace {

Timing saved_timing(const Json& holder, const std::string& place, const char* key,
                    const char* noise_key) {
  const auto time = [&](const char* name) {
    const auto found = holder.find(name);
    if (found == holder.end() || !found->is_number() || found->get<double>() < 0) {
      fail("{}/{} must be a time, as `assay bench --json` prints it", place, name);
    }
    return found->get<double>();
  };
  Timing timing{time(key), std::nullopt};
  if (!holder.value(noise_key, Json()).is_null()) timing.noise_ms = time(noise_key);
  return timing;
}

}  // namespace

std::string format_timeline(const BenchResult& result) {
  Json events = Json::array();
  // The stages have the first track.
  for (int track = 0; track <= result.threads; ++track) {
    const std::string name = track == 0 ? "stages" : fmt::format("thread {}", track);
    events.push_back({{"ph", "M"},
                      {"name", "thread_name"},
                      {"pid", 1},
                      {"tid", track + 1},
                      {"args", {{"name", name}}}});
  }
  for (const BenchResult::Span& span : result.timeline) {
    events.push_back({{"ph", "X"},
                      {"name", span.name},
                      {"pid", 1},
                      {"tid", span.thread.value_or(-1) + 2},
                      {"ts", span.start_ms * 1000},
                      {"dur", span.ms * 1000}});
  }
  return Json{{"traceEvents", events}}.dump() + "\n";
}

SavedRun read_saved_run(const std::filesystem::path& file) {
  const std::string text = read_file(file);
  return within(file, [&] {
    const Json json = parse_json(text);
    SavedRun run;
    run.times["frame"] = saved_timing(json, "", "frame_ms", "frame_noise_ms");
    const Json stages = json.value("stages", Json());
    if (!stages.is_object()) fail("/stages must be an object, as `assay bench --json` prints it");
    for (const auto& [name, stage] : stages.items()) {
      run.times.emplace(name, saved_timing(stage, "/stages/" + name, "ms", "noise_ms"));
    }
    for (const char* const key : {"size", "triangles", "isa", "profile", "threads"}) {
      if (json.contains(key)) run.settings[key] = json[key].dump();
    }
    return run;
  });
}

}  // namespace assay
