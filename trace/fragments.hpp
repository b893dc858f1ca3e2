// The fragments that a pass brings to one pixel, as nodes.
#pragma once

#include <set>

#include "trace/traced_stages.hpp"

namespace assay {

struct TracedFragments {
  std::vector<TraceNode> nodes;
  /// The columns of `sensor.state` that those which show have read.
  std::set<int> sensor_reads;
};

TracedFragments trace_fragments(const TracedPass& pass, Vec2<int> pixel);

}  // namespace assay
