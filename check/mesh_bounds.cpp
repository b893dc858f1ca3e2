// The stages that draw triangles, on `Range`.

#include "check/evidence.hpp"
#include "materials/discard.hpp"
#include "pipeline/effects.hpp"
#include "pipeline/gbuffer.hpp"
#include "pipeline/motion.hpp"

namespace assay {
namespace {

template <class Own>
class MeshBounder : public Bounder {
 public:
  MeshBounder(const StagePart& own_part, const StageContext& own_context,
              const Evidence& own_evidence)
      : part(own_part),
        context(own_context),
        evidence(own_evidence),
        program(own_context),
        places_(context.frame.draws.size()) {
    for (std::size_t i = 0; i < program.draws().size(); ++i) {
      places_[program.draws()[i]] = i;
      evidence.loosen(context.frame.draws[program.draws()[i]], program.surroundings(i));
    }
  }

 protected:
  /// With all that does not depend on interpolation.
  [[nodiscard]] Fragments fragments_of(const LooseTouch& touch, Vec2<int> quad) const {
    Fragments fragments{};
    fragments.draw = places_[touch.draw];
    fragments.x = lane_columns() + quad.x;
    fragments.y = lane_rows() + quad.y;
    fragments.triangle = static_cast<Int>(touch.index);
    return fragments;
  }

  /// `value(vertex)`, at each corner.
  [[nodiscard]] std::array<Vec4f, 3> at_corners(const LooseTouch& touch, auto value) const {
    const auto [a, b, c] = context.frame.draws[touch.draw].mesh->triangles[touch.index];
    return {value(a), value(b), value(c)};
  }

  [[nodiscard]] Vec4f world_error(const LooseTouch& touch, std::uint32_t vertex) const {
    return context.profile.leeway.steady ? Vec4f{} : evidence.world_errors()[touch.draw][vertex];
  }

  [[nodiscard]] Fragment<Range> varyings(const LooseTouch& touch, Vec2<int> quad) const {
    const LooseQuad at(touch.triangle, quad, touch.coverage.may);
    const Mesh& mesh = *context.frame.draws[touch.draw].mesh;
    const DrawVertices& vertices = context.memory.vertices[touch.draw];
    const auto stream = [&](const std::vector<Vec4f>& values, float absent, float error) {
      return at.interpolate(
          at_corners(touch,
                     [&](std::uint32_t i) {
                       return values.empty() ? with_w(grey(absent), absent) : values[i];
                     }),
          at_corners(touch, [&](std::uint32_t /*i*/) { return with_w(grey(error), 0); }));
    };
    const Vec4<Range> position = at.interpolate(
        at_corners(touch,
                   [&](std::uint32_t i) {
                     return with_w(vertices.world[i].xyz() - context.frame.camera.position, 0);
                   }),
        at_corners(touch, [&](std::uint32_t i) { return world_error(touch, i); }));
    const Vec3<Range> normal = stream(vertices.normals, 0, 8 * product_error).xyz();
    const Vec4<Range> color = stream(mesh.colors, 1, 0);
    return {position.xyz(),
            touch.front ? normal : -normal,
            stream(mesh.uvs, 0, 0),
            {color.x, color.y, color.z, color.w},
            pixels(quad)};
  }

  [[nodiscard]] Maybe survives(const LooseTouch& touch, Vec2<int> quad, bool dithered) const {
    const Common& material =
        common(context.frame.materials[context.frame.draws[touch.draw].material]);
    Tracer<Range> trace{evidence};
    Maybe kept{15, 0};
    if (dithered && dithers(material)) kept = survives_dither(material.fade, pixels(quad), trace);
    if (!tests_alpha(material)) return kept;
    return kept & survives_alpha_test(material, varyings(touch, quad), uniforms_, trace);
  }

  [[nodiscard]] Side side_of(const LooseTouch& touch) const {
    Side side;
    side.draw = touch.draw;
    side.patch = touch.index;
    if (touch.triangle.clipped()) return side;
    const auto [place, drift] =
        place_vertex(touch.triangle.vertices()[0], {0, 0, context.frame.size});
    side.patch = 0x80000000 | static_cast<int>(place.y / 16) << 16 |
                 (static_cast<int>(place.x / 16) & 0xFFFF);
    // A device that is not known may always snap towards one side.
    const double lean = context.profile.leeway.measured ? 0 : snap_reach(context.profile) / 2;
    side.drift = static_cast<float>(std::max(drift.x, drift.y) + lean);
    return side;
  }

  const StagePart& part;
  const StageContext& context;
  const Evidence& evidence;
  Own program;

 private:
  static Vec2<Range> pixels(Vec2<int> quad) {
    return {Range(to_float(lane_columns() + quad.x)), Range(to_float(lane_rows() + quad.y))};
  }

  /// Of each of the frame's draws among the program's.
  std::vector<std::size_t> places_;
  Uniforms uniforms_ = frame_uniforms(context.frame, context.profile);
};

class ShadowBounder final : public MeshBounder<GbufferProgram> {
 public:
  using MeshBounder::MeshBounder;

