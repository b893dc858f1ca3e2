// One frame of a candidate, stage by stage. The reference runs each stage on the candidate's own
// inputs, its result is judged against the candidate's, and then the candidate's takes its place.
#pragma once

#include "api/check.hpp"
#include "api/run.hpp"
#include "check/judge.hpp"

namespace assay {

/// What the frames of one check share.
struct CheckCase {
  const Workers& workers;
  Isa isa;
  /// None for the first.
  std::function<std::optional<Frame>(int)> frame_before;
  const Dump& dump;
  const External& external;
  const CheckOptions& how;
  Renderer& renderer;
  /// What follows the pixel in every command that replays one.
  std::vector<std::string> replay_arguments;
  std::string golden;
};

class Examination {
 public:
  /// Begins the frame in the renderer. One that is not `judged` only carries the history on.
  Examination(const CheckCase& shared, Frame frame, LooseHistory history, bool judged,
              std::vector<CheckFailure>& failures);

  /// `inspect(part)` is called while the renderer holds the reference's result for that part.
  FrameVerdict run(const std::function<void(const StagePart&)>& inspect = {});

  /// For `inspect`: on each of the part's targets that was dumped.
  void add_verdicts(const StagePart& part, Vec2<int> texel,
                    std::vector<PixelVerdict::Target>& verdicts) const;

  // These are for after `run`.

  /// Each stage on the candidate's inputs. None means all.
  [[nodiscard]] PixelTrace trace(Vec2<int> pixel, std::span<const std::string> stages);
  [[nodiscard]] PixelTrace trace_sensor_column(int column);
  /// Hands the renderer the next frame's history, and ends this examination.
  LooseHistory carry_on(bool bound_sensor);

 private:
  void read_dump();
  /// Calls `work` with the depth that the stage's passes draw against.
  void with_depth_for(Stage stage, const std::function<void()>& work);
  void render(Stage stage);
  void substitute(Stage stage);
  void judge(const StagePart& part, FrameVerdict& verdict);
  void judge_named_value(const std::string& title, FrameVerdict& verdict);

  /// Those that the part depends on through nothing that was dumped.
  [[nodiscard]] std::vector<const TargetInfo*> undumped_sources(const StagePart& part) const;
  [[nodiscard]] bool lacks_history(const StagePart& part) const;
  [[nodiscard]] TargetVerdict foresee(const StagePart& part, const TargetInfo& target) const;

  [[nodiscard]] Finding describe(const TexelFinding& finding, Format format) const;
  CheckFailure& add_failure(CheckFailure::Kind kind, Stage stage, std::string_view target,
                            std::string description);
  void add_pixel(CheckFailure& failure, const StagePart& part, const Finding& worst);
  void add_target_failure(const StagePart& part, const TargetInfo& target,
                          const TargetTally& tally);
  [[nodiscard]] bool wants_pictures() const;

  const CheckCase& shared_;
  Frame frame_;
  LooseHistory history_;
  bool judged_;
  std::vector<CheckFailure>& failures_;
  std::size_t first_failure_;
  DumpedTargets dumped_;
  /// Bit i is set if target i was dumped at another size.
  TargetBits misfits_ = 0;
  std::optional<Evidence> evidence_;
  /// The reference's own, which its later passes must draw against.
  Image own_depth_;
};

}  // namespace assay
