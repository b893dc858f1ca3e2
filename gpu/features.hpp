// A pipeline's specialisation constants, numbered as in features.glsl and material.glsl.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace assay::gpu {

inline constexpr std::size_t texture_slots = 17;

/// The slots that every type has. The others are numbered by each type's shader.
enum SharedSlot : std::size_t { color_slot, width_slot, emission_slot, shade_slot, control_slot };
/// From here on, each mask layer has two: its mask and its colour.
inline constexpr std::size_t first_layer_slot = 11;

struct Feature {
  enum : std::size_t {
    derivatives,
    vertex_tint,
    vertex_control,
    dithered,
    alpha_tested,
    has_rim,
    has_secondary,
    hull,
    morphed,
    skinned,
    previous_skinned,
    influence_sets,
    /// These two start a run with one constant for each slot.
    has_texture,
    placement = has_texture + texture_slots,
    vat_kind = placement + texture_slots,
    vat_textures,
    ground_mode,
    mask_layers,
    variant,
    count,
  };
};

using Features = std::array<std::uint32_t, Feature::count>;

inline void set_feature(Features& features, std::size_t feature, bool on) {
  features.at(feature) = on ? 1 : 0;
}

}  // namespace assay::gpu