  void bound(const BlockQuery& query, BlockSides& sides) const override {
    const Vec2<int> quad = query.corner;
    const bool scene = part.targets.front().image == &Targets::scene_shadow;
    const int view = scene ? quad.y / cascade_size.height * 2 + quad.x / cascade_size.width
                           : Evidence::character_view;
    std::vector<LooseTouch> touches;
    const unsigned empty = evidence.view(view).winners(
        quad, query.lanes, context.profile,
        [&](const LooseTouch& touch) { return survives(touch, quad, false); }, touches);
    for (const LooseTouch& touch : touches) {
      for_each_bit(touch.coverage.may, [&](int lane) {
        Side& side = sides[lane].emplace_back();
        side.draw = touch.draw;
        side.codes[0] = legal_codes(Format::d16, std::array{touch.depth[lane]}, context.profile);
      });
    }
    for_each_bit(
        empty, [&](int lane) { sides[lane].emplace_back().codes[0] = CodeRange::only({0xFFFF}); });
  }
};

class GbufferBounder final : public MeshBounder<GbufferProgram> {
 public:
  using MeshBounder::MeshBounder;

  void bound(const BlockQuery& query, BlockSides& sides) const override {
    const Vec2<int> quad = query.corner;
    std::vector<LooseTouch> touches;
    const unsigned empty =
        evidence.view(Evidence::opaque_view)
            .winners(
                quad, query.lanes, context.profile,
                [&](const LooseTouch& touch) { return survives(touch, quad, true); }, touches);
    for (const LooseTouch& touch : touches) shade(touch, query, sides);
    for_each_bit(empty, [&](int lane) {
      Side& side = sides[lane].emplace_back();
      side.codes[depth_] =
          CodeRange::only({context.frame.conventions.reversed_z ? 0 : to_bits(1.0F)});
      side.codes[id_] = CodeRange::only({-1, -1});
    });
  }

 private:
  void shade(const LooseTouch& touch, const BlockQuery& query, BlockSides& sides) const {
    const Fragments fragments = fragments_of(touch, query.corner);
    const Fragment<Range> fragment = varyings(touch, query.corner);
    const Draw& draw = context.frame.draws[touch.draw];
    const auto run = [&](Tracer<Range>& trace) {
      trace("uv", Vec2<Range>{fragment.uvs.x, fragment.uvs.y});
      program.shade_fragment(fragments, fragment, trace,
                             [](std::size_t /*plane*/, const Ints& words) { return words; });
      trace.store("gbuffer.depth", touch.depth, 0);
      trace.store_code("gbuffer.stencil", render_state(context.frame, draw).stencil);
    };
    for_each_path(
        evidence, {query.corner, touch.coverage.may, query.value}, run,
        [&](int lane, const Tracer<Range>& trace) {
          sides[lane].emplace_back(side_of(touch)).take_stores(part, trace, lane, context.profile);
        });
  }

  std::size_t depth_ = &find_target("gbuffer.depth") - part.targets.data();
  std::size_t id_ = &find_target("gbuffer.id") - part.targets.data();
};

class EffectsBounder final : public MeshBounder<EffectsProgram> {
 public:
  using MeshBounder::MeshBounder;

  void bound(const BlockQuery& query, BlockSides& sides) const override {
    std::vector<LooseTouch> touches;
    evidence.view(Evidence::blended_view)
        .touches(query.corner, query.lanes, context.profile, touches);
    for_each_bit(query.lanes, [&](int lane) {
      Side side;
      for_each_path(
          evidence, {query.corner, 1U << lane, query.value},
          [&](Tracer<Range>& trace) { side = blend_all(touches, query.corner, lane, trace); },
          [&](int /*lane*/, const Tracer<Range>& trace) {
            sides[lane].emplace_back(side).take_value(trace, lane);
          });
    });
  }

 private:
  Side blend_all(std::span<const LooseTouch> touches, Vec2<int> quad, int lane,
                 Tracer<Range>& trace) const {
    const Targets& targets = context.memory.targets;
    const auto [x, y] = part.texel(quad, lane);
    Side side;
    CodeRange color = evidence.codes(lighting_, x, y);
    CodeRange flags = evidence.codes(flags_, x, y);
    for (const LooseTouch& touch : touches) {
      if ((touch.coverage.may >> lane & 1U) == 0) continue;
      const Range stored = evidence.texel(targets.depth, x, y).r;
      const Maybe near =
          context.frame.conventions.reversed_z ? touch.depth >= stored : touch.depth <= stored;
      const Maybe drawn = trace.branch("", Maybe{15, ~touch.coverage.must() & 15} & near);
      if ((drawn.can_hold >> lane & 1U) == 0) continue;

      const auto below = [&](int c) {
        return Range(read_codes(Format::rgba16f, c, color.low[c], color.high[c], context.profile));
      };
      const auto [source, alpha, result] =
          program.blend(fragments_of(touch, quad), varyings(touch, quad),
                        Vec3<Range>{below(0), below(1), below(2)}, trace);
      CodeRange after =
          legal_codes(Format::rgba16f, std::array{result.x[lane], result.y[lane], result.z[lane]},
                      context.profile);
      after.low[3] = color.low[3];
      after.high[3] = color.high[3];
      if ((drawn.can_fail >> lane & 1U) != 0) after.add(color);
      color = after;

      const Maybe marked = drawn & trace.branch("", alpha > 0.0F);
      if (flags.low != flags.high) {
        flags = CodeRange::any(Format::r8);
      } else if ((marked.can_hold >> lane & 1U) != 0) {
        flags.high[0] |= flag::blended;
        if ((marked.can_fail >> lane & 1U) == 0) flags.low = flags.high;
      }
      // One external surface makes the whole texel so.
      if (!side.draw || !evidence.is_external(*side.draw)) side = side_of(touch);
    }
    side.codes[0] = color;
    side.codes[1] = flags;
    return side;
  }

