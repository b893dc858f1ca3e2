// Walks triangles across a tile, and decides in submission order which fragments are visible.

#include <algorithm>

#include "raster/depth_stencil.hpp"
#include "raster/setup.hpp"
#include "raster/tile_work.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

/// Larger triangles are tested against blocks of this many pixels a side before any pixel.
constexpr int block_side = 16;
static_assert(tile_side == 4 * block_side);

/// Draws that most passes are made of get a loop without branches.
enum class Path {
  depth,    ///< Writes depth, and leaves the stencil alone.
  opaque,   ///< Writes depth, replaces the stencil, and is shaded last.
  shaded,   ///< Writes depth, leaves the stencil alone, and is shaded last.
  general,  ///< Anything.
};

Path path_for(const RasterDraw& draw) {
  const DrawState& state = draw.state;
  // Writing an equal depth changes nothing.
  const bool may_write = state.depth_write || state.depth_compare == Compare::equal;
  if (draw.discards || !may_write || draw.shading == Shading::in_order ||
      state.front_stencil != state.back_stencil) {
    return Path::general;
  }
  if (state.front_stencil == StencilState{}) {
    return draw.shading == Shading::none ? Path::depth : Path::shaded;
  }
  const StencilState replace{.pass = StencilOp::replace,
                             .reference = state.front_stencil.reference};
  return draw.shading == Shading::last && state.front_stencil == replace ? Path::opaque
                                                                         : Path::general;
}

template <Path Kind>
class Coverer {
 public:
  Coverer(TileWork& work, const Chunk& chunk)
      : work_(work),
        chunk_(chunk),
        draw_(work.pass.draws[chunk.draw]),
        depth_test_(draw_.state.depth_compare),
        sixteen_bits_(work.sixteen_bits),
        planar_(work.pass.profile.software()) {}

  ASSAY_FLATTEN void cover(std::span<const Chunk::Entry> entries) {
    PerLane<std::array<const ScreenVertex*, 3>> vertices;
    const int count = static_cast<int>(entries.size());
    for (int lane = 0; lane < count; ++lane) vertices[lane] = chunk_.corners(entries[lane]);
    std::fill(vertices.begin() + count, vertices.end(), vertices[0]);
    const Corners corners = Corners::from(
        [&](int corner) { return load_records([&](int lane) { return vertices[lane][corner]; }); });
    const Setup setup = set_up(corners, work_.pass, draw_.state, work_.tile.area);
    if (planar_) depth_planes_ = depth_planes(chunk_, entries, work_.pass, work_.mapping);

    for (int lane = 0; lane < count; ++lane) {
      entry_ = entries[lane];
      front_ = (setup.front >> lane & 1U) != 0;
      if (Kind != Path::depth && draw_.shading == Shading::last) {
        winner_ = static_cast<Int>(work_.pending.size());
        work_.pending.push_back({&chunk_, entry_});
      }
      const PixelBox<Int> box{setup.box.left[lane], setup.box.top[lane], setup.box.right[lane],
                              setup.box.bottom[lane]};
      const bool wide = (setup.wide >> lane & 1U) != 0;
      if (wide || (box.right - box.left) * (box.bottom - box.top) > 2 * block_side * block_side) {
        walk_blocks(setup, lane, box, wide);
      } else {
        walk<false>(setup, lane, box, {});
      }
    }
  }

 private:
  ASSAY_OUT_OF_LINE ASSAY_FLATTEN void walk_blocks(const Setup& setup, int lane,
                                                   const PixelBox<Int>& box, bool wide) {
    const Corners corners = Corners::of(chunk_.corners(entry_));
    const std::array<Edge, 3> edges = corners.inward_edges(corners.area());
    unsigned touched = 0;
    for (int first = 0; first < 16; first += lane_count) {
      const Ints block = lane_indices() + first;
      touched |= mask_bits(may_touch(edges, (block & 3) * block_side + work_.tile.area.x,
                                     (block >> 2) * block_side + work_.tile.area.y, block_side))
                 << first;
    }
    // A triangle is convex, so the blocks that it touches in a row have no gap between them.
    for (int row = box.top / block_side; row <= box.bottom / block_side; ++row) {
      const unsigned blocks = touched >> (4 * row) & 15U;
      const PixelBox<Int> part{
          std::max(box.left, std::countr_zero(blocks | 16U) * block_side),
          std::max(box.top, row * block_side),
          std::min(box.right, static_cast<int>(std::bit_width(blocks)) * block_side - 1),
          std::min(box.bottom, (row + 1) * block_side - 1)};
      if (part.left > part.right) continue;
      wide ? walk<true>(setup, lane, part, edges) : walk<false>(setup, lane, part, {});
    }
  }

