#pragma once

#include "pipeline/stages.hpp"

namespace assay {

/// Wall time in milliseconds, by `Stage`.
using StageTimes = std::array<double, stage_count>;

/// Runs the stages in order, and owns their targets.
class Renderer {
 public:
  /// `workers` must outlive it.
  Renderer(const Workers& workers, Isa isa, const Profile& profile);

  StageTimes render(const Frame& frame);
  /// Runs one stage again, on what the others have left. For benchmarks.
  void repeat(Stage stage, const Frame& frame);

  [[nodiscard]] const Targets& targets() const { return memory_.targets; }

 private:
  const Workers& workers_;
  Isa isa_;
  Profile profile_;
  RenderMemory memory_;
};

}  // namespace assay
