// The stages of a frame that has been rendered, run again on the traced number type.
#pragma once

#include <memory>

#include "pipeline/surface_pass.hpp"
#include "trace/events.hpp"

namespace assay {

/// The stages that work on the pixels of the screen, or that a pixel's surface reads.
inline constexpr auto traced_stages = [] {
  constexpr auto first = static_cast<std::size_t>(Stage::gbuffer);
  std::array<Stage, stage_count - first> stages{};
  for (std::size_t i = 0; i < stages.size(); ++i) stages[i] = static_cast<Stage>(first + i);
  return stages;
}();

/// The triangles that a stage draws.
class TracedPass {
 public:
  TracedPass() = default;
  virtual ~TracedPass() = default;
  TracedPass(const TracedPass&) = delete;
  TracedPass& operator=(const TracedPass&) = delete;

  /// Null for a stage that draws none from the camera.
  static std::unique_ptr<TracedPass> of(Stage stage, const StageContext& context);

  [[nodiscard]] virtual const SurfaceProgram& program() const = 0;
  [[nodiscard]] virtual const Pass& pass() const = 0;
  virtual void shade(const Fragments& fragments, Tile& tile, Recording& recording) const = 0;

  /// Barycentrics, varyings and their derivatives.
  void interpolate(const Fragments& fragments, Recording& recording) const;
  /// Dither fade and the alpha test, if the draw has them.
  void discard(const Fragments& fragments, Recording& recording) const;
};

/// Runs `lane_count` pixels of a row, from an x that is a multiple of that.
using TracedSpan = std::function<void(int x, int y, Recording&)>;

/// Empty for a stage that computes nothing across the screen in this frame.
TracedSpan traced_span(Stage stage, const StageContext& context);

/// Runs `lane_count` of the sensor's columns.
void trace_sensor_span(const StageContext& context, int column, Recording& recording);

}  // namespace assay
