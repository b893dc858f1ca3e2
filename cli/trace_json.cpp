#include "cli/trace_json.hpp"

#include <cmath>

#include "cli/trace_lines.hpp"

namespace assay {
namespace {

/// An array of `describe(node)`, each with the same for its own under "children". A node for which
/// that gives null is left out.
template <class Describe>
Ordered nest_json(std::span<const TraceNode> nodes, Describe describe) {
  Ordered top = Ordered::array();
  std::vector<Ordered*> parents;
  walk_nodes(nodes, [&](const TraceNode& node, int depth) {
    Ordered own = describe(node);
    if (own.is_null()) return false;
    parents.resize(depth);
    parents.push_back(
        &(depth == 0 ? top : (*parents.back())["children"]).emplace_back(std::move(own)));
    return true;
  });
  return top;
}

Ordered json_of(float number) { return number_json(static_cast<double>(number)); }
Ordered json_of(const auto& other) { return other; }

Ordered frame_json(const FrameTrace& trace) {
  Ordered json{{"frame", trace.frame},
               {"pixel", trace.pixel},
               {"first_non_finite", nullptr},
               {"history_pixel", trace.history_pixel ? Ordered(*trace.history_pixel) : Ordered()}};
  if (const auto& first = trace.first_non_finite) {
    json["first_non_finite"] = {{"operation", first->operation}, {"path", first->path}};
  }
  json["stages"] = nest_json(trace.stages, node_json);
  return json;
}

}  // namespace

Ordered number_json(double number) {
  if (std::isnan(number)) return "nan";
  if (std::isinf(number)) return number > 0 ? "inf" : "-inf";
  return number;
}

Ordered node_json(const TraceNode& node) {
  Ordered json{{node.kind == TraceNode::Kind::value ? "name" : name_of(node.kind), node.name}};
  for (const float part : node.value) {
    (node.value.size() == 1 ? json["value"] : json["value"].emplace_back()) = json_of(part);
    (node.value.size() == 1 ? json["bits"] : json["bits"].emplace_back()) = bits_of(part);
  }
  for (const TraceFact& fact : node.facts) {
    json[fact.key] = std::visit([](const auto& value) { return json_of(value); }, fact.value);
  }
  return json;
}

Ordered trace_json(const PixelTrace& trace) {
  Ordered json = frame_json(trace.front());
  Ordered& history = json["history"] = Ordered::array();
  for (std::size_t i = 1; i < trace.size(); ++i) history.push_back(frame_json(trace[i]));
  return json;
}

Ordered trace_for_page(const FrameTrace& trace, bool verbose) {
  const auto describe = [&](const TraceNode& node) {
    if (node.detail && !verbose) return Ordered();
    const auto* const fate = node.fact<std::string>("fate");
    return Ordered{{"kind", fate != nullptr && *fate != "shown" ? "lost" : name_of(node.kind)},
                   {"label", label_of(node)},
                   {"content", content_of(node, verbose, verbose)},
                   {"detail", node.detail}};
  };
  return {{"heading", heading_of(trace)},
          {"warning", trace.first_non_finite ? warning_of(*trace.first_non_finite) : ""},
          {"history_pixel", trace.history_pixel ? Ordered(*trace.history_pixel) : Ordered()},
          {"stages", nest_json(trace.stages, describe)}};
}

}  // namespace assay
