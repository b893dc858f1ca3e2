// Light in a plane, by sphere tracing a signed distance field. After Milo Yip's light2d.
#pragma once

#include <vector>

#include "core/image.hpp"
#include "core/isa.hpp"
#include "core/workers.hpp"

namespace assay {

enum class Sampling2d { uniform, stratified, jittered };

constexpr std::array<std::string_view, 3> names_of(Sampling2d /*unused*/) {
  return {"uniform", "stratified", "jittered"};
}

enum class ShapeKind { disc, box, capsule, half_plane, unite, intersect, subtract };

constexpr std::array<std::string_view, 7> names_of(ShapeKind /*unused*/) {
  return {"disc", "box", "capsule", "half_plane", "union", "intersection", "difference"};
}

struct Shape2d {
  ShapeKind kind = ShapeKind::unite;
  Vec2f centre{0, 0};
  /// A unit vector: a box's own x, the way along a capsule, or the way out of a half plane.
  Vec2f axis{1, 0};
  /// Half of a box, or of a capsule's length.
  Vec2f reach{0, 0};
  float radius = 0;
  Vec3f emission{0, 0, 0};
  /// Of the three that combine. A difference is the first without the others.
  std::vector<Shape2d> parts;
};

/// The picture is the unit square, with y down.
struct Light2d {
  Size size{512, 512};
  int samples = 64;
  Sampling2d sampling = Sampling2d::jittered;
  int max_steps = 10;
  float max_distance = 2;
  float epsilon = 1e-6F;
  std::uint32_t seed = 0;
  Shape2d shapes;
};

/// As `rgba32f`.
template <Isa Which>
Image trace_light2d(const Light2d& scene, const Workers& workers);
template <>
Image trace_light2d<this_isa>(const Light2d& scene, const Workers& workers);

}  // namespace assay
