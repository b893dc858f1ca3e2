#include "api/bench.hpp"

#include <algorithm>
#include <numeric>

#include "api/picture.hpp"
#include "api/run.hpp"
#include "core/names.hpp"
#include "pipeline/deformers.hpp"

namespace assay {
namespace {

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Timing timing_of(std::vector<double> samples) {
  Timing timing{median(samples), std::nullopt};
  if (samples.size() < 3) return timing;
  for (double& sample : samples) sample = std::abs(sample - timing.ms);
  // For a normal distribution this is the standard deviation, but one stalled run cannot move it.
  timing.noise_ms = 1.4826 * median(samples);
  return timing;
}

/// One run of a frame, with a meter on each stage.
struct MeteredRun {
  std::array<Meter, stage_count> meters;
  std::array<double, stage_count + 1> starts;

  MeteredRun(Run& run, const Frame& frame) {
    for (std::size_t stage = 0; stage < stage_count; ++stage) {
      run.set_meter(&meters[stage]);
      starts[stage] = clock_ms();
      run.renderer().run_one(static_cast<Stage>(stage), frame);
    }
    starts.back() = clock_ms();
    run.set_meter(nullptr);
  }
};

using MeteredRuns = std::vector<std::unique_ptr<MeteredRun>>;

template <class Measure>
double median_over(const MeteredRuns& runs, Measure measure) {
  std::vector<double> values;
  for (const auto& run : runs) values.push_back(measure(*run));
  return median(values);
}

/// Of the accounts that `includes` accepts. Only the time differs from run to run.
template <class Includes>
Effort effort_of(const MeteredRuns& runs, std::size_t stage, Includes includes) {
  Tally sum;
  const double ms = median_over(runs, [&](const MeteredRun& run) {
    sum = {};
    for (const auto& [account, tally] : run.meters[stage].accounts()) {
      if (includes(account)) sum += tally;
    }
    return sum.ms;
  });
  return {ms, sum.triangles, sum.quads, sum.lanes, sum.pixels, sum.texture_reads};
}

void add_efforts(const MeteredRuns& runs, const Frame& frame, std::size_t stage,
                 BenchResult::StageCost& cost) {
  cost.effort = effort_of(runs, stage, [](std::size_t /*account*/) { return true; });
  // Accounts are draws, but for the shared one, which is never asked for.
  const auto material_of = [&](std::size_t account) {
    const Draw& draw = frame.draws[account];
    return draw.hull ? draw.material_name + " (outline)" : draw.material_name;
  };
  for (const auto& [account, tally] : runs.front()->meters[stage].accounts()) {
    if (account != Meter::shared) cost.materials[material_of(account)] = {};
  }
  for (auto& entry : cost.materials) {
    entry.second = effort_of(runs, stage, [&](std::size_t account) {
      return account != Meter::shared && material_of(account) == entry.first;
    });
  }
  // Copying a target is charged to no account.
  cost.effort.thread_ms = median_over(runs, [&](const MeteredRun& run) {
    double ms = 0;
    for (const Meter::Job& job : run.meters[stage].jobs()) ms += job.end_ms - job.start_ms;
    return ms > 0 ? ms : run.starts[stage + 1] - run.starts[stage];
  });
}

/// Adds the efforts of those of the frame's stages that are wanted. With none, nothing is run.
MeteredRuns count_stages(Run& run, const Frame& frame, int repeats, BenchResult& result,
                         const std::function<bool(std::size_t)>& wanted) {
  MeteredRuns metered;
  for (std::size_t stage = 0; stage < stage_count; ++stage) {
    if (!runs(frame.stages, static_cast<Stage>(stage)) || !wanted(stage)) continue;
    while (std::ssize(metered) < std::min(repeats, 3)) {
      metered.push_back(std::make_unique<MeteredRun>(run, frame));
    }
    add_efforts(metered, frame, stage, result.stages[stage]);
  }
  return metered;
}

BenchResult::Tiles tile_costs(const MeteredRuns& runs, Size size) {
  const Size count = size_in_tiles({0, 0, size});
  std::vector<std::vector<double>> samples(static_cast<std::size_t>(count.width) * count.height,
                                           std::vector<double>(runs.size()));
  for (std::size_t run = 0; run < runs.size(); ++run) {
    for (auto stage = static_cast<std::size_t>(Stage::gbuffer); stage < stage_count; ++stage) {
      for (const Meter::Patch& patch : runs[run]->meters[stage].patches()) {
        samples[patch.y / tile_side * count.width + patch.x / tile_side][run] += patch.ms;
      }
    }
  }
  // One interruption would make a tile the hottest, so each has the least of its runs.
  BenchResult::Tiles tiles{tile_side, {count.width, count.height}, {}};
  for (const std::vector<double>& own : samples) tiles.ms.push_back(std::ranges::min(own));
  return tiles;
}

std::vector<BenchResult::Span> timeline_of(const MeteredRun& run, const Frame& frame) {
  std::vector<BenchResult::Span> spans;
  const double origin = run.starts.front();
  for (std::size_t stage = 0; stage < stage_count; ++stage) {
    if (!runs(frame.stages, static_cast<Stage>(stage))) continue;
    const std::string name(names_of(Stage{})[stage]);
    spans.push_back({name, std::nullopt, run.starts[stage] - origin,
                     run.starts[stage + 1] - run.starts[stage]});
    for (const Meter::Job& job : run.meters[stage].jobs()) {
      spans.push_back({fmt::format("{}: {}", name, job.name), job.thread, job.start_ms - origin,
                       job.end_ms - job.start_ms});
    }
  }
  return spans;
}

/// One in the `deform` stage costs what the stage gains when it is added to those before it.
std::vector<BenchResult::DeformerCost> deformer_costs(Run& run, const Frame& frame, int repeats) {
  std::map<std::string, std::vector<double>> samples;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    for (const auto& [name, ms] : run.costs(frame.number)) samples[name].push_back(ms);
  }
  std::vector<BenchResult::DeformerCost> costs;
  costs.reserve(samples.size());
  for (const auto& [name, own] : samples) costs.push_back({name, false, median(own)});

