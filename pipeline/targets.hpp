// The stages in order, and the images that each one leaves.
#pragma once

#include <array>
#include <string_view>

#include "core/image.hpp"

namespace assay {

enum class Stage { deform, gbuffer, lighting, final };

constexpr std::array<std::string_view, 4> names_of(Stage /*unused*/) {
  return {"deform", "gbuffer", "lighting", "final"};
}

inline constexpr std::size_t stage_count = names_of(Stage{}).size();

/// Raise one whenever the same scene would give other bits there, a changed default included.
inline constexpr std::array<int, stage_count> stage_versions{1, 1, 1, 1};

struct Targets {
  Image normal, albedo, aux, category, scalar, flags, depth, stencil, id;
  Image lighting;
  Image final;

  /// Leaves alone those that have their size already.
  void allocate(Size size);
};

struct TargetInfo {
  std::string_view name;
  Stage stage;
  Format format;
  Image Targets::*image;
};

inline constexpr std::array all_targets{
    TargetInfo{"gbuffer.normal", Stage::gbuffer, Format::rgb10a2, &Targets::normal},
    TargetInfo{"gbuffer.albedo", Stage::gbuffer, Format::rgba8_srgb, &Targets::albedo},
    TargetInfo{"gbuffer.aux", Stage::gbuffer, Format::rgba8_srgb, &Targets::aux},
    TargetInfo{"gbuffer.category", Stage::gbuffer, Format::r8, &Targets::category},
    TargetInfo{"gbuffer.scalar", Stage::gbuffer, Format::r8, &Targets::scalar},
    TargetInfo{"gbuffer.flags", Stage::gbuffer, Format::r8, &Targets::flags},
    TargetInfo{"gbuffer.depth", Stage::gbuffer, Format::d32, &Targets::depth},
    TargetInfo{"gbuffer.stencil", Stage::gbuffer, Format::s8, &Targets::stencil},
    TargetInfo{"gbuffer.id", Stage::gbuffer, Format::rg32ui, &Targets::id},
    TargetInfo{"lighting.color", Stage::lighting, Format::rgba16f, &Targets::lighting},
    TargetInfo{"final.color", Stage::final, Format::rgba8_srgb, &Targets::final},
};

/// Throws, with a suggestion, if there is none of that name.
const TargetInfo& find_target(std::string_view name);

}  // namespace assay
