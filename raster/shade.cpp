// Gathers the quads that survived, and packs them across triangles to fill the lanes.

#include <algorithm>

#include "raster/edges.hpp"
#include "raster/tile_work.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

/// Turns weights within a piece into weights within its whole triangle.
ASSAY_OUT_OF_LINE void weigh_pieces(std::span<const SourceQuad> quads, Lanes first,
                                    Fragments& fragments) {
  std::array<PerLane<float>, 3> own{spill(first), spill(fragments.second), spill(fragments.third)};
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    const SourceQuad& quad = quads[std::min(lane / 4, quads.size() - 1)];
    const Piece* const piece = quad.chunk->piece(quad.entry);
    if (piece == nullptr) continue;
    const Vec3f at{own[0][lane], own[1][lane], own[2][lane]};
    const auto& [a, b, c] = piece->weights;
    own[1][lane] = dot(at, {a.x, b.x, c.x});
    own[2][lane] = dot(at, {a.y, b.y, c.y});
  }
  fragments.second = load_floats(own[1].data());
  fragments.third = load_floats(own[2].data());
}

/// A triangle's share of a quad.
struct WonQuad {
  Int winner;
  /// As in `SourceQuad`.
  Int place;
};

/// Lists them in reading order. There is one for each pixel at most.
std::size_t collect_quads(const TileWork& work, WonQuad* quads) {
  const Size size = work.tile.area.size;
  std::size_t count = 0;
  for (int y = 0; y < size.height; y += 2) {
    for (int x = 0; x < size.width; x += vector_width) {
      const int offset = Plane::offset(x, y);
      const Mask in_tile = (lane_columns() < size.width - x) & (lane_rows() < size.height - y);
      const Ints winner = select(in_tile, work.winner.load(offset), Ints(TileWork::no_winner));
      const std::array<Ints, 4> others = spread(winner);
      const auto bit = [&](int i) { return select(winner == others[i], Ints(1 << i), Ints(0)); };
      const Ints lanes = bit(0) | bit(1) | bit(2) | bit(3);
      // The first lane of each share speaks for it.
      const Mask speaks = ((lanes & -lanes) == quad_lane_bits()) & (winner > TileWork::no_winner);
      const PerLane<Int> places =
          spill((lanes << SourceQuad::lane_shift) | ((lane_indices() & ~3) + offset));
      for_each_bit(mask_bits(speaks), [&](int lane) {
        quads[count++] = {work.winner.words[offset + lane], places[lane]};
      });
    }
  }
  return count;
}

}  // namespace

ASSAY_FLATTEN void fill_fragments(const TileWork& work, std::span<const SourceQuad> quads,
                                  Fragments& fragments) {
  // Spare quads repeat the last, with no live lane.
  const auto source = [&](std::size_t quad) { return &quads[std::min(quad, quads.size() - 1)]; };
  const Chunk& first = *quads.front().chunk;
  fragments.draw = first.draw;
  const std::array<Ints, 4> words = spread(load_quads(source));
  const Ints place = words[3] >> 16;
  fragments.triangle = words[2];
  fragments.live = (((place >> SourceQuad::lane_shift) & quad_lane_bits()) > 0) &
                   (lane_indices() < static_cast<Int>(4 * quads.size()));
  fragments.front = (place & 1) > 0;
  const Ints offset = place & SourceQuad::offset_mask;
  fragments.x = ((offset >> 1) & (tile_side - 1)) + (lane_indices() & 1) + work.tile.area.x;
  fragments.y = ((offset >> (tile_bits + 1)) << 1) + lane_rows() + work.tile.area.y;

  PerQuad<std::array<const ScreenVertex*, 3>> vertices;
  bool clipped = false;
  for (int quad = 0; quad < quad_count; ++quad) {
    const SourceQuad& own = *source(quad);
    const Triangle& indices = first.triangles[own.triangle];
    fragments.indices[quad] = &indices;
    fragments.offsets[quad] = own.offset();
    vertices[quad] = {first.vertices + indices[0], first.vertices + indices[1],
                      first.vertices + indices[2]};
    if (own.entry < Chunk::capacity) continue;
    vertices[quad] = own.chunk->corners(own.entry);
    clipped = true;
  }
  if (work.pass.profile.software()) {
    PerQuad<SourceQuad> sources;
    for (int quad = 0; quad < quad_count; ++quad) sources[quad] = *source(quad);
    fragments.planes.emplace(sources, work.mapping, Vec2<Ints>{fragments.x, fragments.y});
    // Then only a trace, which is always scalar, shows the weights.
    if constexpr (this_isa != Isa::scalar) return;
  }

  const Corners corners = Corners::from([&](int corner) {
    return spread(load_quads([&](int quad) { return vertices[quad][corner]; }));
  });
  const std::array<Edge, 3> edges = corners.edges();
  const auto weight = [&](int i) {
    return edges[i].value(pixel_centre(fragments.x), pixel_centre(fragments.y)) *
           corners.inverse_w[i];
  };
  const std::array<Lanes, 3> weights{weight(0), weight(1), weight(2)};
  const Lanes total = weights[0] + weights[1] + weights[2];
  fragments.second = weights[1] / total;
  fragments.third = weights[2] / total;
  if (clipped) weigh_pieces(quads, weights[0] / total, fragments);
}

