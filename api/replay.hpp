// Goes to any frame of an input, forwards or back, and traces pixels there.
#pragma once

#include <map>

#include "api/debugger.hpp"
#include "api/run.hpp"
#include "trace/pixel.hpp"

namespace assay {

void require_valid_query(const std::filesystem::path& input, Size size, const PixelQuery& query);
/// Throws if the frame does not run one of these stages.
void require_run_stages(const Run& run, int frame, std::span<const std::string> stages);

class Replay {
 public:
  /// Unless `keep_all`, going back to a frame that no query asked for starts again from frame 0.
  Replay(const std::filesystem::path& input, const Options& options, bool keep_all);

  [[nodiscard]] const Run& run() const { return run_; }

  /// Throws unless the query could be answered. It renders nothing.
  void require_valid(int frame, const PixelQuery& query) const;
  PixelTrace trace(int frame, const PixelQuery& query);
  const Targets& targets(int frame);

 private:
  /// What a frame starts from.
  struct Checkpoint {
    History history;
    SensorUpdates sensor;
  };

  void seek(int number);
  void step(int number);
  void remember(int number);

  Run run_;
  /// The one that the renderer holds.
  std::optional<Frame> frame_;
  /// Of the frame before that.
  SensorUpdates sensor_;

  std::map<int, Checkpoint> checkpoints_;
  /// Frames get a checkpoint from this one on, at multiples of `stride_`.
  int keep_from_;
  int stride_ = 1;
};

}  // namespace assay
