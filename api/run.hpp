// An input with its options applied, ready to be rendered.
#pragma once

#include "animation/animator.hpp"
#include "api/assay.hpp"
#include "core/float_mode.hpp"
#include "pipeline/renderer.hpp"

namespace assay {

/// Those that a glob matches, of all that exist by `last` stage. Throws if a glob matches none.
std::vector<TargetInfo> select_targets(std::span<const std::string> globs, Stage last);

class Run {
 public:
  Run(std::filesystem::path input, const Options& options);

  [[nodiscard]] const std::filesystem::path& input() const { return input_; }
  [[nodiscard]] const Scene& scene() const { return animator_.scene(); }
  [[nodiscard]] const Workers& workers() const { return workers_; }
  [[nodiscard]] Isa isa() const { return isa_; }
  [[nodiscard]] std::array<int, 2> frames() const { return frames_; }
  [[nodiscard]] int frame_count() const;
  [[nodiscard]] const std::vector<TargetInfo>& targets() const { return targets_; }

  /// Renders from frame 0 on, and visits the chosen frames.
  void for_each_frame(const std::function<void(const Frame&, Renderer&)>& visit);

  /// Throws unless the scene has these frames.
  void require_frames(int first, int last) const;
  [[nodiscard]] Frame frame(int number) const;
  [[nodiscard]] Renderer& renderer() { return renderer_; }

 private:
  std::filesystem::path input_;
  std::string until_;
  Workers workers_;
  Isa isa_;
  Renderer renderer_;
  Animator animator_;
  std::array<int, 2> frames_;
  std::vector<TargetInfo> targets_;
};

}  // namespace assay