  double before = 0;
  for (const std::string_view name : names_of(Deformer{})) {
    const auto last = from_name<Deformer>(name);
    if (std::ranges::none_of(frame.draws, [&](const Draw& draw) { return uses(draw, last); })) {
      continue;
    }
    Frame partial = frame;
    for (Draw& draw : partial.draws) draw = up_to(draw, last);
    std::vector<double> times(repeats);
    for (double& ms : times) {
      const double start = clock_ms();
      run.renderer().run_one(Stage::deform, partial);
      ms = clock_ms() - start;
    }
    costs.push_back({std::string(name), true, std::max(median(times) - before, 0.0)});
    before += costs.back().ms;
  }
  return costs;
}

}  // namespace

BenchResult bench(const std::filesystem::path& input, int repeats, bool heat_map,
                  const Options& options) {
  Run run(input, options);
  BenchResult result{};
  result.stages.resize(stage_count);
  std::array<std::vector<double>, stage_count> stages;
  std::vector<double> totals;
  const ScreenStages at_last = run.frame(run.frames()[1]).stages;
  run.for_each_frame([&](const Frame& frame, Renderer& renderer) {
    for (int repeat = 0; repeat < repeats; ++repeat) {
      const StageTimes times = renderer.run_stages(frame);
      for (std::size_t stage = 0; stage < stage_count; ++stage) {
        if (runs(frame.stages, static_cast<Stage>(stage))) stages[stage].push_back(times[stage]);
      }
      totals.push_back(std::accumulate(times.begin(), times.end(), 0.0));
    }
    // A stage that the last frame lacks is counted in the first that runs it.
    const bool is_last = frame.number == run.frames()[1];
    const MeteredRuns metered = count_stages(run, frame, repeats, result, [&](std::size_t stage) {
      return is_last ||
             (std::ssize(stages[stage]) == repeats && !runs(at_last, static_cast<Stage>(stage)));
    });
    if (!is_last) return;

    for (const Draw& draw : frame.draws) result.triangles += draw.mesh->triangles.size();
    result.tiles = tile_costs(metered, frame.size);
    result.timeline = timeline_of(*metered.back(), frame);
    if (heat_map) result.heat_map = heat_map_png(renderer.targets().final, result.tiles);
    result.deformers = deformer_costs(run, frame, repeats);
  });

  result.size = {run.size().width, run.size().height};
  result.isa = name_of(run.isa());
  result.profile = options.profile;
  result.threads = run.workers().threads();
  result.runs = static_cast<int>(totals.size());
  result.frame = timing_of(totals);
  for (std::size_t stage = 0; stage < stage_count; ++stage) {
    if (stages[stage].empty()) continue;
    result.stages[stage].name = names_of(Stage{})[stage];
    result.stages[stage].time = timing_of(stages[stage]);
  }
  std::erase_if(result.stages,
                [](const BenchResult::StageCost& cost) { return cost.name.empty(); });
  return result;
}

}  // namespace assay
