#include "trace/fragments.hpp"

#include <fmt/format.h>

#include "core/names.hpp"
#include "pipeline/deformers.hpp"
#include "raster/pixel_history.hpp"

namespace assay {
namespace {

TraceNode vector_node(std::string_view name, const Vec3f& v) {
  return value_node(name, {v.x, v.y, v.z});
}

/// How far each deformer moved the triangle's centre, and the most that it turned a normal.
TraceNode deformers_node(const std::array<std::vector<DeformedVertex>, 3>& paths) {
  TraceNode group{TraceNode::Kind::group, "deformers"};
  for (std::size_t step = 1; step < paths[0].size(); ++step) {
    Vec3f moved{0, 0, 0};
    float turned = 0;
    for (const std::vector<DeformedVertex>& path : paths) {
      const DeformedVertex& from = path[step - 1];
      const DeformedVertex& to = path[step];
      moved = moved + (to.position - from.position) * (1.0F / 3);
      const Vec3f across = cross(from.normal, to.normal);
      turned = max(turned, atan2(sqrt(dot(across, across)), dot(from.normal, to.normal)));
    }
    group.children.push_back(
        vector_node(fmt::format("moved_by_{}", paths[0][step].deformer), moved));
    group.children.back().facts.push_back({"degrees", turned * (180 / pi)});
  }
  return group;
}

class FragmentTracer {
 public:
  FragmentTracer(const TracedPass& pass, Vec2<int> pixel)
      : pass_(pass),
        program_(pass.program()),
        context_(program_.context()),
        history_(pixel_history(pass.pass(), program_, pixel, context_.workers)) {
    tile_->area = history_.area;
    program_.open(*tile_);
  }

