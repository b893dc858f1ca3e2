#include "pipeline/surface_pass.hpp"

#include "core/range_tracer.hpp"
#include "core/traced.hpp"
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

RasterDraw camera_draw(const StageContext& context, std::size_t index) {
  const Frame& frame = context.frame;
  const Draw& draw = frame.draws[index];
  const Common& material = common(frame.materials[draw.material]);
  const RenderState own = render_state(frame, draw);
  DrawState state;
  state.cull = own.cull;
  state.front_face = own.front_face;
  state.depth_compare = own.depth_compare;
  return {context.memory.vertices[index].clip,
          draw.mesh->triangles,
          state,
          Shading::last,
          !material.blends() && (dithers(material) || tests_alpha(material)),
          index};
}

SurfaceProgram::SurfaceProgram(const StageContext& context, std::vector<std::size_t> draws)
    : context_(context), draws_(std::move(draws)) {
  const Uniforms shared = frame_uniforms(context.frame, context.profile);
  // The state from before this frame's update.
  const Image& sensor = context.memory.history.sensor_state;
  for (const std::size_t index : draws_) {
    const Draw& draw = context.frame.draws[index];
    const RenderState state = render_state(context.frame, draw);
    DrawConstants constants{shared, state.category, state.flags};
    constants.uniforms.head = draw.head;
    const auto read = [&](int column) {
      constants.sensor_reads.push_back(column);
      return sensor.load(column, 0);
    };
    Surroundings& surroundings = constants.uniforms.surroundings;
    if (state.color_column) surroundings.color = read(*state.color_column).rgb();
    if (state.shadow_column) surroundings.shadow = read(*state.shadow_column).r;
    constants_.push_back(constants);
  }
}

template <Number T>
Fragment<T> SurfaceProgram::paint_varyings(const Fragments& fragments) const {
  const Mesh& mesh = *draw_of(fragments).mesh;
  const auto varying = [&](std::span<const Vec4f> stream, float absent) {
    return stream.empty() ? Vec4<T>{absent, absent, absent, absent}
                          : as<T>(fragments.interpolate(stream));
  };
  const Vec4<T> color = varying(mesh.colors, 1);
  return {grey(T(0.0F)),
          grey(T(0.0F)),
          varying(mesh.uvs, 0),
          {color.x, color.y, color.z, color.w},
          {T(to_float(fragments.x)), T(to_float(fragments.y))}};
}

template <Number T>
Fragment<T> SurfaceProgram::all_varyings(const Fragments& fragments) const {
  const DrawVertices& vertices = vertices_of(fragments);
  const Vec3<Lanes> normal = fragments.interpolate(vertices.normals).xyz();
  Fragment<T> fragment = paint_varyings<T>(fragments);
  fragment.position = as<T>(fragments.interpolate(vertices.relative).xyz());
  fragment.normal = as<T>(select(fragments.front, normal, -normal));
  return fragment;
}

template <Number T>
MaskOf<T> SurfaceProgram::passes_alpha_test(const Fragments& fragments, Tracer<T>& trace) const {
  return survives_alpha_test(common(material_of(fragments)), paint_varyings<T>(fragments),
                             constants_of(fragments).uniforms, trace);
}

template <Number T>
MaskOf<T> SurfaceProgram::survives(const Fragments& fragments, Tracer<T>& trace) const {
  const Common& material = common(material_of(fragments));
  MaskOf<T> kept = T(0.0F) < T(1.0F);
  if (dithers(material)) {
    kept = survives_dither<T>(material.fade, {T(to_float(fragments.x)), T(to_float(fragments.y))},
                              trace);
  }
  return tests_alpha(material) ? kept & passes_alpha_test(fragments, trace) : kept;
}

Mask SurfaceProgram::survivors(const Fragments& fragments, Tally& tally) const {
  Tracer<Lanes> trace;
  const Mask kept = survives(fragments, trace);
  tally.texture_reads += trace.reads * lane_count;
  return kept;
}

template <Number T>
Surface<T> SurfaceProgram::run_material(const Fragments& fragments, const Fragment<T>& fragment,
                                        Tracer<T>& trace) const {
  const Material& material = material_of(fragments);
  const Uniforms& uniforms = constants_of(fragments).uniforms;
  if (draw_of(fragments).hull) {
    return shade_outline(*part_of<Character>(material), fragment, uniforms, trace);
  }
  return shade_material(material, fragment, uniforms, trace);
}

template Mask SurfaceProgram::passes_alpha_test(const Fragments&, Tracer<Lanes>&) const;
template Fragment<Lanes> SurfaceProgram::all_varyings(const Fragments&) const;
template Surface<Lanes> SurfaceProgram::run_material(const Fragments&, const Fragment<Lanes>&,
                                                     Tracer<Lanes>&) const;
#ifdef ASSAY_ISA_IS_SCALAR
template MaskOf<Traced> SurfaceProgram::survives(const Fragments&, Tracer<Traced>&) const;
template Fragment<Traced> SurfaceProgram::all_varyings(const Fragments&) const;
template Surface<Traced> SurfaceProgram::run_material(const Fragments&, const Fragment<Traced>&,
                                                      Tracer<Traced>&) const;
template Surface<Range> SurfaceProgram::run_material(const Fragments&, const Fragment<Range>&,
                                                     Tracer<Range>&) const;
#endif

}  // namespace ASSAY_ISA
}  // namespace assay
