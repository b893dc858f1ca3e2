// The stages in order, the added ones among them, and their versions.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "materials/screen_stages.hpp"

namespace assay {

struct ScreenStageInfo {
  std::string_view name;
  std::string_view before;
  int version;
  /// It is an `OutputStage`.
  bool output;

  [[nodiscard]] constexpr bool added() const { return !before.empty(); }
};

inline constexpr auto screen_stages = []<class... Kinds>(std::tuple<Kinds...>*) {
  return std::array<ScreenStageInfo, sizeof...(Kinds)>{
      {{Kinds::name, Kinds::before, Kinds::version, std::derived_from<Kinds, OutputStage>}...}};
}(static_cast<ScreenStages::All*>(nullptr));

/// Among `screen_stages` from `first` on.
constexpr int added_before(std::string_view stage, std::size_t first = 0) {
  return static_cast<int>(
      std::count_if(screen_stages.begin() + first, screen_stages.end(),
                    [&](const ScreenStageInfo& other) { return other.before == stage; }));
}

/// The gaps are for the stages that are added.
enum class Stage {
  deform,
  shadow,
  gbuffer,
  sensor,
  lighting,
  effects,
  motion,
  edge = motion + 1 + added_before("edge"),
  taa = edge + 1 + added_before("taa"),
  final = taa + 1 + added_before("final"),
};

inline constexpr std::size_t stage_count = static_cast<std::size_t>(Stage::final) + 1;

struct OwnStage {
  Stage stage;
  std::string_view name;
  /// Raise it whenever the same scene would give other bits there, a changed default included.
  int version;
};

inline constexpr std::array<OwnStage, 10> own_stages{{
    {Stage::deform, "deform", 1},
    {Stage::shadow, "shadow", 1},
    {Stage::gbuffer, "gbuffer", 2},
    {Stage::sensor, "sensor", 1},
    {Stage::lighting, "lighting", 1},
    {Stage::effects, "effects", 2},
    {Stage::motion, "motion", 1},
    {Stage::edge, "edge", 1},
    {Stage::taa, "taa", 1},
    {Stage::final, "final", 1},
}};

static_assert(
    std::ranges::all_of(screen_stages,
                        [](const ScreenStageInfo& stage) {
                          const std::string_view at = stage.added() ? stage.before : stage.name;
                          return at == "edge" || at == "taa" || at == "final" ||
                                 (at == "lighting" && !stage.added());
                        }),
    "A stage replaces lighting, edge, taa or final, or has one of the last three as its `before`");

static_assert(std::ranges::all_of(screen_stages,
                                  [](const ScreenStageInfo& stage) {
                                    return !(stage.added() &&
                                             std::ranges::count(own_stages, stage.name,
                                                                &OwnStage::name) > 0) &&
                                           std::ranges::count(screen_stages, stage.name,
                                                              &ScreenStageInfo::name) == 1 &&
                                           stage.name.find_first_not_of(
                                               "abcdefghijklmnopqrstuvwxyz0123456789_") ==
                                               std::string_view::npos;
                                  }),
              "Each stage needs a name of its own, of small letters, digits and underscores");

/// Where one of `screen_stages` runs.
constexpr Stage place_of_screen_stage(std::size_t index) {
  const ScreenStageInfo& own = screen_stages.at(index);
  const Stage anchor =
      std::ranges::find(own_stages, own.added() ? own.before : own.name, &OwnStage::name)->stage;
  return static_cast<Stage>(static_cast<int>(anchor) -
                            (own.added() ? added_before(own.before, index) : 0));
}

constexpr std::array<std::string_view, stage_count> names_of(Stage /*unused*/) {
  std::array<std::string_view, stage_count> names{};
  for (const OwnStage& own : own_stages) names[static_cast<std::size_t>(own.stage)] = own.name;
  for (std::size_t i = 0; const ScreenStageInfo& other : screen_stages) {
    names[static_cast<std::size_t>(place_of_screen_stage(i++))] = other.name;
  }
  return names;
}

bool runs(const ScreenStages& stages, Stage stage);

struct StageVersion {
  /// An extension's are "stage:NAME" and "material:TYPE".
  std::string name;
  int version;
  /// It is an extension's, and changes scenes that were written without it.
  bool alters = false;
  /// It is one of assay's own that most frames do not run.
  std::optional<Stage> optional{};
};

/// assay's own in order, and then an extension's.
std::vector<StageVersion> stage_versions();

}  // namespace assay
