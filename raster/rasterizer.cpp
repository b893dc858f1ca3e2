#include "raster/rasterizer.hpp"

#include <algorithm>

#include "raster/bin.hpp"
#include "raster/depth_stencil.hpp"
#include "raster/tile_work.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

Viewport tile_area(const Viewport& viewport, int index) {
  const int across = size_in_tiles(viewport).width;
  const int x = index % across * tile_side;
  const int y = index / across * tile_side;
  return {viewport.x + x,
          viewport.y + y,
          {std::min(tile_side, viewport.size.width - x),
           std::min(tile_side, viewport.size.height - y)}};
}

/// Rounding keeps the order of depths. So if all that a pass does is keep the least, only that one
/// need be rounded.
bool can_round_last(const Pass& pass) {
  const auto keeps_least = [](const RasterDraw& draw) {
    const DrawState& state = draw.state;
    return draw.shading == Shading::none && state.depth_compare == Compare::less &&
           state.front_stencil == StencilState{} && state.back_stencil == StencilState{};
  };
  return pass.depth->format() == Format::d16 && pass.clear_depth &&
         std::ranges::all_of(pass.draws, keeps_least);
}

ASSAY_FLATTEN void round_depths(Plane& depths, const Profile profile) {
  for (int at = 0; at < tile_side * tile_side; at += lane_count) {
    depths.store(at, depth_code(from_bits(depths.load(at)), true, profile));
  }
}

}  // namespace

void open_depth_stencil(TileWork& work) {
  const Pass& pass = work.pass;
  if (pass.clear_depth) {
    work.depth.fill(spill(depth_code(*pass.clear_depth, work.sixteen_bits, pass.profile))[0]);
  } else {
    work.tile.load(*pass.depth, work.depth);
  }
  if (pass.clear_depth || pass.stencil == nullptr) {
    work.stencil.fill(0);
  } else {
    work.tile.load(*pass.stencil, work.stencil);
  }
}

void rasterize(const Pass& pass, const Program& program, Bins& bins, const Workers& workers) {
  bin_pass(pass, bins, workers);
  const bool writes_depth =
      pass.clear_depth || std::ranges::any_of(pass.draws, [](const RasterDraw& draw) {
        return draw.state.depth_write;
      });
  const bool rounds_last = can_round_last(pass);
  workers.for_each("tile", bins.tiles.size(), [&](std::size_t index) {
    TileWork work(pass, program, workers.meter());
    work.tile.area = tile_area(pass.viewport, static_cast<int>(index));
    const bool late = rounds_last && !bins.tiles[index].empty();
    if (late) work.sixteen_bits = false;
    if (writes_depth || pass.stencil != nullptr || !bins.tiles[index].empty())
      open_depth_stencil(work);
    program.open(work.tile);
    work.stopwatch.charge(Meter::shared);
    for (const Bins::Run& run : bins.tiles[index]) {
      cover_run(work, run);
      work.charge(run.chunk->draw);
    }
    shade_pending(work);
    program.close(work.tile);
    if (late) round_depths(work.depth, pass.profile);
    if (writes_depth) work.tile.store(work.depth, *pass.depth);
    if (pass.stencil != nullptr) work.tile.store(work.stencil, *pass.stencil);
    work.stopwatch.charge(Meter::shared);
    work.stopwatch.place(work.tile.area.x, work.tile.area.y);
  });
}

}  // namespace ASSAY_ISA
}  // namespace assay
