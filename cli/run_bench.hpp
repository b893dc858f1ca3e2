#pragma once

#include "api/bench.hpp"

namespace assay {

/// Paths that are not wanted are empty.
struct BenchRequest {
  int repeats = 9;
  std::filesystem::path saved_run;
  std::filesystem::path trace;
  std::filesystem::path heat_map;
};

/// Measures, prints, and writes the files that were asked for.
void run_bench(const std::filesystem::path& input, const BenchRequest& request,
               const Options& options, bool as_json);

}  // namespace assay
