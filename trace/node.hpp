// A pixel's trace, as plain data. docs/debugging.md says what each kind of node holds.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/names.hpp"

namespace assay {

struct TraceFact {
  using Codes = std::vector<std::int64_t>;

  std::string key;
  std::variant<bool, std::int64_t, float, std::string, Codes> value;
  /// A short trace leaves it out.
  bool detail = false;

  bool operator==(const TraceFact&) const = default;
};

struct TraceNode {
  enum class Kind { stage, fragment, group, value, branch, read, comparison, tap, store, kept };

  Kind kind;
  std::string name;
  /// Up to four components.
  std::vector<float> value{};
  std::vector<TraceFact> facts{};
  /// A short trace leaves it out, with its children.
  bool detail = false;
  std::vector<TraceNode> children{};

  /// Null if it has none of that key and type.
  template <class Type>
  [[nodiscard]] const Type* fact(std::string_view key) const {
    const auto found = std::ranges::find(facts, key, &TraceFact::key);
    return found == facts.end() ? nullptr : std::get_if<Type>(&found->value);
  }
};

constexpr std::array<std::string_view, 10> names_of(TraceNode::Kind /*unused*/) {
  return {"stage", "fragment",   "group", "value", "branch",
          "read",  "comparison", "tap",   "store", "kept"};
}

/// Calls `visit(node, depth)` in reading order. It says whether to go into that node's children.
template <class Visit>
void walk_nodes(std::span<const TraceNode> nodes, Visit visit) {
  std::vector<std::span<const TraceNode>> levels{nodes};
  while (!levels.empty()) {
    if (levels.back().empty()) {
      levels.pop_back();
      continue;
    }
    const TraceNode& node = levels.back().front();
    levels.back() = levels.back().subspan(1);
    if (visit(node, static_cast<int>(levels.size()) - 1)) levels.emplace_back(node.children);
  }
}

/// The last in reading order, or null.
inline const TraceNode* find_node(std::span<const TraceNode> nodes, TraceNode::Kind kind,
                                  std::string_view name) {
  const TraceNode* found = nullptr;
  walk_nodes(nodes, [&](const TraceNode& node, int /*depth*/) {
    if (node.kind == kind && node.name == name) found = &node;
    return true;
  });
  return found;
}

struct NonFinite {
  /// With its operands, as in "divide(1, 0)".
  std::string operation;
  /// The names from the stage down to the first value that came of it.
  std::vector<std::string> path;
};

struct FrameTrace {
  int frame;
  std::array<int, 2> pixel;
  std::vector<TraceNode> stages;
  std::optional<NonFinite> first_non_finite;
  /// The one of the frame before that `taa` took most of its history from, if it took any.
  std::optional<std::array<int, 2>> history_pixel;
};

/// The frame that was asked for, and then those that it was followed back through.
using PixelTrace = std::vector<FrameTrace>;

}  // namespace assay
