#include "trace/difference.hpp"

#include <bit>
#include <span>
#include <utility>

namespace assay {
namespace {

using Nodes = std::span<const TraceNode>;

bool same_content(const TraceNode& a, const TraceNode& b) {
  const auto bits = [](float x) { return std::bit_cast<std::uint32_t>(x); };
  // A reason only puts other values into words, and a draw's number moves with the draws before it.
  const auto same_fact = [](const TraceFact& p, const TraceFact& q) {
    return p == q ||
           (p.key == q.key && (p.key == "margin" || p.key == "reason" || p.key == "draw"));
  };
  return std::ranges::equal(a.value, b.value, {}, bits, bits) &&
         std::ranges::equal(a.facts, b.facts, same_fact);
}

bool same_step(const TraceNode& a, const TraceNode& b) {
  return a.kind == b.kind && a.name == b.name;
}

bool same_thing(const TraceNode& a, const TraceNode& b) {
  const auto* const own = a.fact<std::int64_t>("triangle");
  const auto* const other = b.fact<std::int64_t>("triangle");
  return same_step(a, b) && (own == nullptr || other == nullptr || *own == *other);
}

/// Siblings that are yet to be laid out.
struct Level {
  Nodes left, right;
  bool left_hidden, right_hidden;

  /// Takes the next node from one side, or from both if they are partners.
  std::array<const TraceNode*, 2> take() {
    const auto distance = [](Nodes from, Nodes among) {
      if (from.empty()) return SIZE_MAX;
      const auto found = std::ranges::find_if(
          among, [&](const TraceNode& node) { return same_thing(from.front(), node); });
      return found == among.end() ? SIZE_MAX : static_cast<std::size_t>(found - among.begin());
    };
    const auto pop = [](Nodes& nodes) { return std::exchange(nodes, nodes.subspan(1)).data(); };
    if (right.empty()) return {pop(left), nullptr};
    if (left.empty()) return {nullptr, pop(right)};
    const std::size_t left_waits = distance(left, right);
    const std::size_t right_waits = distance(right, left);
    if (left_waits == right_waits && same_step(left.front(), right.front())) {
      return {pop(left), pop(right)};
    }
    if (left_waits >= right_waits) return {pop(left), nullptr};
    return {nullptr, pop(right)};
  }
};

void align_frame(int frame, Nodes left, Nodes right, std::vector<TraceRow>& rows) {
  const auto children = [](const TraceNode* node) {
    return node == nullptr ? Nodes() : node->children;
  };
  const auto hidden = [](const TraceNode* node) { return node == nullptr || node->detail; };
  std::vector<Level> levels{{left, right, false, false}};
  while (!levels.empty()) {
    Level& level = levels.back();
    if (level.left.empty() && level.right.empty()) {
      levels.pop_back();
      continue;
    }
    const auto [a, b] = level.take();
    const Level inner{children(a), children(b), level.left_hidden || hidden(a),
                      level.right_hidden || hidden(b)};
    rows.push_back({frame, static_cast<int>(levels.size()) - 1, a, b,
                    a == nullptr || b == nullptr || !same_content(*a, *b),
                    inner.left_hidden && inner.right_hidden});
    levels.push_back(inner);
  }
}

}  // namespace

std::vector<TraceRow> align_traces(const PixelTrace& left, const PixelTrace& right) {
  std::vector<TraceRow> rows;
  for (std::size_t i = 0; i < std::max(left.size(), right.size()); ++i) {
    const auto stages = [&](const PixelTrace& trace) {
      return i < trace.size() ? trace[i].stages : Nodes();
    };
    align_frame((i < left.size() ? left : right)[i].frame, stages(left), stages(right), rows);
  }
  return rows;
}

std::vector<std::string> path_to(const std::vector<TraceRow>& rows, std::size_t row) {
  std::vector<std::string> path;
  for (const TraceRow& earlier : std::span(rows).first(row + 1)) {
    path.resize(earlier.depth + 1);
    path.back() = earlier.either().name;
  }
  return path;
}

}  // namespace assay
