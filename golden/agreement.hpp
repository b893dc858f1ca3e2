// How far two images of one format and size agree, in stored codes.
#pragma once

#include <functional>
#include <optional>

#include "pipeline/targets.hpp"

namespace assay {

struct Agreement {
  std::size_t texels = 0;
  std::size_t identical = 0;
  /// In every channel.
  std::size_t within_one = 0;
  /// Neighbouring floats are one apart.
  std::int64_t largest = 0;
  /// Of those that differ: the first in reading order, and the first with the `largest`.
  std::optional<Vec2<int>> first, worst;
};

/// Over the texels that `counts`, or all.
Agreement measure_agreement(const Image& a, const Image& b,
                            const std::function<bool(int, int)>& counts = {});

/// In the shadow maps and the G-buffer, only over the texels that either side has drawn to.
Agreement measure_where_drawn(const TargetInfo& target, const Targets& a, const Targets& b);

}  // namespace assay
