#include "gpu/run.hpp"

#include <algorithm>
#include <charconv>

#include "core/error.hpp"
#include "core/names.hpp"
#include "gpu/report.hpp"

namespace assay::gpu {
namespace {

bool parse_frame_number(std::string_view text, int& number) {
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc() && stop == end;
}

FrameRange choose_frames(const Bundle& bundle, std::string_view text) {
  if (text.empty()) return bundle.chosen_frames;
  const std::size_t dash = text.find('-');
  const std::string_view last = dash == std::string_view::npos ? text : text.substr(dash + 1);
  FrameRange range;
  if (!parse_frame_number(text.substr(0, dash), range.first) ||
      !parse_frame_number(last, range.last) || range.first > range.last) {
    fail("--frame takes N or A-B, and not \"{}\"", text);
  }
  if (range.first < bundle.frames.first || range.last > bundle.frames.last) {
    fail("--frame {}: {} has the frames {} to {}", text, bundle.index_file, bundle.frames.first,
         bundle.frames.last);
  }
  return range;
}

}  // namespace

Outcome run(const Options& options) {
  const Bundle bundle(options.bundle);
  const Shaders shaders = load_shaders(options.shaders);
  Outcome outcome{.size = bundle.size, .frames = choose_frames(bundle, options.frames)};
  const std::vector<TargetName> targets = choose_targets(options.targets);
  // The first frame's history is in the bundle already.
  std::vector<TargetName> history;
  if (outcome.frames.first > bundle.frames.first) history = history_for(targets);
  std::optional<Dump> dump;
  if (!options.output.empty()) dump.emplace(options.output, outcome.frames, targets, history);

  std::atomic<int> problems = 0;
  // Validation also reports as things are destroyed, so they go before the count is read.
  {
    const Instance instance(options.validate ? &problems : nullptr);
    outcome.device = instance.choose(options.device);
    within(bundle.index_file, [&] { require_size(outcome.device, bundle.size); });
    Device device(outcome.device);
    Renderer renderer(device, shaders, bundle, dump && includes_ids(targets));
    for (int number = bundle.frames.first; number <= outcome.frames.last; ++number) {
      renderer.next_frame();
      if (dump && number >= outcome.frames.first) {
        dump->add(number, run_frame(device, renderer, targets));
      } else if (dump && number + 1 == outcome.frames.first) {
        dump->add_history(run_frame(device, renderer, history));
      } else {
        run_frame(device, renderer, {});
      }
    }
    if (options.bench) {
      outcome.timings = time_frame(device, renderer, options.clock, options.repeats);
    }
  }

  outcome.problems = problems;
  if (dump && std::ranges::all_of(dump->frames(),
                                  [](const DumpedFrame& own) { return own.targets.empty(); })) {
    fail("--targets: none of the chosen frames runs the stage \"{}\"",
         name_of(targets.front().stage));
  }
  if (dump && outcome.problems == 0) {
    outcome.dumped = dump->frames();
    outcome.history = dump->history();
    dump->commit(manifest_text(outcome));
  }
  return outcome;
}

}  // namespace assay::gpu
