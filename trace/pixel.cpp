#include "trace/pixel.hpp"

#include "core/error.hpp"
#include "core/names.hpp"
#include "trace/fragments.hpp"

namespace assay {
namespace {

std::optional<NonFinite> first_non_finite(std::span<const TraceNode> stages) {
  std::optional<NonFinite> first;
  std::vector<std::string> path;
  walk_nodes(stages, [&](const TraceNode& node, int depth) {
    path.resize(depth);
    path.push_back(node.name);
    const auto* const origin = node.fact<std::string>("origin");
    if (origin != nullptr && !first) first = {*origin, path};
    return !first;
  });
  return first;
}

std::optional<std::array<int, 2>> history_pixel(const TraceNode& taa) {
  const TraceNode* const weight = find_node(taa.children, TraceNode::Kind::value, "history_weight");
  const TraceNode* const read = find_node(taa.children, TraceNode::Kind::value, "history_position");
  if (read == nullptr || (weight != nullptr && weight->value[0] == 0)) return std::nullopt;
  const std::vector<float>& position = read->value;
  // It counts from the first pixel's centre. Half way goes to the lower.
  const auto nearest = [](float x) { return max(to_int(-floor(0.5F - x)), 0); };
  return std::array{nearest(position.front()), nearest(position.back())};
}

void add_kept_targets(Stage stage, const StageContext& context, Vec2<int> pixel, TraceNode& node) {
  std::string reason = "nothing was drawn here";
  if (stage == Stage::effects) reason = "nothing was blended here";
  if (stage == Stage::taa) {
    reason = fmt::format("there is no history, so it is {}",
                         color_before(context.frame.stages, stage).name);
  }
  for (const TargetInfo& target : all_targets) {
    if (target.stage == stage && target.fixed_size == Size{} &&
        find_node(node.children, TraceNode::Kind::store, target.name) == nullptr) {
      node.children.push_back(
          kept_node(target.name, context.memory.targets.*target.image, pixel, reason));
    }
  }
}

TraceNode column_node(int column) {
  const bool color = column < color_columns;
  return {TraceNode::Kind::group,
          color ? "color_column" : "shadow_column",
          {},
          {{"slot", color ? column : column - color_columns}, {"column", column}}};
}

TraceNode sensor_read(const StageContext& context, const SensorUpdates& sensor, int column) {
  if (!sensor.empty()) return sensor[column];
  TraceNode node = column_node(column);
  node.children = {kept_node("sensor.state", context.memory.history.sensor_state, {column, 0},
                             "it is the state that the frame started from")};
  return node;
}

}  // namespace

SensorUpdates trace_sensor(const StageContext& context) {
  SensorUpdates updates;
  for (int first = 0; first < sensor_columns; first += lane_count) {
    Recording recording;
    trace_sensor_span(context, first, recording);
    for (int column = first; column < std::min(first + lane_count, sensor_columns); ++column) {
      TraceNode& node = updates.emplace_back(column_node(column));
      node.facts.push_back({"updated_in_frame", context.frame.number});
      node.children = nodes_of(recording, column - first, context);
      for (TraceNode& probe : node.children) {
        if (probe.kind != TraceNode::Kind::group) continue;
        probe.value = probe.children.back().value;
        make_details(probe.children);
      }
    }
  }
  return updates;
}

FrameTrace trace_frame(const StageContext& context, const SensorUpdates& sensor, Vec2<int> pixel) {
  FrameTrace trace{context.frame.number, {pixel.x, pixel.y}, {}, {}, {}};
  std::set<int> sensor_reads;
  for (const Stage stage : traced_stages) {
    if (!runs(context.frame.stages, stage)) continue;
    TraceNode& node =
        trace.stages.emplace_back(TraceNode{TraceNode::Kind::stage, std::string(name_of(stage))});
    if (const TracedSpan span = traced_span(stage, context)) {
      Recording recording;
      span(pixel.x & -lane_count, pixel.y, recording);
      node.children = nodes_of(recording, pixel.x % lane_count, context);
    }
    if (const std::unique_ptr<TracedPass> pass = TracedPass::of(stage, context)) {
      TracedFragments fragments = trace_fragments(*pass, pixel);
      sensor_reads.merge(fragments.sensor_reads);
      // Motion draws the G-buffer's triangles again, and the others lose again.
      if (stage == Stage::motion) {
        std::erase_if(fragments.nodes, [](const TraceNode& fragment) {
          return *fragment.fact<std::string>("fate") != "shown";
        });
      }
      append(node.children, std::move(fragments.nodes));
    }
    add_kept_targets(stage, context, pixel, node);
    if (stage == Stage::taa) trace.history_pixel = history_pixel(node);
  }
  TraceNode& sensor_stage =
      *std::ranges::find(trace.stages, name_of(Stage::sensor), &TraceNode::name);
  for (const int column : sensor_reads) {
    sensor_stage.children.push_back(sensor_read(context, sensor, column));
  }
  trace.first_non_finite = first_non_finite(trace.stages);
  return trace;
}

}  // namespace assay
