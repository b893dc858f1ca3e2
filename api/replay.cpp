#include "api/replay.hpp"

#include "core/limits.hpp"
#include "core/names.hpp"
#include "trace/traced_stages.hpp"

namespace assay {
namespace {

/// Past either, every second checkpoint goes.
constexpr std::size_t checkpoint_bytes = 400'000'000;
constexpr std::size_t checkpoint_count = 64;

}  // namespace

void require_valid_query(const std::filesystem::path& input, Size size, const PixelQuery& query) {
  const auto [x, y] = query.pixel;
  const auto [width, height] = size;
  if (x < 0 || y < 0 || x >= width || y >= height) {
    fail(
        "{}: the pixel ({}, {}) is out of range: the picture is {}x{}, so x is 0 to {} and y is 0 "
        "to {}",
        input.string(), x, y, width, height, width - 1, height - 1);
  }
  if (query.follow < 0) fail("--follow: cannot be negative");
  std::array<std::string_view, traced_stages.size()> names;
  std::ranges::transform(traced_stages, names.begin(), name_of<Stage>);
  for (const std::string& stage : query.stages) {
    within("--stage", [&] { return index_of_name(stage, names); });
  }
}

void require_run_stages(const Run& run, int frame, std::span<const std::string> stages) {
  for (const std::string& name : stages) {
    const auto stage = from_name<Stage>(name);
    if (!runs({}, stage) && !runs(run.frame(frame).stages, stage)) {
      fail(R"({}: frame {} does not run the stage "{}")", run.input().string(), frame, name);
    }
  }
}

Replay::Replay(const std::filesystem::path& input, const Options& options, bool keep_all)
    : run_(input, options), keep_from_(keep_all ? 0 : limits::frames) {
  if (options.frames && run_.frames()[0] != run_.frames()[1]) {
    fail("--frame: give one frame, not a range");
  }
}

void Replay::require_valid(int frame, const PixelQuery& query) const {
  run_.require_frames(frame, frame);
  require_valid_query(run_.input(), run_.size(), query);
  require_run_stages(run_, frame, query.stages);
}

PixelTrace Replay::trace(int frame, const PixelQuery& query) {
  require_valid(frame, query);
  const DefaultFloatMode float_mode;
  const int earliest = std::max(frame - query.follow, run_.all_frames()[0]);
  keep_from_ = std::min(keep_from_, earliest);

  PixelTrace traces;
  std::optional<std::array<int, 2>> pixel = query.pixel;
  for (int number = frame; number >= earliest && pixel; --number) {
    seek(number);
    FrameTrace& trace = traces.emplace_back(
        trace_frame(run_.renderer().context(*frame_), sensor_, {pixel->front(), pixel->back()}));
    std::erase_if(trace.stages, [&](const TraceNode& stage) {
      return !query.stages.empty() && std::ranges::count(query.stages, stage.name) == 0;
    });
    pixel = trace.history_pixel;
  }
  return traces;
}

const Targets& Replay::targets(int frame) {
  run_.require_frames(frame, frame);
  keep_from_ = std::min(keep_from_, frame);
  seek(frame);
  return run_.renderer().targets();
}

void Replay::seek(int number) {
  const DefaultFloatMode float_mode;
  if (frame_ && frame_->number > number) frame_.reset();
  int next = frame_ ? frame_->number + 1 : run_.all_frames()[0];
  const auto later = checkpoints_.upper_bound(number);
  if (later != checkpoints_.begin() && std::prev(later)->first > next) {
    const auto& [start, checkpoint] = *std::prev(later);
    frame_.reset();
    run_.renderer().resume(checkpoint.history);
    sensor_ = checkpoint.sensor;
    next = start;
  }
  for (; next <= number; ++next) step(next);
}

void Replay::step(int number) {
  Frame frame = run_.frame(number);
  const bool kept = number >= keep_from_;
  const bool first = number == run_.all_frames()[0];
  if (frame_ && kept) sensor_ = trace_sensor(run_.renderer().context(*frame_));
  if (first || frame.cut) sensor_.clear();
  frame_.reset();
  run_.renderer().render(frame);
  frame_ = std::move(frame);
  if (kept && !first) remember(number);
}

void Replay::remember(int number) {
  if (number % stride_ != 0 || checkpoints_.contains(number)) return;
  const History& history = run_.renderer().history();
  checkpoints_[number] = {history, sensor_};
  const std::size_t bytes = history.taa.pitch() * history.taa.size().height;
  while (checkpoints_.size() >
         std::min(checkpoint_count, checkpoint_bytes / std::max<std::size_t>(bytes, 1))) {
    stride_ *= 2;
    std::erase_if(checkpoints_, [&](const auto& entry) { return entry.first % stride_ != 0; });
  }
}

}  // namespace assay
