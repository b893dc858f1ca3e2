// Outputs for a compositor.
#pragma once

#include "materials/screen_stage.hpp"

namespace assay {

/// Metres along the camera's axis.
struct LinearDepth : OutputStage {
  static constexpr std::string_view name = "linear_depth";

  bool enabled = false;
  /// Where nothing is drawn.
  float background = 1e10F;

  void declare(auto& key) {
    key("enabled", enabled);
    key("background", background, Limits{0, 1e12F});
  }

  [[nodiscard]] bool runs() const { return enabled; }
};

template <Number T>
T shade(const LinearDepth& depth, const Screen<T>& screen, Tracer<T>& trace) {
  const T metres = -dot(screen.relative(), as<T>(screen.uniforms().view_back));
  return select(trace.branch("surface", screen.category(category::mask) > 0.0F), metres,
                T(depth.background));
}

/// 0 where nothing is drawn.
struct ObjectId : OutputStage {
  static constexpr std::string_view name = "object_id";

  bool enabled = false;
  /// One row of floats: 0, and then each object's ID. Without it, they count from 1.
  TextureSlot table;

  void declare(auto& key) {
    key("enabled", enabled);
    key("table", table, data_table);
  }

  [[nodiscard]] bool runs() const { return enabled; }
};

template <Number T>
T shade(const ObjectId& ids, const Screen<T>& screen, Tracer<T>& trace) {
  const T number = screen.object() + 1.0F;
  if (!ids.table) return number;
  return table_entry(*ids.table.texture, number, trace);
}

}  // namespace assay
