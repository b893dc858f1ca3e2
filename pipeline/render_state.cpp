#include "pipeline/render_state.hpp"

namespace assay {

RenderState render_state(const Frame& frame, const Draw& draw) {
  const Material& material = frame.materials[draw.material];
  const Common& shared = common(material);
  const bool reversed = frame.conventions.reversed_z;
  const bool clockwise = (frame.conventions.front_face == FrontFace::clockwise) != draw.mirrored;

  RenderState state;
  state.cull = draw.hull ? Cull::front : shared.cull;
  state.front_face = clockwise ? FrontFace::clockwise : FrontFace::counter_clockwise;
  state.depth_compare = reversed ? Compare::greater : Compare::less;
  if (shared.blends()) {
    state.stage = Stage::effects;
    state.blend = shared.alpha_mode == AlphaMode::add ? Blend::add : Blend::over;
    // A decal may lie exactly on its surface.
    state.depth_compare = reversed ? Compare::greater_equal : Compare::less_equal;
  }
  std::visit(
      [&](const auto& kind) {
        state.stencil = kind.stencil;
        state.category = kind.category() | static_cast<int>(shared.temporal) << 6;
      },
      material);
  state.flags = shared.flags & 15;

  if (const Sensing* const sensing = part_of<Sensing>(material); sensing != nullptr) {
    const int slot = draw.sensor_slot.value_or(shadow_columns);
    if (slot < color_columns) state.color_column = slot;
    if (slot < shadow_columns && sensing->sensor.shade > 0) {
      state.shadow_column = color_columns + slot;
      state.flags |= flag::sensed;
    }
  }
  state.scene_shadow = shared.cast_shadow && !draw.hull && !shared.blends();
  state.character_shadow = state.scene_shadow && part_of<Character>(material) != nullptr;
  return state;
}

}  // namespace assay
