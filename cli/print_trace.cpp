#include "cli/print_trace.hpp"

#include <fmt/format.h>

#include "cli/print.hpp"
#include "cli/trace_json.hpp"
#include "cli/trace_lines.hpp"
#include "cli/verdict_json.hpp"
#include "cli/verdict_lines.hpp"

namespace assay {
namespace {

std::string indented(const TraceNode& node, int depth) {
  return std::string(2 * depth, ' ') + label_of(node);
}

/// The first, the later ones that differ and are no details, and the parents of those.
std::vector<TraceRow> differing_rows(std::span<const TraceRow> rows) {
  std::vector<TraceRow> kept;
  int child_depth = 0;
  for (std::size_t i = rows.size(); i-- > 0;) {
    if (i > 0 && (rows[i].detail || !rows[i].differs) && rows[i].depth >= child_depth) continue;
    child_depth = rows[i].depth;
    kept.push_back(rows[i]);
  }
  std::ranges::reverse(kept);
  return kept;
}

void print_side_by_side(std::span<const TraceRow> rows, bool verbose) {
  const auto cell = [&](const TraceNode* node) {
    return node == nullptr ? "-" : content_of(*node, verbose, verbose);
  };
  constexpr std::size_t widest = 48;
  std::size_t width = 0;
  for (const TraceRow& row : rows) width = std::max(width, std::min(cell(row.left).size(), widest));
  int frame = rows.front().frame;
  for (const TraceRow& row : rows) {
    if (std::exchange(frame, row.frame) != row.frame) fmt::print("\nframe {}\n", frame);
    std::string line = fmt::format("{} {:<31} {}", row.differs ? '*' : ' ',
                                   indented(row.either(), row.depth), cell(row.left));
    const std::size_t bar = 34 + width;
    if (line.size() > bar) print_line(std::exchange(line, ""));
    const std::string right = cell(row.right);
    print_line(right.empty() ? line : fmt::format("{:<{}} | {}", line, bar, right));
  }
}

}  // namespace

void print(const PixelTrace& trace, bool verbose, bool as_json) {
  if (as_json) return print_json(trace_json(trace));
  for (const FrameTrace& frame : trace) {
    fmt::print("{}{}\n", &frame == trace.data() ? "" : "\n", heading_of(frame));
    if (frame.first_non_finite) fmt::print("{}\n", warning_of(*frame.first_non_finite));
    walk_nodes(frame.stages, [&](const TraceNode& node, int depth) {
      if (node.detail && !verbose) return false;
      const bool bits = verbose || node.kind == TraceNode::Kind::value;
      print_line(fmt::format("{:<31} {}", indented(node, depth), content_of(node, bits, verbose)));
      return true;
    });
  }
}

void print(const std::array<PixelTrace, 2>& traces, bool verbose, bool as_json) {
  const std::vector<TraceRow> rows = align_traces(traces[0], traces[1]);
  const auto first = std::ranges::find(rows, true, &TraceRow::differs);
  const auto path = [&] { return path_to(rows, first - rows.begin()); };
  if (as_json) {
    Ordered json = trace_json(traces[0]);
    json["against"] = trace_json(traces[1]);
    const auto side = [](const TraceNode* node) {
      return node == nullptr ? Ordered() : node_json(*node);
    };
    json["first_difference"] = first == rows.end() ? Ordered()
                                                   : Ordered{{"frame", first->frame},
                                                             {"path", path()},
                                                             {"own", side(first->left)},
                                                             {"against", side(first->right)}};
    return print_json(json);
  }
  fmt::print("{}\n", heading_of(traces[0].front()));
  if (first == rows.end()) return fmt::print("the two traces are the same\n");
  fmt::print("the first difference is in frame {}, at {}\n", first->frame,
             printable(fmt::format("{}", fmt::join(path(), " > "))));
  print_side_by_side(verbose ? std::vector(first, rows.end()) : differing_rows({first, rows.end()}),
                     verbose);
}

void print(const PixelVerdict& verdict, const PixelQuery& query, const Options& options,
           bool verbose, bool as_json) {
  if (as_json) {
    const bool traced = !verdict.trace.empty();
    Ordered json = trace_json(traced ? verdict.trace : PixelTrace{{0, query.pixel, {}, {}, {}}});
    if (!traced) json["frame"] = options.frames ? Ordered(options.frames->front()) : Ordered();
    json["candidate"] = verdict_json(verdict);
    return print_json(json);
  }
  print(verdict.trace, verbose, false);
  if (!verdict.trace.empty()) print_line("");
  print_lines(verdict_lines(verdict));
}

}  // namespace assay
