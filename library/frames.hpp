// What lies behind a frame of the library, and the order in which frames may come.
#pragma once

#include <assay/assay.hpp>

#include "api/source.hpp"

namespace assay::api {

struct Frame::State {
  assay::Frame frame;
  /// Null if it was built.
  std::shared_ptr<const FrameSource> source;
  /// What a built one follows. It is only compared, so that a long run keeps no frames alive.
  std::weak_ptr<const State> previous;

  [[nodiscard]] bool follows(const std::shared_ptr<const State>& other) const;
};

/// Calls `run` on those frames that must come between `last`, which may be null, and `next`.
/// Throws if they are not to be had.
void lead_up(const std::shared_ptr<const Frame::State>& last, const Frame::State& next,
             const std::function<void(const assay::Frame&)>& run);

Warn or_stderr(const Warn& warn);

}  // namespace assay::api
