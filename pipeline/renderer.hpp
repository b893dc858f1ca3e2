#pragma once

#include "pipeline/stages.hpp"

namespace assay {

/// Wall time in milliseconds, by `Stage`.
using StageTimes = std::array<double, stage_count>;

/// The last stage to run, and the number of draws after which the camera's passes stop.
struct Stop {
  Stage stage = Stage::final;
  std::size_t draws = SIZE_MAX;
};

/// Where a frame stops for a stage's name, or for the last draw of that name. A draw is called
/// "object/material", and either half names it too. Throws, with a suggestion, if nothing matches.
Stop find_stop(const Frame& frame, std::string_view name);

/// Runs the stages in order, and owns their targets and the history.
class Renderer {
 public:
  /// `workers` must outlive it.
  Renderer(const Workers& workers, Isa isa, const Profile& profile);

  /// A frame that stops early leaves no trace in the history, so it can be rendered again.
  StageTimes render(const Frame& frame, const Stop& stop = {});
  /// Runs the frame again from the same history.
  StageTimes run_stages(const Frame& frame, const Stop& stop = {});
  /// Runs one stage again, on what the others have left.
  void run_one(Stage stage, const Frame& frame, std::size_t draws = SIZE_MAX);

  [[nodiscard]] const Targets& targets() const { return memory_.targets; }
  /// For looking into the frame that was rendered last.
  StageContext context(const Frame& frame) {
    return {frame, profile_, workers_, memory_, std::min(stop_.draws, frame.draws.size())};
  }
  [[nodiscard]] Stage last_stage() const { return stop_.stage; }

  /// What that frame started from.
  [[nodiscard]] const History& history() const { return memory_.history; }
  /// Makes the next frame start from this.
  void resume(const History& history);

 private:
  void advance_history(const Frame& frame);

  const Workers& workers_;
  Isa isa_;
  Profile profile_;
  RenderMemory memory_;
  Stop stop_;
  /// The targets hold a whole frame, which is not yet in the history.
  bool complete_ = false;
};

}  // namespace assay