  const TargetInfo& lighting_ = find_target("lighting.color");
  const TargetInfo& flags_ = find_target("gbuffer.flags");
};

class MotionBounder final : public MeshBounder<MotionProgram> {
 public:
  using MeshBounder::MeshBounder;

  void bound(const BlockQuery& query, BlockSides& sides) const override {
    const Vec2<int> quad = query.corner;
    Range stored = 0.0F;
    unsigned sky = 0;
    unsigned surface = 0;
    for_each_bit(query.lanes, [&](int lane) {
      const auto [x, y] = part.texel(quad, lane);
      stored.set(lane, evidence.texel(context.memory.targets.depth, x, y).r);
      const CodeRange stencil = evidence.codes(stencil_, x, y);
      sky |= static_cast<unsigned>(stencil.low[0] == 0) << lane;
      surface |= static_cast<unsigned>(stencil.high[0] > 0) << lane;
    });

    const Size size = context.frame.size;
    const Vec2<Range> uv{Range(to_float(lane_columns() + quad.x) + 0.5F) / to_float(size.width),
                         Range(to_float(lane_rows() + quad.y) + 0.5F) / to_float(size.height)};
    add(
        {quad, sky, query.value}, {},
        [&](Tracer<Range>& trace) { with_sky_motion(0, uv, context, trace); }, sides);

    std::vector<LooseTouch> touches;
    evidence.view(Evidence::opaque_view).touches(quad, surface, context.profile, touches);
    for (const LooseTouch& touch : touches) {
      const unsigned lanes = touch.coverage.may & (touch.depth == stored).can_hold;
      if (lanes == 0) continue;
      const DrawVertices& vertices = context.memory.vertices[touch.draw];
      const Vec4<Range> now = seen(touch, quad, context.frame.camera, vertices.world);
      const Vec4<Range> before =
          seen(touch, quad, context.frame.previous_camera,
               vertices.previous_world.empty() ? vertices.world : vertices.previous_world);
      add(
          {quad, lanes & survives(touch, quad, true).can_hold, query.value}, side_of(touch),
          [&](Tracer<Range>& trace) { with_motion(0, now, before, context, trace); }, sides);
    }
  }

 private:
  [[nodiscard]] Vec4<Range> seen(const LooseTouch& touch, Vec2<int> quad, const Camera& camera,
                                 const std::vector<Vec4f>& world) const {
    const Mat4f& matrix = camera.world_to_still_clip;
    // Rounding differs between the two frames, and the root of the difference has a lean.
    const std::vector<Vec4f>& errors = evidence.world_errors()[touch.draw];
    return LooseQuad(touch.triangle, quad, touch.coverage.may)
        .interpolate(
            at_corners(touch,
                       [&](std::uint32_t i) { return transform_point(matrix, world[i].xyz()); }),
            at_corners(touch, [&](std::uint32_t i) {
              return transformed_error(matrix, world[i], errors[i]);
            }));
  }

  void add(const BlockQuery& query, const Side& blank,
           const std::function<void(Tracer<Range>&)>& run, BlockSides& sides) const {
    if (query.lanes == 0) return;
    for_each_path(evidence, query, run, [&](int lane, const Tracer<Range>& trace) {
      Side& side = sides[lane].emplace_back(blank);
      side.take_stores(part, trace, lane, context.profile);
      const auto [x, y] = part.texel(query.corner, lane);
      const CodeRange normal = evidence.codes(normal_, x, y);
      for (const int c : {2, 3}) {
        side.codes[0].low[c] = normal.low[c];
        side.codes[0].high[c] = normal.high[c];
      }
    });
  }

  const TargetInfo& stencil_ = find_target("gbuffer.stencil");
  const TargetInfo& normal_ = find_target("gbuffer.normal");
};

}  // namespace

std::unique_ptr<Bounder> make_mesh_bounder(const StagePart& part, const StageContext& context,
                                           const Evidence& evidence) {
  switch (part.stage()) {
    case Stage::shadow: return std::make_unique<ShadowBounder>(part, context, evidence);
    case Stage::gbuffer: return std::make_unique<GbufferBounder>(part, context, evidence);
    case Stage::effects: return std::make_unique<EffectsBounder>(part, context, evidence);
    default: return std::make_unique<MotionBounder>(part, context, evidence);
  }
}

}  // namespace assay
