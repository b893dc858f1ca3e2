// The stages in order, and the images that each one leaves.
#pragma once

#include <array>
#include <string_view>

#include "core/image.hpp"
#include "materials/sensor.hpp"

namespace assay {

enum class Stage { deform, shadow, gbuffer, sensor, lighting, effects, motion, edge, taa, final };

constexpr std::array<std::string_view, 10> names_of(Stage /*unused*/) {
  return {"deform",  "shadow", "gbuffer", "sensor", "lighting",
          "effects", "motion", "edge",    "taa",    "final"};
}

inline constexpr std::size_t stage_count = names_of(Stage{}).size();

/// Raise one whenever the same scene would give other bits there, a changed default included.
inline constexpr std::array<int, stage_count> stage_versions{1, 1, 2, 1, 1, 2, 1, 1, 1, 1};

struct Targets {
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

inline constexpr std::array all_targets{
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

/// Throws, with a suggestion, if there is none of that name.
const TargetInfo& find_target(std::string_view name);

}  // namespace assay