  /// `edges` is for wide triangles only.
  template <bool Wide>
  ASSAY_INLINE void walk(const Setup& setup, int lane, const PixelBox<Int>& box,
                         std::span<const Edge> edges) {
    const int left = box.left & -vector_width;
    const int top = box.top & -2;
    const Ints columns = (lane_columns() + left) << position_bits;
    const Ints rows = (lane_rows() + top) << position_bits;
    const auto& [a, b, c] = setup.edges;
    const auto start = [&](const Setup::EdgeSetup& edge) {
      return rows * edge.dx[lane] - columns * edge.dy[lane] + edge.origin[lane];
    };
    const auto across = [&](const Setup::EdgeSetup& edge) {
      return Ints(edge.dy[lane]) * (-vector_width * pixel_units);
    };
    const auto down = [&](const Setup::EdgeSetup& edge) {
      return Ints(edge.dx[lane]) << (position_bits + 1);
    };
    const Vec3<Ints> step_across{across(a), across(b), across(c)};
    const Vec3<Ints> step_down{down(a), down(b), down(c)};
    const Vec3<Lanes> least{a.least[lane], b.least[lane], c.least[lane]};
    const Vec3<Lanes> gain{a.depth_gain[lane], b.depth_gain[lane], c.depth_gain[lane]};
    const Lanes base = setup.base[lane];

    Vec3<Ints> row{start(a), start(b), start(c)};
    for (int y = top; y <= box.bottom; y += 2, row = row + step_down) {
      Vec3<Ints> low = row;
      Vec3<Lanes> first{};
      if constexpr (Wide) {
        const Ints px = pixel_centre(lane_columns() + (work_.tile.area.x + left));
        const Ints py = pixel_centre(lane_rows() + (work_.tile.area.y + y));
        first = {edges[0].value(px, py), edges[1].value(px, py), edges[2].value(px, py)};
      }
      for (int x = left; x <= box.right; x += vector_width, low = low + step_across) {
        Vec3<Lanes> value{to_float(low.x), to_float(low.y), to_float(low.z)};
        if constexpr (Wide) {
          const Vec3<Lanes> dy{to_float(edges[0].dy), to_float(edges[1].dy), to_float(edges[2].dy)};
          const Vec3<Lanes> near = first - dy * to_float((x - left) * pixel_units);
          value = {join_estimate(low.x, near.x), join_estimate(low.y, near.y),
                   join_estimate(low.z, near.z)};
        }
        const Mask covered = (value.x > least.x) & (value.y > least.y) & (value.z > least.z);
        if ((Kind == Path::general || quad_count == 1) && !any(covered)) continue;
        const Lanes depth = planar_
                                ? depth_planes_.at(lane, lane_columns() + (work_.tile.area.x + x),
                                                   lane_rows() + (work_.tile.area.y + y))
                                : base + dot(value, gain);
        test(x, y, covered, depth_code(depth, sixteen_bits_, work_.pass.profile));
      }
    }
  }

  ASSAY_INLINE void test(int x, int y, const Mask& covered, const Ints& depth) {
    if constexpr (Kind == Path::general) return test_in_general(x, y, covered, depth);
    const int offset = Plane::offset(x, y);
    const Mask passed = covered & depth_test_.passes(depth, work_.depth.load(offset));
    write(work_.depth, offset, passed, depth);
    if constexpr (Kind == Path::opaque) {
      write(work_.stencil, offset, passed, draw_.state.front_stencil.reference);
    }
    if constexpr (Kind != Path::depth) write(work_.winner, offset, passed, winner_);
  }

