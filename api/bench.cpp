#include <algorithm>
#include <numeric>

#include "api/run.hpp"
#include "core/names.hpp"

namespace assay {
namespace {

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace

BenchResult bench(const std::filesystem::path& input, int repeats, const Options& options) {
  Run run(input, options);
  std::array<std::vector<double>, stage_count> stages;
  std::vector<double> totals;
  std::size_t triangles = 0;
  run.for_each_frame([&](const Frame& frame, Renderer& renderer) {
    triangles = 0;
    for (const Draw& draw : frame.draws) triangles += draw.mesh->triangles.size();
    for (int repeat = 0; repeat < repeats; ++repeat) {
      const StageTimes times = renderer.run_stages(frame);
      for (std::size_t stage = 0; stage < stage_count; ++stage) {
        stages[stage].push_back(times[stage]);
      }
      totals.push_back(std::accumulate(times.begin(), times.end(), 0.0));
    }
  });

  BenchResult result{{run.size().width, run.size().height},
                     std::string(name_of(run.isa())),
                     run.workers().threads(),
                     triangles,
                     static_cast<int>(totals.size()),
                     median(totals),
                     {}};
  for (std::size_t stage = 0; stage < stage_count; ++stage) {
    result.stages.push_back({std::string(names_of(Stage{})[stage]), median(stages[stage])});
  }
  return result;
}

}  // namespace assay