ASSAY_FLATTEN void TileWork::shade(std::span<const SourceQuad> quads) {
  tile.tally.quads += quads.size();
  std::array<Fragments, Program::batch_size> batch;
  while (!quads.empty()) {
    std::size_t count = 0;
    for (; count < batch.size() && !quads.empty(); ++count) {
      const std::size_t taken = std::min<std::size_t>(quads.size(), quad_count);
      fill_fragments(*this, quads.first(taken), batch[count]);
      quads = quads.subspan(taken);
      tile.tally.pixels += std::popcount(mask_bits(batch[count].live));
    }
    tile.tally.lanes += count * lane_count;
    program.shade_batch({batch.data(), count}, tile);
  }
}

void shade_by_draw(TileWork& work, std::span<const SourceQuad> quads) {
  work.stopwatch.charge(Meter::shared);
  while (!quads.empty()) {
    const std::uint32_t draw = quads.front().chunk->draw;
    const auto end = std::ranges::partition_point(
        quads, [&](const SourceQuad& quad) { return quad.chunk->draw == draw; });
    work.shade({quads.begin(), end});
    work.charge(draw);
    quads = {end, quads.end()};
  }
}

void shade_pending(TileWork& work, std::vector<SourceQuad>* shown) {
  if (shown != nullptr) shown->clear();
  if (work.pending.empty()) return;
  std::array<WonQuad, std::size_t{tile_side} * tile_side> won;
  const std::span quads(won.data(), collect_quads(work, won.data()));

  // A counting sort by draw. Pending triangles are in order of their draws already.
  std::vector<std::uint32_t> groups(work.pending.size());
  for (std::size_t i = 1; i < groups.size(); ++i) {
    const bool same = work.pending[i].chunk->draw == work.pending[i - 1].chunk->draw;
    groups[i] = groups[i - 1] + (same ? 0 : 1);
  }
  std::vector<std::size_t> next(groups.back() + 2);
  for (const WonQuad& quad : quads) ++next[groups[quad.winner] + 1];
  for (std::size_t i = 1; i < next.size(); ++i) next[i] += next[i - 1];
  std::array<SourceQuad, won.size()> sorted;
  for (const WonQuad& quad : quads) {
    SourceQuad& own = sorted[next[groups[quad.winner]]++] = work.pending[quad.winner];
    own.place |= quad.place;
  }
  work.pending.clear();
  if (shown != nullptr) shown->assign(sorted.data(), sorted.data() + quads.size());
  shade_by_draw(work, {sorted.data(), quads.size()});
}

}  // namespace ASSAY_ISA
}  // namespace assay
