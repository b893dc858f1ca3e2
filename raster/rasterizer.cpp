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

}  // namespace

void open_depth_stencil(TileWork& work) {
  const Pass& pass = work.pass;
  if (pass.clear_depth) {
    const bool sixteen_bits = pass.depth->format() == Format::d16;
    work.depth.fill(spill(depth_code(*pass.clear_depth, sixteen_bits, pass.profile))[0]);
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
  workers.for_each(bins.tiles.size(), [&](std::size_t index) {
    TileWork work(pass, program);
    work.tile.area = tile_area(pass.viewport, static_cast<int>(index));
    open_depth_stencil(work);
    program.open(work.tile);
    for (const Bins::Run& run : bins.tiles[index]) cover_run(work, run);
    shade_pending(work);
    program.close(work.tile);
    work.tile.store(work.depth, *pass.depth);
    if (pass.stencil != nullptr) work.tile.store(work.stencil, *pass.stencil);
  });
}

}  // namespace ASSAY_ISA
}  // namespace assay