  ASSAY_OUT_OF_LINE void test_in_general(int x, int y, Mask covered, const Ints& depth) {
    const int offset = Plane::offset(x, y);
    const StencilState& state = front_ ? draw_.state.front_stencil : draw_.state.back_stencil;
    const Ints stencil = work_.stencil.load(offset);
    const Mask stencil_pass = stencil_passes(state, stencil);
    const Mask depth_pass = depth_test_.passes(depth, work_.depth.load(offset));
    const Size size = work_.tile.area.size;
    covered = covered & (lane_columns() < size.width - x) & (lane_rows() < size.height - y);
    // Where failing changes nothing, it does not matter whether the fragment is discarded.
    if (state.fail == StencilOp::keep && state.depth_fail == StencilOp::keep) {
      covered = covered & stencil_pass & depth_pass;
    }
    if (!any(covered)) return;
    if (draw_.discards) {
      const Fragments fragments = make_fragments(work_, quads_at(offset, covered));
      covered = covered & work_.program.survivors(fragments, work_.tile.tally);
    }

    write(work_.stencil, offset, covered,
          updated_stencil(state, stencil, stencil_pass, depth_pass));
    const Mask passed = covered & stencil_pass & depth_pass;
    if (draw_.state.depth_write) write(work_.depth, offset, passed, depth);
    if (draw_.shading == Shading::last) write(work_.winner, offset, passed, winner_);
    if (draw_.shading == Shading::in_order && any(passed)) {
      const PerQuad<SourceQuad> quads = quads_at(offset, passed);
      PerQuad<SourceQuad> live;
      const auto end = std::ranges::copy_if(quads, live.begin(), &SourceQuad::lanes).out;
      work_.shade({live.begin(), end});
    }
  }

  [[nodiscard]] PerQuad<SourceQuad> quads_at(int offset, const Mask& live) const {
    const unsigned lanes = mask_bits(live);
    PerQuad<SourceQuad> quads;
    for (int quad = 0; quad < quad_count; ++quad) {
      quads[quad] = {{&chunk_, entry_},
                     static_cast<std::uint16_t>(offset + 4 * quad),
                     static_cast<std::uint8_t>(lanes >> (4 * quad) & 15U)};
    }
    return quads;
  }

  ASSAY_INLINE static void write(Plane& plane, int offset, const Mask& where, const Ints& words) {
    plane.store(offset, select(where, words, plane.load(offset)));
  }

  TileWork& work_;
  const Chunk& chunk_;
  const RasterDraw& draw_;
  CodeTest depth_test_;
  bool sixteen_bits_;
  bool planar_;
  DepthPlanes depth_planes_;
  // The triangle being walked.
  Chunk::Entry entry_ = 0;
  bool front_ = true;
  Int winner_ = TileWork::no_winner;
};

template <Path Kind>
void cover_entries(TileWork& work, const Bins::Run& run) {
  Coverer<Kind> coverer(work, *run.chunk);
  for (std::size_t first = 0; first < run.entries.size(); first += lane_count) {
    coverer.cover(
        run.entries.subspan(first, std::min<std::size_t>(lane_count, run.entries.size() - first)));
  }
}

}  // namespace

void cover_run(TileWork& work, const Bins::Run& run) {
  const RasterDraw& draw = work.pass.draws[run.chunk->draw];
  if (draw.shading == Shading::in_order) shade_pending(work);
  if (draw.shading == Shading::last && work.pending.empty()) work.winner.fill(TileWork::no_winner);
  switch (path_for(draw)) {
    case Path::depth: return cover_entries<Path::depth>(work, run);
    case Path::opaque: return cover_entries<Path::opaque>(work, run);
    case Path::shaded: return cover_entries<Path::shaded>(work, run);
    case Path::general: return cover_entries<Path::general>(work, run);
  }
}

}  // namespace ASSAY_ISA
}  // namespace assay