  TracedFragments run() {
    for (const auto& [draw, count] : history_.dropped) {
      result_.nodes.push_back(
          {TraceNode::Kind::fragment,
           context_.frame.draws[program_.draws()[draw]].name(),
           {},
           {{"fate", "dropped"},
            {"reason", fmt::format("{} of its triangles have a corner that is not finite", count)},
            {"origin", "the transforming of vertices", true}}});
    }
    for (auto touch = history_.touches.begin(); touch != history_.touches.end(); ++touch) {
      const bool overwritable = touch->fate == Fate::passed &&
                                pass_.pass().draws[touch->fragments.draw].shading == Shading::last;
      const auto end = history_.touches.end();
      const auto next =
          overwritable ? std::ranges::find(touch + 1, end, Fate::passed, &Touch::fate) : end;
      result_.nodes.push_back(fragment_node(*touch, next == end ? nullptr : &*next));
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::int64_t triangle_of(const Touch& touch) const {
    return program_.draw_of(touch.fragments).first_triangle + touch.fragments.triangle[0];
  }

  [[nodiscard]] std::string title_of(const Touch& touch) const {
    const Draw& draw = program_.draw_of(touch.fragments);
    return draw.name() + (draw.hull ? " (outline)" : "");
  }

  [[nodiscard]] std::vector<TraceFact> fate_of(const Touch& touch, const Touch* over,
                                               std::span<const TraceNode> tests) const {
    const auto lost = [](const char* fate, std::string reason) {
      return std::vector<TraceFact>{{"fate", fate}, {"reason", std::move(reason)}};
    };
    const float depth = from_bits(touch.depth);
    const auto dithered = [](const TraceNode& node) {
      return node.name == "dither_discard" && *node.fact<bool>("taken");
    };
    switch (touch.fate) {
      case Fate::clipped:
        return lost(
            "clipped",
            fmt::format("its depth {} is past the {} plane", depth,
                        (depth < 0) != context_.frame.conventions.reversed_z ? "near" : "far"));
      case Fate::culled:
        return lost("culled",
                    touch.fragments.front[0] ? "it is a front face" : "it is a back face");
      case Fate::discarded:
        return lost("discarded", std::ranges::any_of(tests, dithered) ? "by dither" : "by alpha");
      case Fate::stencil_test:
        return lost("stencil_test", fmt::format("the stencil holds {:#04x}", touch.before.stencil));
      case Fate::depth_test:
        return lost("depth_test", fmt::format("its depth {} fails against {}", depth,
                                              from_bits(touch.before.depth)));
      case Fate::passed: break;
    }
    if (over == nullptr) return {{"fate", "shown"}};
    return lost("overdrawn",
                fmt::format("by {}, triangle {}", title_of(*over), triangle_of(*over)));
  }

  [[nodiscard]] TraceNode vertex_node(const Fragments& fragments, std::uint32_t index,
                                      std::span<const DeformedVertex> path) const {
    const Draw& draw = program_.draw_of(fragments);
    const Mesh& mesh = draw.trail.empty() ? *draw.mesh : *draw.trail.front().mesh;
    const DrawVertices& vertices = program_.vertices_of(fragments);
    TraceNode node{TraceNode::Kind::group, "vertex", {}, {{"index", std::int64_t{index}}}, true};
    const auto add = [&](std::string_view name, std::span<const Vec4f> stream, int components) {
      if (stream.empty()) return;
      const auto parts = std::bit_cast<std::array<float, 4>>(stream[index]);
      node.children.push_back(value_node(name, {parts.begin(), parts.begin() + components}));
    };
    add("rest_position", mesh.positions, 3);
    add("rest_normal", mesh.normals, 3);
    add("uvs", mesh.uvs, 4);
    add("color", mesh.colors, 4);
    for (const DeformedVertex& step : path.subspan(path.size() > 1 ? 0 : 1)) {
      node.children.push_back({TraceNode::Kind::group,
                               fmt::format("after_{}", step.deformer),
                               {},
                               {},
                               false,
                               {vector_node("deformed_position", step.position),
                                vector_node("deformed_normal", step.normal)}});
    }
    add("world_position", vertices.world, 3);
    add("world_normal", vertices.normals, 3);
    add("previous_world_position", vertices.previous_world, 3);
    add("clip_position", vertices.clip, 4);
    return node;
  }

  /// Of the fragment's own lane, from what `work` records.
  template <class Work>
  [[nodiscard]] std::vector<TraceNode> record(const Fragments& fragments, Work work) const {
    Recording recording;
    work(recording);
    return nodes_of(recording, history_.lane, context_, &program_.material_of(fragments));
  }

  /// All that is known before its material runs.
  [[nodiscard]] std::vector<TraceNode> inputs_of(const Touch& touch) const {
    const Fragments& fragments = touch.fragments;
    std::vector<TraceNode> nodes;
    std::array<std::vector<DeformedVertex>, 3> paths;
    for (const std::uint32_t index : *fragments.indices[0]) {
      std::vector<DeformedVertex>& path = paths[nodes.size()];
      path = follow_vertex(context_.frame, program_.draw_of(fragments), context_.profile, index);
      nodes.push_back(vertex_node(fragments, index, path));
    }
    if (paths[0].size() > 1) nodes.push_back(deformers_node(paths));
    append(nodes, record(fragments, [&](Recording& recording) {
             pass_.interpolate(fragments, recording);
             recording.detail("fragment_depth", Traced(from_bits(touch.depth)));
             recording.detail("depth_before", Traced(from_bits(touch.before.depth)));
             recording.detail("depth_after", Traced(from_bits(touch.after.depth)));
           }));
    return nodes;
  }

  std::vector<TraceNode> shade(const Touch& touch) {
    return record(touch.fragments, [&](Recording& recording) {
      pass_.shade(touch.fragments, *tile_, recording);
      if (pass_.pass().stencil == nullptr) return;
      recording.store("gbuffer.depth", Traced(from_bits(touch.depth)), touch.after.depth);
      recording.store_code("gbuffer.stencil", touch.after.stencil);
    });
  }

  TraceNode fragment_node(const Touch& touch, const Touch* over) {
    const Fragments& fragments = touch.fragments;
    const Draw& draw = program_.draw_of(fragments);
    const bool shown = touch.fate == Fate::passed && over == nullptr;
    TraceNode node{TraceNode::Kind::fragment, title_of(touch)};
    node.children = inputs_of(touch);

    std::vector<TraceNode> tests = record(fragments, [&](Recording& recording) {
      if (touch.fate >= Fate::discarded) pass_.discard(fragments, recording);
    });
    node.facts = {{"object", draw.object_name, true},
                  {"material", draw.material_name, true},
                  {"type", std::string(name_of(type_of(program_.material_of(fragments)))), true},
                  {"draw", static_cast<std::int64_t>(program_.draws()[fragments.draw]), true},
                  {"triangle", triangle_of(touch)},
                  {"front", fragments.front[0], true}};
    if (pass_.pass().stencil != nullptr) {
      node.facts.push_back({"stencil_before", touch.before.stencil, true});
      node.facts.push_back({"stencil_after", touch.after.stencil, true});
    }
    std::ranges::move(fate_of(touch, over, tests), std::back_inserter(node.facts));

    if (touch.fate == Fate::discarded) make_details(node.children);
    append(node.children, std::move(tests));
    if (touch.fate == Fate::passed) append(node.children, shade(touch));
    if (!shown && touch.fate != Fate::discarded) make_details(node.children);
    if (shown) {
      const std::vector<int>& reads = program_.constants_of(fragments).sensor_reads;
      if (!draw.hull) result_.sensor_reads.insert(reads.begin(), reads.end());
    }
    return node;
  }

  const TracedPass& pass_;
  const SurfaceProgram& program_;
  const StageContext& context_;
  PixelHistory history_;
  std::unique_ptr<Tile> tile_ = std::make_unique<Tile>();
  TracedFragments result_;
};

}  // namespace

TracedFragments trace_fragments(const TracedPass& pass, Vec2<int> pixel) {
  return FragmentTracer(pass, pixel).run();
}

}  // namespace assay
