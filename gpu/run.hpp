// One run of the program, from the bundle to the dump and the timings.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gpu/bench.hpp"
#include "gpu/dump.hpp"

namespace assay::gpu {

struct Options {
  std::string bundle;
  /// Each of these four may be empty.
  std::string output;
  std::string frames;
  std::string device;
  std::string shaders;
  std::vector<std::string> targets{"*"};
  bool validate = false;
  bool bench = false;
  int repeats = 9;
  Clock clock = Clock::automatic;
};

struct Outcome {
  /// Its handle is no longer valid.
  PhysicalDevice device;
  Size size;
  FrameRange frames;
  std::vector<DumpedFrame> dumped;
  /// What the first of those started from.
  std::vector<DumpedTarget> history;
  /// Of the last frame.
  std::optional<Timings> timings;
  /// Validation's warnings and errors. With any, the dump is not written.
  int problems = 0;
};

Outcome run(const Options& options);

}  // namespace assay::gpu
