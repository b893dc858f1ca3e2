// Gathers the quads that survived, and packs them across triangles to fill the lanes.

#include <algorithm>

#include "raster/edges.hpp"
#include "raster/tile_work.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

/// Turns weights within a piece into weights within its whole triangle.
ASSAY_OUT_OF_LINE void weigh_pieces(const PerQuad<const Piece*>& pieces,
                                    const std::array<Lanes, 3>& weights, Fragments& fragments) {
  std::array<PerLane<float>, 3> own{spill(weights[0]), spill(weights[1]), spill(weights[2])};
  for (int lane = 0; lane < lane_count; ++lane) {
    const Piece* const piece = pieces[lane / 4];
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
  std::uint16_t offset;
  std::uint8_t lanes;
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
      const PerLane<Int> shares = spill(lanes);
      for_each_bit(mask_bits(speaks), [&](int lane) {
        quads[count++] = {work.winner.words[offset + lane],
                          static_cast<std::uint16_t>(offset + (lane & ~3)),
                          static_cast<std::uint8_t>(shares[lane])};
      });
    }
  }
  return count;
}

}  // namespace

ASSAY_FLATTEN Fragments make_fragments(const TileWork& work, std::span<const SourceQuad> quads) {
  Fragments fragments;
  fragments.draw = quads.front().source.chunk->draw;
  PerQuad<std::array<const ScreenVertex*, 3>> vertices;
  PerQuad<const Piece*> pieces;
  PerQuad<std::array<Int, 4>> facts;
  bool clipped = false;
  for (std::size_t i = 0; i < quad_count; ++i) {
    // Spare quads repeat the first, with no live lane.
    const SourceQuad& quad = quads[i < quads.size() ? i : 0];
    const auto [chunk, entry] = quad.source;
    const std::uint32_t triangle = chunk->triangle(entry);
    vertices[i] = chunk->corners(entry);
    pieces[i] = chunk->piece(entry);
    clipped = clipped || pieces[i] != nullptr;
    fragments.indices[i] = chunk->triangles + triangle;
    fragments.offsets[i] = quad.offset;
    facts[i] = {static_cast<Int>(triangle), quad.offset, i < quads.size() ? quad.lanes : 0, 0};
  }

  const auto [triangle, offset, lanes, unused] =
      spread(load_quads([&](int quad) { return facts[quad].data(); }));
  fragments.triangle = triangle;
  fragments.live = (lanes & quad_lane_bits()) > 0;
  fragments.x = ((offset >> 1) & (tile_side - 1)) + (lane_indices() & 1) + work.tile.area.x;
  fragments.y = ((offset >> (tile_bits + 1)) << 1) + lane_rows() + work.tile.area.y;

  const Corners corners = Corners::from([&](int corner) {
    return spread(load_quads([&](int quad) { return vertices[quad][corner]; }));
  });
  fragments.front = is_front(corners.area(), work.pass.draws[fragments.draw].state.front_face);
  const std::array<Edge, 3> edges = corners.edges();
  const auto weight = [&](int i) {
    return edges[i].value(pixel_centre(fragments.x), pixel_centre(fragments.y)) *
           corners.inverse_w[i];
  };
  const std::array<Lanes, 3> weights{weight(0), weight(1), weight(2)};
  const Lanes total = weights[0] + weights[1] + weights[2];
  fragments.second = weights[1] / total;
  fragments.third = weights[2] / total;
  if (clipped) {
    weigh_pieces(pieces, {weights[0] / total, fragments.second, fragments.third}, fragments);
  }
  if (work.pass.profile.software()) {
    PerQuad<Source> sources;
    for (std::size_t i = 0; i < quad_count; ++i) {
      sources[i] = quads[i < quads.size() ? i : 0].source;
    }
    fragments.planes.emplace(sources, work.mapping, Vec2<Ints>{fragments.x, fragments.y});
  }
  return fragments;
}

void TileWork::shade(std::span<const SourceQuad> quads) {
  for (std::size_t first = 0; first < quads.size(); first += quad_count) {
    const Fragments fragments = make_fragments(
        *this, quads.subspan(first, std::min<std::size_t>(quads.size() - first, quad_count)));
    program.shade(fragments, tile);
    tile.tally.lanes += lane_count;
    tile.tally.pixels += std::popcount(mask_bits(fragments.live));
  }
  tile.tally.quads += quads.size();
}

void shade_pending(TileWork& work) {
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
    sorted[next[groups[quad.winner]]++] = {work.pending[quad.winner], quad.offset, quad.lanes};
  }

  work.stopwatch.charge(Meter::shared);
  std::size_t first = 0;
  for (const std::size_t end : next) {
    if (first == end) continue;
    work.shade({&sorted[first], end - first});
    work.charge(sorted[std::exchange(first, end)].source.chunk->draw);
  }
  work.pending.clear();
}

}  // namespace ASSAY_ISA
}  // namespace assay
