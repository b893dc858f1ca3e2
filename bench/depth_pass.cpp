#include "bench/depth_pass.hpp"

#include "raster/rasterizer.hpp"

namespace assay {

template <>
void draw_depth<this_isa>(const Frame& frame, RenderMemory& memory, const Workers& workers) {
  const Mesh& mesh = *frame.draws.front().mesh;
  memory.vertices.resize(1);
  std::vector<Vec4f>& clip = memory.vertices.front().clip;
  clip.resize(mesh.positions.size());
  for (std::size_t first = 0; first < clip.size(); first += lane_count) {
    const Vec3<Lanes> position = load_vectors(mesh.positions, first).xyz();
    store_vectors(clip, first, transform_point(frame.camera.world_to_clip, position));
  }
  const std::array draws{RasterDraw{clip, mesh.triangles, {}, Shading::none}};
  rasterize({{0, 0, frame.size}, &memory.targets.depth, nullptr, 1.0F, draws, neutral_profile},
            Program(), memory.bins, workers);
}

}  // namespace assay
