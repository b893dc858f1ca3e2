// What the stages work on, and the way into their copy for each ISA.
#pragma once

#include "core/isa.hpp"
#include "core/workers.hpp"
#include "pipeline/frame.hpp"
#include "pipeline/targets.hpp"
#include "raster/bins.hpp"

namespace assay {

/// One draw's vertices, after each step.
struct DrawVertices {
  std::vector<Vec4f> world;
  std::vector<Vec4f> normals;
  /// Measured from the camera.
  std::vector<Vec4f> relative;
  std::vector<Vec4f> clip;
};

/// Kept from frame to frame.
struct RenderMemory {
  Targets targets;
  std::vector<DrawVertices> vertices;
  Bins bins;
};

struct StageContext {
  const Frame& frame;
  const Profile& profile;
  const Workers& workers;
  RenderMemory& memory;
};

template <Isa Which>
void run_stage(Stage stage, const StageContext& context);

inline namespace ASSAY_ISA {

void run_deform(const StageContext& context);
void run_gbuffer(const StageContext& context);
void run_lighting(const StageContext& context);
void run_final(const StageContext& context);

}  // namespace ASSAY_ISA
}  // namespace assay
