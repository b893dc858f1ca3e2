// The images that each stage leaves.
#pragma once

#include <array>
#include <string_view>

#include "core/image.hpp"
#include "materials/sensor.hpp"
#include "pipeline/stage_order.hpp"

namespace assay {

/// The target of one of `screen_stages`, if that is added.
template <std::size_t Index>
struct AddedImage {
  /// "NAME.color" or "NAME.value".
  static constexpr auto letters = [] {
    constexpr std::string_view stage = screen_stages[Index].name;
    constexpr std::string_view ending = screen_stages[Index].output ? ".value" : ".color";
    std::array<char, stage.size() + ending.size()> all{};
    std::ranges::copy(ending, std::ranges::copy(stage, all.begin()).out);
    return all;
  }();

  Image image;
};

template <class Indices>
struct AddedImages;

template <std::size_t... Index>
struct AddedImages<std::index_sequence<Index...>> : AddedImage<Index>... {};

using ScreenStageIndices = std::make_index_sequence<ScreenStages::count>;

struct Targets : AddedImages<ScreenStageIndices> {
  Image scene_shadow, character_shadow;
  Image normal, albedo, aux, category, scalar, flags, depth, stencil, id;
  Image sensor_samples, sensor_state;
  Image lighting, effects;
  /// On a GPU these two are the storage of `flags` and `normal`. They start as copies of those,
  /// so that each name keeps what its own stage left.
  Image effects_flags, motion;
  Image edge, taa, final;

  /// Leaves alone those that have their size already, and empties those of stages that do not run.
  void allocate(Size size, const ScreenStages& stages);
  /// Throws if there is none of that name, or if its stage has not run.
  [[nodiscard]] const Image& named(std::string_view name) const;
};

struct TargetInfo {
  std::string_view name;
  Stage stage;
  Format format;
  Image Targets::*image;
  /// Empty for the size of the frame.
  Size fixed_size{};
};

inline constexpr std::array own_targets{
    TargetInfo{"shadow.scene", Stage::shadow, Format::d16, &Targets::scene_shadow,
               scene_shadow_size},
    TargetInfo{"shadow.character", Stage::shadow, Format::d16, &Targets::character_shadow,
               character_shadow_size},
    TargetInfo{"gbuffer.normal", Stage::gbuffer, Format::rgb10a2, &Targets::normal},
    TargetInfo{"gbuffer.albedo", Stage::gbuffer, Format::rgba8_srgb, &Targets::albedo},
    TargetInfo{"gbuffer.aux", Stage::gbuffer, Format::rgba8_srgb, &Targets::aux},
    TargetInfo{"gbuffer.category", Stage::gbuffer, Format::r8, &Targets::category},
    TargetInfo{"gbuffer.scalar", Stage::gbuffer, Format::r8, &Targets::scalar},
    TargetInfo{"gbuffer.flags", Stage::gbuffer, Format::r8, &Targets::flags},
    TargetInfo{"gbuffer.depth", Stage::gbuffer, Format::d32, &Targets::depth},
    TargetInfo{"gbuffer.stencil", Stage::gbuffer, Format::s8, &Targets::stencil},
    TargetInfo{"gbuffer.id", Stage::gbuffer, Format::rg32ui, &Targets::id},
    TargetInfo{"sensor.samples",
               Stage::sensor,
               Format::rgba16f,
               &Targets::sensor_samples,
               {sensor_columns, probes_per_column}},
    TargetInfo{"sensor.state",
               Stage::sensor,
               Format::rgba16f,
               &Targets::sensor_state,
               {sensor_columns, 1}},
    TargetInfo{"lighting.color", Stage::lighting, Format::rgba16f, &Targets::lighting},
    TargetInfo{"effects.color", Stage::effects, Format::rgba16f, &Targets::effects},
    TargetInfo{"effects.flags", Stage::effects, Format::r8, &Targets::effects_flags},
    TargetInfo{"motion.vectors", Stage::motion, Format::rgb10a2, &Targets::motion},
    TargetInfo{"edge.color", Stage::edge, Format::rgba16f, &Targets::edge},
    TargetInfo{"taa.color", Stage::taa, Format::rgba16f, &Targets::taa},
    TargetInfo{"final.color", Stage::final, Format::rgba8_srgb, &Targets::final},
};

/// In the order of their stages.
inline constexpr auto all_targets = []<std::size_t... Index>(std::index_sequence<Index...>) {
  const std::array<TargetInfo, sizeof...(Index)> others{
      {{{AddedImage<Index>::letters.data(), AddedImage<Index>::letters.size()},
        place_of_screen_stage(Index),
        screen_stages[Index].output ? Format::r32f : Format::rgba16f,
        &AddedImage<Index>::image}...}};
  std::array<TargetInfo, own_targets.size() + stage_count - own_stages.size()> all{};
  std::size_t count = 0;
  for (std::size_t number = 0; number < stage_count; ++number) {
    const auto stage = static_cast<Stage>(number);
    const bool own = std::ranges::count(own_stages, stage, &OwnStage::stage) > 0;
    for (const TargetInfo& target : own ? std::span<const TargetInfo>(own_targets) : others) {
      if (target.stage == stage) all[count++] = target;
    }
  }
  return all;
}
(ScreenStageIndices{});

inline constexpr auto all_target_names = [] {
  std::array<std::string_view, all_targets.size()> names;
  std::ranges::transform(all_targets, names.begin(), &TargetInfo::name);
  return names;
}();

/// A bit for each of `all_targets`.
using TargetBits = std::uint64_t;

static_assert(all_targets.size() <= 64, "At most 40 stages can be added");

/// Those of the stages that run.
std::vector<TargetInfo> targets_of(const ScreenStages& stages);

/// The picture as it reaches a stage. For `lighting`, which has none, it is that stage's own.
const TargetInfo& color_before(const ScreenStages& stages, Stage stage);

/// Throws, with a suggestion, if there is none of that name.
const TargetInfo& find_target(std::string_view name);

}  // namespace assay
