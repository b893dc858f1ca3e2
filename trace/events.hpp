// From what a tracer has recorded of a quad to the nodes of one of its lanes.
#pragma once

#include "core/traced.hpp"
#include "pipeline/stages.hpp"
#include "trace/node.hpp"

namespace assay {

using Recording = Tracer<Traced>;

/// Calls `visit` with each event that concerns the lane.
template <class Visit>
void for_each_event(const Recording& recording, int lane, Visit visit) {
  int skipped_depth = 0;
  for (const Recording::Event& event : recording.events()) {
    const auto* const begin = std::get_if<Recording::Begin>(&event);
    if (begin != nullptr && (skipped_depth > 0 || !begin->where[lane].value)) {
      ++skipped_depth;
    } else if (skipped_depth == 0) {
      std::visit(visit, event);
    } else if (std::holds_alternative<Recording::End>(event)) {
      --skipped_depth;
    }
  }
}

/// `material` holds the textures that were read, if any were.
std::vector<TraceNode> nodes_of(const Recording& recording, int lane, const StageContext& context,
                                const Material* material = nullptr);

TraceNode value_node(std::string_view name, std::vector<float> value, bool detail = false);

/// A texel that the stage did not compute, and why it holds what it does.
TraceNode kept_node(std::string_view target, const Image& image, Vec2<int> at, std::string reason);

inline void make_details(std::vector<TraceNode>& nodes) {
  for (TraceNode& node : nodes) node.detail = true;
}

inline void append(std::vector<TraceNode>& nodes, std::vector<TraceNode> more) {
  std::ranges::move(more, std::back_inserter(nodes));
}

}  // namespace assay
