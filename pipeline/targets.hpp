// The images that each stage leaves.
#pragma once

#include <array>
#include <string_view>

#include "core/image.hpp"
#include "materials/sensor.hpp"
#include "pipeline/stage_order.hpp"

namespace assay {

/// The colour of one of `extension_stages`, if that is added.
template <std::size_t Index>
struct AddedImage {
  /// "NAME.color".
  static constexpr auto letters = [] {
    constexpr std::string_view stage = extension_stages[Index].name;
    constexpr std::string_view ending = ".color";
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

using ExtensionIndices = std::make_index_sequence<ExtensionStages::count>;

struct Targets : AddedImages<ExtensionIndices> {
  Image scene_shadow, character_shadow;
  Image normal, albedo, aux, category, scalar, flags, depth, stencil, id;
  Image sensor_samples, sensor_state;
  Image lighting, effects;
  /// On a GPU these two are the storage of `flags` and `normal`. They start as copies of those,
  /// so that each name keeps what its own stage left.
  Image effects_flags, motion;
  Image edge, taa, final;

  /// Leaves alone those that have their size already.
  void allocate(Size size);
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
        place_of_extension(Index),
        Format::rgba16f,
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
(ExtensionIndices{});

static_assert(all_targets.size() <= 32, "At most 12 stages can be added");

/// The picture as it reaches a stage. For `lighting`, which has none, it is that stage's own.
constexpr const TargetInfo& color_before(Stage stage) {
  const TargetInfo* last = nullptr;
  for (const TargetInfo& target : all_targets) {
    if (target.name.ends_with(".color") && (last == nullptr || target.stage < stage)) {
      last = &target;
    }
  }
  return *last;
}

/// Throws, with a suggestion, if there is none of that name.
const TargetInfo& find_target(std::string_view name);

}  // namespace assay
