// Lays two traces of a pixel beside each other.
#pragma once

#include "trace/node.hpp"

namespace assay {

/// Either side is null where only the other has the node.
struct TraceRow {
  int frame;
  /// 0 for a stage.
  int depth;
  const TraceNode* left;
  const TraceNode* right;
  bool differs;
  /// A short trace would leave it out on both sides.
  bool detail;

  [[nodiscard]] const TraceNode& either() const { return left != nullptr ? *left : *right; }
};

/// Every node of both, in reading order. The rows point into the traces. How near a branch was to
/// flipping does not count as a difference.
std::vector<TraceRow> align_traces(const PixelTrace& left, const PixelTrace& right);

/// The names from the stage down to a row.
std::vector<std::string> path_to(const std::vector<TraceRow>& rows, std::size_t row);

}  // namespace assay
