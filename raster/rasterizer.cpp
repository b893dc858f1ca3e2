#include "raster/rasterizer.hpp"

#include <algorithm>
#include <numeric>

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

ASSAY_FLATTEN void round_depths(Plane& depths, const Profile profile) {
  for (int at = 0; at < tile_side * tile_side; at += lane_count) {
    depths.store(at, depth_code(from_bits(depths.load(at)), true, profile));
  }
}

Int clear_code(const TileWork& work, float depth) {
  return spill(depth_code(depth, work.sixteen_bits, work.pass.profile))[0];
}

void pass_over(TileWork& work) {
  const Pass& pass = work.pass;
  work.program.pass_over(work.tile);
  if (!pass.clear_depth) return;
  work.tile.clear(*pass.depth, clear_code(work, *pass.clear_depth));
  if (pass.stencil != nullptr) work.tile.clear(*pass.stencil, 0);
}

void open_depth(TileWork& work) {
  const Pass& pass = work.pass;
  if (pass.clear_depth) {
    work.depth.fill(clear_code(work, *pass.clear_depth));
  } else {
    work.tile.load(*pass.depth, work.depth);
  }
}

void cover_and_charge(TileWork& work, std::span<const Bins::Run> runs) {
  work.stopwatch.charge(Meter::shared);
  for (const Bins::Run& run : runs) {
    cover_run(work, run);
    work.charge(run.chunk->draw);
  }
}

/// So that no thread is left with a busy tile at the end. The others stay in reading order, since
/// neighbours share vertices and texels.
std::vector<std::size_t> busiest_first(const Bins& bins, const Workers& workers) {
  std::vector<std::size_t> order(bins.tiles.size());
  std::iota(order.begin(), order.end(), 0);
  if (workers.threads() == 1) return order;
  std::stable_partition(order.begin(), order.end(), [&](std::size_t index) {
    std::size_t triangles = 0;
    for (const Bins::Run& run : bins.tiles[index]) triangles += run.entries.size();
    return triangles > 256;
  });
  return order;
}

/// Calls `draw(work, index)` for each tile, and charges what it leaves uncharged.
template <class Draw>
void for_each_tile(const Pass& pass, const Program& program, const Bins& bins,
                   const Workers& workers, Draw draw) {
  const std::vector<std::size_t> order = busiest_first(bins, workers);
  workers.for_each("tile", order.size(), [&](std::size_t turn) {
    const std::size_t index = order[turn];
    TileWork work(pass, program, workers.meter());
    work.tile.area = tile_area(pass.viewport, static_cast<int>(index));
    draw(work, index);
    work.stopwatch.charge(Meter::shared);
    work.stopwatch.place(work.tile.area.x, work.tile.area.y);
  });
}

}  // namespace

void open_depth_stencil(TileWork& work) {
  const Pass& pass = work.pass;
  open_depth(work);
  if (pass.clear_depth || pass.stencil == nullptr) {
    work.stencil.fill(0);
  } else {
    work.tile.load(*pass.stencil, work.stencil);
  }
}

void rasterize(const Pass& pass, const Program& program, Bins& bins, const Workers& workers) {
  bin_pass(pass, bins, workers);
  bins.shown.resize(pass.redrawn ? bins.tiles.size() : 0);
  const bool writes_depth =
      pass.clear_depth || std::ranges::any_of(pass.draws, [](const RasterDraw& draw) {
        return draw.state.depth_write;
      });
  const bool has_stencil =
      pass.stencil != nullptr || std::ranges::any_of(pass.draws, uses_stencil, &RasterDraw::state);
  // Rounding keeps the order of depths, so only the least need be rounded.
  const bool rounds_last = pass.depth->format() == Format::d16 && pass.clear_depth &&
                           std::ranges::all_of(pass.draws, keeps_least);
  for_each_tile(pass, program, bins, workers, [&](TileWork& work, std::size_t index) {
    const std::vector<Bins::Run>& runs = bins.tiles[index];
    if (runs.empty()) return pass_over(work);
    if (rounds_last) work.sixteen_bits = false;
    has_stencil ? open_depth_stencil(work) : open_depth(work);
    program.open(work.tile);
    cover_and_charge(work, runs);
    if (pass.redrawn) bins.shown[index].tied = work.tied;
    shade_pending(work, pass.redrawn ? &bins.shown[index].quads : nullptr);
    program.close(work.tile);
    if (rounds_last) round_depths(work.depth, pass.profile);
    if (writes_depth) work.tile.store(work.depth, *pass.depth);
    if (pass.stencil != nullptr) work.tile.store(work.stencil, *pass.stencil);
  });
}

void redraw(const Pass& pass, const Program& program, const Bins& bins, const Workers& workers) {
  for_each_tile(pass, program, bins, workers, [&](TileWork& work, std::size_t index) {
    std::vector<Bins::Run> runs = bins.tiles[index];
    if (runs.empty()) return program.pass_over(work.tile);
    program.open(work.tile);
    if (bins.shown[index].tied) {
      open_depth_stencil(work);
      std::ranges::stable_sort(runs, std::greater{},
                               [](const Bins::Run& run) { return run.chunk->draw; });
      cover_and_charge(work, runs);
      shade_pending(work);
    } else {
      shade_by_draw(work, bins.shown[index].quads);
    }
    program.close(work.tile);
  });
}

}  // namespace ASSAY_ISA
}  // namespace assay
