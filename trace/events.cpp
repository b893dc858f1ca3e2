#include "trace/events.hpp"

#include <fmt/format.h>

#include "core/texel_codes.hpp"
#include "trace/lookups.hpp"

namespace assay {
namespace {

/// Finds a texture's key among a material's parameters.
struct SlotFinder {
  const void* slot;
  std::string path{};
  std::string found{};

  template <class Member>
  void operator()(std::string_view key, Member& member, const auto&... /*details*/) {
    if constexpr (std::is_same_v<Member, TextureSlot>) {
      if (&member == slot) found = path + std::string(key);
    } else if constexpr (requires { member.declare(*this); }) {
      const std::string outer = std::exchange(path, fmt::format("{}{}/", path, key));
      member.declare(*this);
      path = outer;
    } else if constexpr (requires { member[0].declare(*this); }) {
      for (std::size_t i = 0; i < member.size(); ++i) {
        (*this)(fmt::format("{}/{}", key, i), member[i]);
      }
    }
  }
};

void add_codes(Format format, const void* texel, TraceNode& node) {
  node.facts.push_back({"format", std::string(name_of(format)), true});
  node.facts.push_back({"code", texel_codes(format, texel)});
}

class LaneReader {
 public:
  LaneReader(int lane, const StageContext& context, const Material* material)
      : lane_(lane), context_(context), material_(material) {}

  std::vector<TraceNode> read(const Recording& recording) {
    for_each_event(recording, lane_, [&](const auto& event) { this->add(event); });
    return std::move(open_.front().children);
  }

 private:
  using Kind = TraceNode::Kind;

  TraceNode& add_node(Kind kind, std::string_view name, const Recording::Components& value) {
    TraceNode& node = open_.back().children.emplace_back(TraceNode{kind, std::string(name)});
    for (const Traced& part : std::span(value.parts).first(value.count)) {
      const auto& [number, origin] = part[lane_];
      node.value.push_back(number);
      if (origin.operation == nullptr || !node.facts.empty()) continue;
      node.facts.push_back(
          {"origin",
           fmt::format("{}({})", origin.operation,
                       fmt::join(std::span(origin.operands).first(origin.operand_count), ", "))});
    }
    return node;
  }

  void add(const Recording::Value& value) {
    add_node(Kind::value, value.name, value.value).detail = value.detail;
  }

  void add(const Recording::Branch& branch) {
    const auto [taken, margin] = branch.condition[lane_];
    TraceNode& node = add_node(Kind::branch, branch.name, {});
    node.facts = {{"taken", taken}, {"margin", margin}};
    node.detail = margin == infinity;
  }

  void add(const Recording::Read& read) {
    SlotFinder finder{read.slot};
    // `declare` hands out references, and the finder only looks at their addresses.
    if (material_ != nullptr) {
      std::visit([&](auto& kind) { kind.declare(finder); }, const_cast<Material&>(*material_));
    } else {
      const_cast<ScreenStages&>(context_.frame.stages).declare(finder);
    }
    add_node(Kind::read, finder.found, read.result).children =
        lookup_nodes(read, lane_, context_.profile);
  }

  void add(const Recording::Comparison& comparison) {
    const auto* const target = std::ranges::find(
        all_targets, comparison.depths,
        [&](const TargetInfo& info) { return &(context_.memory.targets.*info.image); });
    add_node(Kind::comparison, target->name, comparison.result).children =
        lookup_nodes(comparison, lane_, context_.profile);
  }

  void add(const Recording::Store& store) {
    const std::array words{store.words[0][lane_], store.words[1][lane_]};
    add_codes(find_target(store.target).format, words.data(),
              add_node(Kind::store, store.target, store.value));
  }

  void add(const Recording::Begin& begin) {
    open_.push_back({Kind::group, std::string(begin.name)});
  }

  void add(const Recording::End& /*end*/) {
    TraceNode group = std::move(open_.back());
    open_.pop_back();
    if (group.name.empty()) return append(open_.back().children, std::move(group.children));
    open_.back().children.push_back(std::move(group));
  }

  int lane_;
  const StageContext& context_;
  const Material* material_;
  /// The groups that have begun, inside one that stands for the whole.
  std::vector<TraceNode> open_{{Kind::group, ""}};
};

}  // namespace

std::vector<TraceNode> nodes_of(const Recording& recording, int lane, const StageContext& context,
                                const Material* material) {
  return LaneReader(lane, context, material).read(recording);
}

TraceNode value_node(std::string_view name, std::vector<float> value, bool detail) {
  return {TraceNode::Kind::value, std::string(name), std::move(value), {}, detail};
}

TraceNode kept_node(std::string_view target, const Image& image, Vec2<int> at, std::string reason) {
  TraceNode node{TraceNode::Kind::kept, std::string(target)};
  add_codes(image.format(), image.texel(at.x, at.y), node);
  node.facts.push_back({"reason", std::move(reason)});
  return node;
}

}  // namespace assay
