// Overwrites the normals' red and green with motion: the sky's first, and then that of each opaque
// surface, drawn again where its depth is the stored one.

#include "materials/motion.hpp"

#include "materials/discard.hpp"
#include "pipeline/loops.hpp"
#include "pipeline/surface_pass.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

Ints with_motion(const Ints& normal, const Vec4<Lanes>& now, const Vec4<Lanes>& before,
                 const StageContext& context) {
  Tracer<Lanes> trace;
  const Vec2<Lanes> motion = screen_motion(now, before, trace);
  const Lanes y = context.frame.conventions.motion_y == MotionY::up ? -motion.y : motion.y;
  return (normal & ~0xFFFFF) | encode_unorm<10>(encode_motion(motion.x), context.profile) |
         (encode_unorm<10>(encode_motion(y), context.profile) << 10);
}

/// The sky is infinitely far away, so only the camera's turning moves it.
void move_sky(const StageContext& context) {
  const Frame& frame = context.frame;
  Targets& targets = context.memory.targets;
  for_each_span(context, [&](int x, int y) {
    Ints words = load_words(targets.normal.texel(x, y));
    if (any(load_bytes(targets.stencil.texel(x, y)) == 0)) {
      const Vec3<Lanes> ray = unproject(frame.camera, span_uv(x, y, frame.size), 0.5F);
      const auto seen_by = [&](const Camera& camera) {
        if (frame.camera.orthographic) return Vec4<Lanes>{0.0F, 0.0F, 0.0F, 1.0F};
        const auto row = [&](int i) {
          return dot(as<Lanes>(camera.world_to_still_clip[i].xyz()), ray);
        };
        return Vec4<Lanes>{row(0), row(1), row(2), row(3)};
      };
      words = with_motion(words, seen_by(frame.camera), seen_by(frame.previous_camera), context);
    }
    store_words(targets.motion.texel(x, y), words);
  });
}

class MotionProgram final : public SurfaceProgram {
 public:
  using SurfaceProgram::SurfaceProgram;

  void open(Tile& tile) const override {
    tile.load(context().memory.targets.motion, tile.planes[0]);
  }

  void shade(const Fragments& fragments, Tile& tile) const override {
    const DrawVertices& vertices = vertices_of(fragments);
    fragments.write(
        tile.planes[0],
        with_motion(fragments.read(tile.planes[0]), fragments.interpolate(vertices.other_clip),
                    fragments.interpolate(vertices.previous_clip), context()));
  }

  void close(const Tile& tile) const override {
    tile.store(tile.planes[0], context().memory.targets.motion);
  }
};

}  // namespace

void run_motion(const StageContext& context) {
  const Frame& frame = context.frame;
  std::vector<DrawVertices>& vertices = context.memory.vertices;
  move_sky(context);

  // Backwards, so that of two surfaces at one depth the first wins, as it did in the G-buffer.
  std::vector<std::size_t> opaque = camera_draws(context, false);
  std::ranges::reverse(opaque);
  std::vector<RasterDraw> draws;
  for (const std::size_t index : opaque) {
    const Draw& draw = frame.draws[index];
    const Common& material = common(frame.materials[draw.material]);
    vertices[index].other_clip.resize(vertices[index].world.size());
    vertices[index].previous_clip.resize(vertices[index].world.size());
    DrawState state = camera_state(frame, draw);
    state.depth_compare = Compare::equal;
    state.depth_write = false;
    draws.push_back({vertices[index].clip, draw.mesh->triangles, state, Shading::last,
                     dithers(material) || tests_alpha(material)});
  }
  for_each_vertex(context, opaque, [&](std::size_t draw, std::size_t first) {
    DrawVertices& own = vertices[draw];
    const auto project = [&](const Camera& camera, std::span<const Vec4f> world) {
      return transform_point(camera.world_to_still_clip, load_vectors(world, first).xyz());
    };
    store_vectors(own.other_clip, first, project(frame.camera, own.world));
    store_vectors(own.previous_clip, first,
                  project(frame.previous_camera,
                          own.previous_world.empty() ? own.world : own.previous_world));
  });
  rasterize(camera_pass(context, draws), MotionProgram(context, opaque), context.memory.bins,
            context.workers);
}

}  // namespace ASSAY_ISA
}  // namespace assay
