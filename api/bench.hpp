// Measures a frame: what each stage, material and tile costs.
#pragma once

#include <map>

#include "api/assay.hpp"

namespace assay {

/// Wall time over several runs.
struct Timing {
  /// The median.
  double ms = 0;
  /// How far one run strays from it, as a standard deviation. It takes three runs to tell.
  std::optional<double> noise_ms;
};

/// Of one run. `core/meter.hpp` says what each count is.
struct Effort {
  /// Summed over the threads.
  double thread_ms = 0;
  std::size_t triangles = 0;
  std::size_t quads = 0;
  std::size_t lanes = 0;
  std::size_t pixels = 0;
  std::size_t texture_reads = 0;
};

struct BenchResult {
  struct StageCost {
    std::string name;
    Timing time;
    Effort effort;
    /// What is left is shared, such as clearing and storing tiles.
    std::map<std::string, Effort> materials;
  };

  /// A stage, or one of the jobs that it gave to a thread.
  struct Span {
    std::string name;
    /// Absent for a stage.
    std::optional<int> thread;
    double start_ms;
    double ms;
  };

  struct Tiles {
    int side;
    std::array<int, 2> count;
    /// In reading order. Vertex work and shadow maps belong to no tile.
    std::vector<double> ms;
  };

  struct DeformerCost {
    std::string name;
    /// Otherwise it runs on one thread before the frame, and is no part of the frame's time.
    bool in_stage;
    double ms;
  };

  std::array<int, 2> size;
  std::string isa;
  std::string profile;
  int threads;
  std::size_t triangles;
  int runs;
  Timing frame;
  std::vector<StageCost> stages;
  /// The rest are of the last frame.
  std::vector<DeformerCost> deformers;
  Tiles tiles;
  std::vector<Span> timeline;
  /// A PNG, if it was asked for.
  std::string heat_map;
};

/// Times each of the chosen frames `repeats` times, after one run that is not counted. Further runs
/// of the last frame, which are slowed by the counting, give the efforts, tiles and timeline.
BenchResult bench(const std::filesystem::path& input, int repeats, bool heat_map,
                  const Options& options);

/// In the Trace Event Format, which Perfetto and Chrome open.
std::string format_timeline(const BenchResult& result);

/// The times in what `assay bench --json` or `assay-vulkan --bench --json` printed.
struct SavedRun {
  std::map<std::string, Timing> times;
  /// Those of size, triangles, isa, profile and threads that it has, as JSON.
  std::map<std::string, std::string> settings;
};

SavedRun read_saved_run(const std::filesystem::path& file);

struct BenchComparison {
  struct Change {
    /// A stage, or "frame".
    std::string name;
    Timing before;
    Timing now;
    /// A smaller difference than this may be noise. Absent if either run's noise is unknown.
    std::optional<double> margin_ms;
    /// "faster", "slower", "within noise" or "noise unknown".
    std::string verdict;
  };

  std::vector<Change> changes;
  /// A sentence for each setting in which the two runs differ.
  std::vector<std::string> differences;
};

BenchComparison compare(const SavedRun& before, const BenchResult& now);

}  // namespace assay
