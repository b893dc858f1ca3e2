#include "pipeline/surface_pass.hpp"

#include "materials/discard.hpp"
#include "pipeline/loops.hpp"

namespace assay {
inline namespace ASSAY_ISA {

std::vector<std::size_t> camera_draws(const StageContext& context, bool blended) {
  const Frame& frame = context.frame;
  std::vector<std::size_t> draws;
  for (std::size_t index = 0; index < context.draw_count; ++index) {
    if (common(frame.materials[frame.draws[index].material]).blends() == blended) {
      draws.push_back(index);
    }
  }
  return draws;
}

void project_to_camera(const StageContext& context, std::span<const std::size_t> draws) {
  const Camera& camera = context.frame.camera;
  std::vector<DrawVertices>& vertices = context.memory.vertices;
  for (const std::size_t draw : draws) {
    vertices[draw].relative.resize(vertices[draw].world.size());
    vertices[draw].clip.resize(vertices[draw].world.size());
  }
  for_each_vertex(context, draws, [&](std::size_t draw, std::size_t first) {
    const Vec3<Lanes> world = load_vectors(vertices[draw].world, first).xyz();
    store_points(vertices[draw].relative, first, world - as<Lanes>(camera.position));
    store_vectors(vertices[draw].clip, first, transform_point(camera.world_to_clip, world));
  });
}

DrawState camera_state(const Frame& frame, const Draw& draw) {
  const bool clockwise = (frame.conventions.front_face == FrontFace::clockwise) != draw.mirrored;
  DrawState state;
  state.cull = draw.hull ? Cull::front : common(frame.materials[draw.material]).cull;
  state.front_face = clockwise ? FrontFace::clockwise : FrontFace::counter_clockwise;
  state.depth_compare = frame.conventions.reversed_z ? Compare::greater : Compare::less;
  return state;
}

Pass camera_pass(const StageContext& context, std::span<const RasterDraw> draws) {
  return {.viewport = {0, 0, context.frame.size},
          .depth = &context.memory.targets.depth,
          .clear_depth = std::nullopt,
          .draws = draws,
          .profile = context.profile};
}

SurfaceProgram::SurfaceProgram(const StageContext& context, std::span<const std::size_t> draws)
    : context_(context), draws_(draws) {
  const Uniforms shared = frame_uniforms(context.frame, context.profile);
  // The state from before this frame's update.
  const Image& sensor = context.memory.history.sensor_state;
  for (const std::size_t index : draws) {
    const Draw& draw = context.frame.draws[index];
    const Material& material = context.frame.materials[draw.material];
    const int category = std::visit([](const auto& kind) { return kind.category(); }, material);
    DrawConstants constants{shared, category | static_cast<int>(common(material).temporal) << 6,
                            common(material).flags & 15};
    constants.uniforms.head = draw.head;

    const Sensing* const sensing = part_of<Sensing>(material);
    const int slot =
        sensing != nullptr ? draw.sensor_slot.value_or(shadow_columns) : shadow_columns;
    Surroundings& surroundings = constants.uniforms.surroundings;
    if (slot < color_columns) surroundings.color = sensor.load(slot, 0).rgb();
    if (slot < shadow_columns && sensing->sensor.shade > 0) {
      surroundings.shadow = sensor.load(color_columns + slot, 0).r;
      constants.flags |= flag::sensed;
    }
    constants_.push_back(constants);
  }
}

Fragment<Lanes> SurfaceProgram::paint_varyings(const Fragments& fragments) const {
  const Mesh& mesh = *draw_of(fragments).mesh;
  const Vec4<Lanes> color = mesh.colors.empty() ? Vec4<Lanes>{1.0F, 1.0F, 1.0F, 1.0F}
                                                : fragments.interpolate(mesh.colors);
  return {grey(Lanes(0.0F)),
          grey(Lanes(0.0F)),
          mesh.uvs.empty() ? Vec4<Lanes>{0.0F, 0.0F, 0.0F, 0.0F} : fragments.interpolate(mesh.uvs),
          {color.x, color.y, color.z, color.w},
          {to_float(fragments.x), to_float(fragments.y)}};
}

Fragment<Lanes> SurfaceProgram::all_varyings(const Fragments& fragments) const {
  const DrawVertices& vertices = vertices_of(fragments);
  const Vec3<Lanes> normal = fragments.interpolate(vertices.normals).xyz();
  Fragment<Lanes> fragment = paint_varyings(fragments);
  fragment.position = fragments.interpolate(vertices.relative).xyz();
  fragment.normal = select(fragments.front, normal, -normal);
  return fragment;
}

Mask SurfaceProgram::passes_alpha_test(const Fragments& fragments) const {
  Tracer<Lanes> trace;
  return survives_alpha_test(common(material_of(fragments)), paint_varyings(fragments),
                             constants_of(fragments).uniforms, trace);
}

Mask SurfaceProgram::survivors(const Fragments& fragments) const {
  const Common& material = common(material_of(fragments));
  Mask kept = fragments.live;
  if (dithers(material)) {
    Tracer<Lanes> trace;
    kept = kept & survives_dither<Lanes>(material.fade,
                                         {to_float(fragments.x), to_float(fragments.y)}, trace);
  }
  return tests_alpha(material) ? kept & passes_alpha_test(fragments) : kept;
}

Surface<Lanes> SurfaceProgram::run_material(const Fragments& fragments,
                                            const Fragment<Lanes>& fragment) const {
  const Material& material = material_of(fragments);
  const Uniforms& uniforms = constants_of(fragments).uniforms;
  Tracer<Lanes> trace;
  if (draw_of(fragments).hull) {
    return shade_outline(*part_of<Character>(material), fragment, uniforms, trace);
  }
  return std::visit([&](const auto& kind) { return assay::shade(kind, fragment, uniforms, trace); },
                    material);
}

}  // namespace ASSAY_ISA
}  // namespace assay
