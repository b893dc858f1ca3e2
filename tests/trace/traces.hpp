// Traces of small scenes, and ways to look into them.
#pragma once

#include "api/debugger.hpp"
#include "tests/support/scenes.hpp"

namespace assay::test {

using NodeKind = TraceNode::Kind;

class Traces : public Scenes {
 protected:
  FrameTrace trace_of(std::string_view keys, int x, int y) {
    return trace_pixel(scene(keys), {{x, y}}, options).front();
  }
};

/// The last of that kind and name.
inline const TraceNode& node_in(std::span<const TraceNode> nodes, NodeKind kind,
                                std::string_view name) {
  const TraceNode* const node = find_node(nodes, kind, name);
  if (node == nullptr) fail("the trace has no {} called {}", name_of(kind), name);
  return *node;
}

inline const std::vector<TraceNode>& stage_in(const FrameTrace& trace, std::string_view name) {
  return node_in(trace.stages, NodeKind::stage, name).children;
}

inline const std::vector<float>& value_in(std::span<const TraceNode> nodes, std::string_view name) {
  return node_in(nodes, NodeKind::value, name).value;
}

template <class Type>
const Type& fact_of(const TraceNode& node, std::string_view key) {
  const Type* const fact = node.fact<Type>(key);
  if (fact == nullptr) fail("{} has no fact called {}", node.name, key);
  return *fact;
}

}  // namespace assay::test
