#include "gpu/added_stages.hpp"

#include <algorithm>
#include <cmath>

#include "core/names.hpp"

namespace assay::gpu {
namespace {

/// Each function writes its shader's block, and says whether the stage runs.
struct StageReader {
  const Bundle& bundle;
  Value keys;
  float time;
  Parameters stage;

  bool linear_depth() {
    stage.own.scalars(keys, {"background"});
    return keys["enabled"].boolean();
  }

  bool object_id() {
    stage.table(bundle, 5, keys["table"]);
    return keys["enabled"].boolean();
  }

  bool clouds() {
    Block& block = stage.own;
    block.vectors(keys, 3, {"shade_color"});
    block.scalars(keys, {"amount"});
    block.vectors(keys, 2, {"velocity"});
    block.scalars(keys, {"size", "softness"});
    const float softness = keys["softness"].number();
    block.scalar((1 - keys["coverage"].number()) * (1 + 2 * softness) - softness);
    const bool two_halves = keys.gives("right_half");
    std::uint32_t& variant = stage.features[Feature::variant] = two_halves ? 4 : 0;
    for (const Value& half : {keys["precision"], keys[two_halves ? "right_half" : "precision"]}) {
      const int mantissa_bits = half["mantissa_bits"].integer(1, 23);
      const int depth_bits = half["depth_bits"].integer(0, 24);
      variant |= (depth_bits > 0 ? 1 : 0) | (mantissa_bits < 23 ? 2 : 0);
      block.align();
      block.vectors(half, 2, {"planes"});
      block.scalar(clock(half));
      block.word(mantissa_bits);
      block.word(depth_bits);
    }
    stage.table(bundle, 5, keys["texture"]);
    return keys["amount"].number() > 0;
  }

  bool rain_sheet() {
    stage.own.vectors(keys, 3, {"thunder"});
    stage.own.scalars(keys, {"amount", "tiles", "speed", "slant", "intensity"});
    stage.own.scalar(clock(keys));
    stage.table(bundle, 5, keys["texture"]);
    return keys["amount"].number() > 0;
  }

  [[nodiscard]] float clock(const Value& own) const {
    const float seconds = own["uptime"].number() + (time - keys["since"].number());
    const float wrap = own["wrap"].number();
    return wrap > 0 ? seconds - wrap * std::floor(seconds / wrap) : seconds;
  }
};

using StageEntry = std::pair<Stage, bool (StageReader::*)()>;

constexpr auto stage_readers = std::to_array<StageEntry>({
    {Stage::linear_depth, &StageReader::linear_depth},
    {Stage::object_id, &StageReader::object_id},
    {Stage::clouds, &StageReader::clouds},
    {Stage::rain_sheet, &StageReader::rain_sheet},
});

}  // namespace

bool is_added(Stage stage) {
  return std::ranges::count(stage_readers, stage, &StageEntry::first) > 0;
}

std::map<Stage, Parameters> read_added_stages(const Bundle& bundle, const Value& frame) {
  std::map<Stage, Parameters> running;
  for (const auto& [stage, read] : stage_readers) {
    const std::string name(name_of(stage));
    if (!frame.gives("stages") || !frame["stages"].gives(name.c_str())) continue;
    StageReader reader{
        bundle, frame["stages"][name.c_str()], frame["time"].number(), {.type = name}};
    if (!(reader.*read)()) continue;
    reader.stage.add_transforms();
    running.emplace(stage, std::move(reader.stage));
  }
  return running;
}

}  // namespace assay::gpu
