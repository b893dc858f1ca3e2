// An input with its options applied, ready to be rendered.
#pragma once

#include "api/source.hpp"
#include "core/float_mode.hpp"
#include "pipeline/renderer.hpp"

namespace assay {

/// Those that a glob matches, of all that exist by `last` stage. Throws if a glob matches none.
std::vector<TargetInfo> select_targets(std::span<const std::string> globs, Stage last);

/// An empty name is the fastest.
Isa choose_isa(const std::string& name);

class Run {
 public:
  Run(const std::filesystem::path& input, const Options& options);
  ~Run() { progress_(std::nullopt); }
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  [[nodiscard]] const std::filesystem::path& input() const { return source_.file; }
  [[nodiscard]] Size size() const { return source_.size; }
  [[nodiscard]] FileHashes files() const { return source_.files(); }
  [[nodiscard]] const Workers& workers() const { return workers_; }
  void set_meter(Meter* meter) { workers_.set_meter(meter); }
  [[nodiscard]] Isa isa() const { return isa_; }
  [[nodiscard]] std::array<int, 2> frames() const { return frames_; }
  [[nodiscard]] std::array<int, 2> all_frames() const { return source_.all_frames; }
  /// The chosen ones, and those of them that a frame has.
  [[nodiscard]] const std::vector<TargetInfo>& targets() const { return targets_; }
  [[nodiscard]] std::vector<TargetInfo> targets(const Frame& frame) const;
  /// Throws if a glob chooses only targets that none of these frames has.
  void require_targets(std::span<const int> numbers) const;
  /// Of the stages that can have shaped the frames visited so far.
  [[nodiscard]] std::map<std::string, int> stage_versions() const;

  /// Renders from the first frame on, and visits the chosen frames.
  void for_each_frame(const std::function<void(const Frame&, Renderer&)>& visit);

  /// Throws unless the input has these frames.
  void require_frames(int first, int last) const;
  [[nodiscard]] Frame frame(int number) const;
  [[nodiscard]] DeformerCosts costs(int number) const { return source_.costs(number); }
  [[nodiscard]] Renderer& renderer() { return renderer_; }

 private:
  std::function<void(const std::optional<Progress>&)> progress_;
  std::string until_;
  std::vector<std::string> globs_;
  Workers workers_;
  Isa isa_;
  Renderer renderer_;
  FrameSource source_;
  std::array<int, 2> frames_;
  std::vector<TargetInfo> targets_;
  std::set<Stage> ran_;
};

}  // namespace assay
