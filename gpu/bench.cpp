#include "gpu/bench.hpp"

#include <algorithm>
#include <vector>

#include "core/error.hpp"

namespace assay::gpu {
namespace {

Timings time_by_wall(Renderer& renderer) {
  Timings run;
  for (const Stage stage : renderer.stages()) {
    renderer.record(stage);
    run.stage_ms[stage] = renderer.commands().submit();
    run.frame_ms += run.stage_ms[stage];
  }
  return run;
}

Timings time_by_timestamps(const Device& device, Renderer& renderer) {
  const std::vector<Stage> stages = renderer.stages();
  std::vector<std::uint64_t> ticks(stages.size() + 1);
  const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                   .queryCount = static_cast<std::uint32_t>(ticks.size())};
  const Owned<VkQueryPool, vkDestroyQueryPool> pool(device.get(), vkCreateQueryPool, info,
                                                    "create a query pool");
  VkCommandBuffer commands = renderer.commands().record();
  vkCmdResetQueryPool(commands, pool.get(), 0, ticks.size());
  for (std::uint32_t i = 0; i < ticks.size(); ++i) {
    vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, pool.get(), i);
    // Stages that overlapped would be charged for each other's work.
    wait_for_stages(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT);
    if (i < stages.size()) renderer.record(stages[i]);
  }
  Timings run{.frame_ms = renderer.commands().submit()};
  check(vkGetQueryPoolResults(device.get(), pool.get(), 0, ticks.size(),
                              std::span(ticks).size_bytes(), ticks.data(), sizeof ticks[0],
                              VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
        "read timestamps");

  const std::uint64_t valid = ~std::uint64_t{0} >> (64 - device.timestamp_bits());
  const double tick_ms = static_cast<double>(device.limits().timestampPeriod) * 1e-6;
  for (std::size_t i = 0; i < stages.size(); ++i) {
    run.stage_ms[stages[i]] =
        static_cast<double>((ticks.at(i + 1) - ticks.at(i)) & valid) * tick_ms;
  }
  return run;
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace

Timings time_frame(const Device& device, Renderer& renderer, Clock clock, int repeats) {
  const bool has_timestamps = device.timestamp_bits() > 0;
  if (clock == Clock::automatic) {
    // A software driver may write a timestamp while its threads still hold earlier work.
    const bool software = device.physical().properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    clock = has_timestamps && !software ? Clock::timestamps : Clock::wall;
  }
  if (clock == Clock::timestamps && !has_timestamps) {
    fail("{} has no timestamps", device.physical().name());
  }

  std::vector<double> frames;
  std::map<Stage, std::vector<double>> stages;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const Timings run =
        clock == Clock::wall ? time_by_wall(renderer) : time_by_timestamps(device, renderer);
    frames.push_back(run.frame_ms);
    for (const auto& [stage, ms] : run.stage_ms) stages[stage].push_back(ms);
  }
  Timings medians{.frame_ms = median_of(frames), .clock = clock, .repeats = repeats};
  for (const auto& [stage, times] : stages) medians.stage_ms[stage] = median_of(times);
  return medians;
}

}  // namespace assay::gpu
