#pragma once

#include <nlohmann/json.hpp>

#include "api/debugger.hpp"

namespace assay {

/// An array of `describe(node)`, each with the same for its own under "children". A node for which
/// that gives null is left out.
template <class Describe>
nlohmann::ordered_json nest_json(std::span<const TraceNode> nodes, Describe describe) {
  nlohmann::ordered_json top = nlohmann::ordered_json::array();
  std::vector<nlohmann::ordered_json*> parents;
  walk_nodes(nodes, [&](const TraceNode& node, int depth) {
    nlohmann::ordered_json own = describe(node);
    if (own.is_null()) return false;
    parents.resize(depth);
    parents.push_back(
        &(depth == 0 ? top : (*parents.back())["children"]).emplace_back(std::move(own)));
    return true;
  });
  return top;
}

}  // namespace assay
