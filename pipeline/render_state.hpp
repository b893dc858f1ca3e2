// What a draw's material and the frame's conventions mean for the fixed functions.
#pragma once

#include "pipeline/frame.hpp"
#include "pipeline/targets.hpp"
#include "raster/pass.hpp"

namespace assay {

enum class Blend { none, over, add };

constexpr std::array<std::string_view, 3> names_of(Blend /*unused*/) {
  return {"none", "over", "add"};
}

struct RenderState {
  /// `gbuffer` or `effects`.
  Stage stage = Stage::gbuffer;
  Cull cull = Cull::back;
  FrontFace front_face = FrontFace::counter_clockwise;
  Compare depth_compare = Compare::less;
  Blend blend = Blend::none;
  int stencil = 0;
  int category = 0;
  int flags = 0;
  /// The columns of `sensor.state` that it reads.
  std::optional<int> color_column;
  std::optional<int> shadow_column;
  /// The shadow maps that it is drawn into.
  bool scene_shadow = false;
  bool character_shadow = false;

  void declare(auto& key) {
    key("stage", stage);
    key("cull", cull);
    key("front_face", front_face);
    key("depth_compare", depth_compare);
    key("blend", blend);
    key("stencil", stencil, Limits{0, 255});
    key("category", category, Limits{0, 255});
    key("flags", flags, Limits{0, 255});
    key("color_column", color_column, Limits{0, color_columns - 1});
    key("shadow_column", shadow_column, Limits{color_columns, sensor_columns - 1});
    key("scene_shadow", scene_shadow);
    key("character_shadow", character_shadow);
  }
};

RenderState render_state(const Frame& frame, const Draw& draw);

}  // namespace assay
