// The stages, in order.
#pragma once

#include <array>
#include <string_view>

namespace assay::gpu {

enum class Stage {
  shadow,
  gbuffer,
  sensor,
  lighting,
  effects,
  motion,
  linear_depth,
  object_id,
  clouds,
  edge,
  taa,
  rain_sheet,
  final
};

constexpr std::array<std::string_view, 13> names_of(Stage /*unused*/) {
  return {"shadow",    "gbuffer", "sensor", "lighting", "effects",    "motion", "linear_depth",
          "object_id", "clouds",  "edge",   "taa",      "rain_sheet", "final"};
}

}  // namespace assay::gpu
