// Times the stages of the renderer's current frame.
#pragma once

#include <array>
#include <map>

#include "gpu/renderer.hpp"

namespace assay::gpu {

enum class Clock {
  /// Timestamps on a GPU that has them, and otherwise the wall.
  automatic,
  /// Each stage is submitted alone, and timed until its fence is signalled.
  wall,
  timestamps,
};

constexpr std::array<std::string_view, 3> names_of(Clock /*unused*/) {
  return {"auto", "wall", "timestamps"};
}

struct Timings {
  double frame_ms = 0;
  std::map<Stage, double> stage_ms;
  Clock clock = Clock::wall;
  int repeats = 0;
};

/// Medians of `repeats` runs. The frame must have run once, as some drivers compile at a draw.
Timings time_frame(const Device& device, Renderer& renderer, Clock clock, int repeats);

}  // namespace assay::gpu
