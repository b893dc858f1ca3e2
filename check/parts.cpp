#include "check/parts.hpp"

#include <map>

#include "core/names.hpp"

namespace assay {
namespace {

bool is_screen_stage(Stage stage) {
  return std::ranges::count(screen_stages, name_of(stage), &ScreenStageInfo::name) > 0;
}

std::vector<const TargetInfo*> inputs_of(const TargetInfo& first) {
  static const std::map<std::string_view, std::vector<std::string>> globs{
      {"sensor.samples", {"shadow.scene", "gbuffer.albedo", "gbuffer.category"}},
      {"sensor.state", {"sensor.samples"}},
      {"lighting.color", {"shadow.*", "gbuffer.[!i]*"}},
      {"effects.color", {"lighting.color", "shadow.*", "gbuffer.depth", "gbuffer.flags"}},
      {"motion.vectors", {"gbuffer.normal", "gbuffer.depth", "gbuffer.stencil"}},
      {"edge.color", {"gbuffer.category"}},
      {"taa.color", {"motion.vectors", "gbuffer.depth", "gbuffer.category"}}};
  std::vector<const TargetInfo*> inputs;
  if (is_screen_stage(first.stage) || !globs.contains(first.name)) return inputs;
  for (const std::string& glob : globs.at(first.name)) {
    for (const TargetInfo& target : all_targets) {
      if (glob_matches(glob, std::string(target.name))) inputs.push_back(&target);
    }
  }
  return inputs;
}

}  // namespace

std::vector<const TargetInfo*> StagePart::inputs(const StageContext& context) const {
  std::vector<const TargetInfo*> all = known_inputs;
  if (stage() >= Stage::edge && !is_screen_stage(stage())) {
    all.push_back(&color_before(context.frame.stages, stage()));
  }
  const TargetBits read = context.memory.targets_read[static_cast<std::size_t>(stage())];
  for (const TargetInfo& target : all_targets) {
    if ((read >> index_of(target) & 1U) != 0 && runs(context.frame.stages, target.stage)) {
      all.push_back(&target);
    }
  }
  return all;
}

bool StagePart::draws_triangles() const {
  return stage() <= Stage::gbuffer || stage() == Stage::effects || stage() == Stage::motion;
}

unsigned StagePart::lanes_inside(Vec2<int> corner, Size size) const {
  unsigned lanes = 0;
  for (int lane = 0; lane < 4; ++lane) {
    const auto [x, y] = texel(corner, lane);
    if (x < size.width && y < size.height) lanes |= 1U << lane;
  }
  return lanes;
}

const std::vector<StagePart>& all_parts() {
  static const std::vector<StagePart> parts = [] {
    std::vector<StagePart> found;
    for (const TargetInfo& target : all_targets) {
      const TargetInfo* const first = found.empty() ? nullptr : found.back().targets.data();
      if (first != nullptr && first->stage == target.stage &&
          first->fixed_size == target.fixed_size) {
        found.back().targets = {first, &target + 1};
      } else {
        found.push_back({{&target, 1}, inputs_of(target)});
      }
    }
    return found;
  }();
  return parts;
}

const StagePart& part_with(const TargetInfo& target) {
  return *std::ranges::find_if(
      all_parts(), [&](const StagePart& part) { return &target <= &part.targets.back(); });
}

void Side::take_value(const Tracer<Range>& trace, int lane) {
  if ((trace.has_watched >> lane & 1U) == 0) return;
  value_count = trace.watched.count;
  for (int i = 0; i < value_count; ++i) value[i] = trace.watched.parts[i][lane];
}

void Side::take_stores(const StagePart& part, const Tracer<Range>& trace, int lane,
                       const Profile& profile) {
  take_value(trace, lane);
  for (const Tracer<Range>::Store& store : trace.stores) {
    const auto target = std::ranges::find(part.targets, store.target, &TargetInfo::name);
    std::array<Interval, 4> values;
    for (int i = 0; i < store.value.count; ++i) values[i] = store.value.parts[i][lane];
    const std::array words{store.words[0][lane], store.words[1][lane]};
    codes[target - part.targets.begin()] =
        store.value.count == 0
            ? CodeRange::only(codes_of(target->format, words.data()))
            : legal_codes(target->format, std::span(values).first(store.value.count), profile);
  }
}

void for_each_path(const RangeInputs& inputs, const BlockQuery& query,
                   const std::function<void(Tracer<Range>&)>& run,
                   const std::function<void(int, const Tracer<Range>&)>& take) {
  Tracer<Range> whole{inputs, {}, query.value};
  whole.active = query.lanes;
  run(whole);
  for_each_bit(query.lanes, [&](int lane) {
    if ((whole.undecided >> lane & 1U) == 0) return take(lane, whole);
    for (std::optional<BranchPath> path = BranchPath{lane}; path;) {
      Tracer<Range> own{inputs, *path, query.value};
      own.active = 1U << lane;
      run(own);
      take(lane, own);
      path = own.next_path();
    }
  });
}

}  // namespace assay
