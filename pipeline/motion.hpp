// Overwrites the normals' red and green with motion: the sky's first, and then that of each opaque
// surface, drawn again where its depth is the stored one.
#pragma once

#include "materials/motion.hpp"
#include "pipeline/loops.hpp"
#include "pipeline/surface_pass.hpp"

namespace assay {
inline namespace ASSAY_ISA {

template <Number T>
Ints with_motion(const Ints& normal, const Vec4<T>& now, const Vec4<T>& before,
                 const StageContext& context, Tracer<T>& trace) {
  trace.detail("clip", now);
  trace.detail("previous_clip", before);
  const Vec2<T> motion = screen_motion(now, before, trace);
  const T y = context.frame.conventions.motion_y == MotionY::up ? -motion.y : motion.y;
  const Vec2<T> encoded{encode_motion(motion.x), encode_motion(y)};
  const Ints words = (normal & ~0xFFFFF) | encode_unorm<10>(Lanes(encoded.x), context.profile) |
                     (encode_unorm<10>(Lanes(encoded.y), context.profile) << 10);
  trace("encoded", encoded);
  trace.store("motion.vectors", encoded, words);
  return words;
}

/// The sky is infinitely far away, so only the camera's turning moves it.
template <Number T>
Ints with_sky_motion(const Ints& normal, const Vec2<T>& uv, const StageContext& context,
                     Tracer<T>& trace) {
  const Frame& frame = context.frame;
  const Vec3<T> ray = unproject(frame.camera, uv, T(0.5F));
  const auto seen_by = [&](const Camera& camera) {
    if (frame.camera.orthographic) return Vec4<T>{0.0F, 0.0F, 0.0F, 1.0F};
    const auto row = [&](int i) { return dot(as<T>(camera.world_to_still_clip[i].xyz()), ray); };
    return Vec4<T>{row(0), row(1), row(2), row(3)};
  };
  return with_motion(normal, seen_by(frame.camera), seen_by(frame.previous_camera), context, trace);
}

template <Number T>
Ints sky_motion_span(const StageContext& context, int x, int y, Tracer<T>& trace) {
  const Targets& targets = context.memory.targets;
  const Ints normal = load_words(targets.normal.texel(x, y));
  const auto sky = read_field(targets.stencil, x, y, 0xFF, 0, trace) == 0.0F;
  if (!any(sky)) return normal;
  const auto scope = trace.group("sky", sky);
  return with_sky_motion(normal, span_uv<T>(x, y, context.frame.size), context, trace);
}

class MotionProgram : public CameraProgram<MotionProgram> {
 public:
  /// With the opaque draws in the order that a GPU takes them: from the last to the first.
  explicit MotionProgram(const StageContext& context);
  MotionProgram(const StageContext& context, std::vector<std::size_t> draws);

  void pass_over(Tile& /*tile*/) const override {}

  void open(Tile& tile) const override {
    tile.load(context().memory.targets.motion, tile.planes[0]);
  }

  template <Number T>
  void shade_with(const Fragments& fragments, Tile& tile, Tracer<T>& trace) const {
    const DrawVertices& vertices = vertices_of(fragments);
    fragments.write(
        tile.planes[0],
        with_motion(fragments.read(tile.planes[0]),
                    as<T>(fragments.interpolate(vertices.other_clip)),
                    as<T>(fragments.interpolate(vertices.previous_clip)), context(), trace));
  }

  void close(const Tile& tile) const override {
    tile.store(tile.planes[0], context().memory.targets.motion);
  }
};

}  // namespace ASSAY_ISA
}  // namespace assay
