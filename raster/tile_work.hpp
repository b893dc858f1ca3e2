// The two halves of drawing a tile: finding what is visible, and shading it.
#pragma once

#include <vector>

#include "raster/program.hpp"

namespace assay {
inline namespace ASSAY_ISA {

struct TileWork {
  static constexpr Int no_winner = -1;

  TileWork(const Pass& of_pass, const Program& with_program, Meter* meter = nullptr)
      : pass(of_pass), program(with_program), stopwatch(meter) {}

  /// Runs the program on quads of one draw.
  void shade(std::span<const SourceQuad> quads);
  void charge(std::size_t draw) { stopwatch.charge(pass.draws[draw].account, tile.tally); }

  const Pass& pass;
  const Program& program;
  Stopwatch stopwatch;
  ScreenMapping mapping{pass.viewport, pass.profile};
  /// Whether `depth` holds 16-bit codes, and not the bits of floats.
  bool sixteen_bits = pass.depth->format() == Format::d16;
  /// The triangles whose shading has been put off, in submission order.
  std::vector<SourceQuad> pending;
  /// See `Bins::Shown`.
  bool tied = false;

  Tile tile;
  Plane depth;
  Plane stencil;
  /// While any are pending: each pixel's index among them.
  Plane winner;
};

/// From 1 to `quad_count` quads of one draw.
void fill_fragments(const TileWork& work, std::span<const SourceQuad> quads, Fragments& fragments);

/// Clears or loads them, as the pass says.
void open_depth_stencil(TileWork& work);

/// Runs coverage, discard, stencil and depth for some triangles of one chunk.
void cover_run(TileWork& work, const Bins::Run& run);

/// Shades the pixels that pending triangles have won, and keeps their quads in `shown` if given.
void shade_pending(TileWork& work, std::vector<SourceQuad>* shown = nullptr);

/// The quads of each draw are together.
void shade_by_draw(TileWork& work, std::span<const SourceQuad> quads);

}  // namespace ASSAY_ISA
}  // namespace assay
