// Walks triangles across a tile, and decides in submission order which fragments are visible.

#include <algorithm>

#include "raster/depth_stencil.hpp"
#include "raster/tile_work.hpp"
#include "raster/walk.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

/// Draws that most passes are made of get a loop without branches, if their depths are floats.
enum class Path {
  least,    ///< Keeps the least depth, and does nothing else.
  opaque,   ///< Writes depth, replaces the stencil, and is shaded last.
  shaded,   ///< Writes depth, leaves the stencil alone, and is shaded last.
  general,  ///< Anything.
};

Path path_for(const RasterDraw& draw, bool sixteen_bits) {
  const DrawState& state = draw.state;
  // Writing an equal depth changes nothing.
  const bool may_write = state.depth_write || state.depth_compare == Compare::equal;
  if (sixteen_bits || draw.discards || !may_write || state.front_stencil != state.back_stencil) {
    return Path::general;
  }
  if (draw.shading != Shading::last) return keeps_least(draw) ? Path::least : Path::general;
  if (state.front_stencil == StencilState{}) return Path::shaded;
  const StencilState replace{.pass = StencilOp::replace,
                             .reference = state.front_stencil.reference};
  return state.front_stencil == replace ? Path::opaque : Path::general;
}

/// `Planar` is for the software drivers, which take depth from a plane and not from the edges.
template <Path Kind, bool Planar>
class Coverer {
 public:
  Coverer(TileWork& work, const Chunk& chunk)
      : work_(work),
        chunk_(chunk),
        draw_(work.pass.draws[chunk.draw]),
        depth_test_(draw_.state.depth_compare),
        stencil_reference_(draw_.state.front_stencil.reference),
        uses_stencil_(Kind == Path::general && uses_stencil(draw_.state)) {}

  ASSAY_FLATTEN void cover(std::span<const Chunk::Entry> entries) {
    PerLane<std::array<const ScreenVertex*, 3>> vertices;
    const int count = static_cast<int>(entries.size());
    for (int lane = 0; lane < count; ++lane) vertices[lane] = chunk_.corners(entries[lane]);
    std::fill(vertices.begin() + count, vertices.end(), vertices[0]);
    const Corners corners = Corners::from(
        [&](int corner) { return load_records([&](int lane) { return vertices[lane][corner]; }); });
    const Setup setup = set_up(corners, work_.pass, draw_.state, work_.tile.area);
    if constexpr (Planar) depth_planes_ = depth_planes(chunk_, entries, work_.pass, work_.mapping);

    for (int lane = 0; lane < count; ++lane) {
      if constexpr (Kind != Path::least) {
        source_ = {chunk_, entries[lane], (setup.front >> lane & 1U) != 0};
        winner_ = static_cast<Int>(work_.pending.size());
        if (draw_.shading == Shading::last) work_.pending.push_back(source_);
      }
      if ((setup.large >> lane & 1U) != 0) {
        cover_large(setup, lane, vertices[lane]);
      } else {
        cover_with(setup, lane, [&](auto visit) {
          walk_box(EdgeSteps(setup, lane), setup.box_of(lane), visit);
        });
      }
    }
  }

 private:
  ASSAY_OUT_OF_LINE ASSAY_FLATTEN void cover_large(
      const Setup& setup, int lane, const std::array<const ScreenVertex*, 3>& vertices) {
    const Strips strips(Corners::of(vertices), setup.box_of(lane), work_.tile.area);
    cover_with(setup, lane, [&](auto visit) { strips.walk(EdgeSteps(setup, lane), visit); });
  }

  template <class Walk>
  ASSAY_INLINE void cover_with(const Setup& setup, int lane, Walk walk) {
    const auto& [a, b, c] = setup.edges;
    const Vec3<Lanes> least{a.least[lane], b.least[lane], c.least[lane]};
    const Vec3<Lanes> gain{a.depth_gain[lane], b.depth_gain[lane], c.depth_gain[lane]};
    const Lanes base = setup.base[lane];
    TileWork& work = work_;
    const DepthPlane plane = Planar ? depth_planes_.of(lane, work.tile.area) : DepthPlane{};
    Mask tied = uniform_mask(false);
    walk([&](int x, int y, const Vec3<Lanes>& value) {
      const Mask covered = (value.x > least.x) & (value.y > least.y) & (value.z > least.z);
      if ((Kind == Path::general || quad_count == 1) && !any(covered)) return;
      const Lanes depth =
          Planar ? plane.at(lane_columns() + x, lane_rows() + y) : base + dot(value, gain);
      if constexpr (Kind == Path::general) {
        test_in_general(x, y, covered, depth);
      } else {
        tied = tied | test(work, Plane::offset(x, y), covered, depth);
      }
    });
    if constexpr (Kind == Path::opaque) work.tied |= any(tied);
    if constexpr (Kind == Path::general) shade_waiting();
  }

  /// Gives the lanes in which the depth equals the stored one.
  ASSAY_INLINE Mask test(TileWork& work, int offset, const Mask& covered,
                         const Lanes& depth) const {
    const Ints stored = work.depth.load(offset);
    if constexpr (Kind == Path::least) {
      const Ints least = to_bits(min(max(depth, Lanes(0.0F)), from_bits(stored)));
      work.depth.store(offset, select(covered, least, stored));
      return covered;
    }
    const Ints code = to_bits(saturate(depth));
    const Mask passed = covered & depth_test_.passes(code, stored);
    write(work.depth, offset, passed, code);
    if constexpr (Kind == Path::opaque) write(work.stencil, offset, passed, stencil_reference_);
    write(work.winner, offset, passed, winner_);
    return covered & (code == stored);
  }

  ASSAY_OUT_OF_LINE ASSAY_FLATTEN void test_in_general(int x, int y, Mask covered, Lanes depth) {
    const int offset = Plane::offset(x, y);
    const Size size = work_.tile.area.size;
    covered = covered & (lane_columns() < size.width - x) & (lane_rows() < size.height - y);
    const Ints code = depth_code(depth, work_.sixteen_bits, work_.pass.profile);
    const Ints stored = work_.depth.load(offset);
    work_.tied |= any(covered & (code == stored));
    const Mask depth_pass = depth_test_.passes(code, stored);
    const Mask passed = uses_stencil_ ? test_stencil(offset, covered, depth_pass)
                                      : survivors(offset, covered & depth_pass);
    if (draw_.state.depth_write) write(work_.depth, offset, passed, code);
    if (draw_.shading == Shading::last) write(work_.winner, offset, passed, winner_);
    if (draw_.shading != Shading::in_order) return;
    for (const SourceQuad& quad : quads_at(offset, passed)) {
      if (quad.lanes() == 0) continue;
      waiting_[waiting_count_++] = quad;
      if (waiting_count_ == waiting_.size()) shade_waiting();
    }
  }

  Mask test_stencil(int offset, Mask covered, const Mask& depth_pass) {
    const DrawState& both = draw_.state;
    const StencilState& state = source_.front() ? both.front_stencil : both.back_stencil;
    const Ints stencil = work_.stencil.load(offset);
    const Mask stencil_pass = stencil_passes(state, stencil);
    // Where failing changes nothing, it does not matter whether the fragment is discarded.
    if (state.fail == StencilOp::keep && state.depth_fail == StencilOp::keep) {
      covered = covered & stencil_pass & depth_pass;
    }
    if (!any(covered)) return covered;
    covered = survivors(offset, covered);
    write(work_.stencil, offset, covered,
          updated_stencil(state, stencil, stencil_pass, depth_pass));
    return covered & stencil_pass & depth_pass;
  }

  Mask survivors(int offset, const Mask& live) {
    if (!draw_.discards || !any(live)) return live;
    Fragments fragments;
    fill_fragments(work_, quads_at(offset, live), fragments);
    return live & work_.program.survivors(fragments, work_.tile.tally);
  }

  [[nodiscard]] PerQuad<SourceQuad> quads_at(int offset, const Mask& live) const {
    const unsigned lanes = mask_bits(live);
    PerQuad<SourceQuad> quads;
    for (int quad = 0; quad < quad_count; ++quad) {
      quads[quad] = source_.at(offset + 4 * quad, lanes >> (4 * quad) & 15U);
    }
    return quads;
  }

  void shade_waiting() {
    if (waiting_count_ > 0) work_.shade({waiting_.data(), std::exchange(waiting_count_, 0)});
  }

  ASSAY_INLINE static void write(Plane& plane, int offset, const Mask& where, const Ints& words) {
    plane.store(offset, select(where, words, plane.load(offset)));
  }

  TileWork& work_;
  const Chunk& chunk_;
  const RasterDraw& draw_;
  CodeTest depth_test_;
  Ints stencil_reference_;
  bool uses_stencil_;
  DepthPlanes depth_planes_;
  // The triangle being walked.
  SourceQuad source_;
  Ints winner_;
  /// Its quads to shade in order. They do not overlap, so they can share vectors.
  std::array<SourceQuad, 32> waiting_;
  std::size_t waiting_count_ = 0;
};

template <Path Kind>
void cover_entries(TileWork& work, const Bins::Run& run) {
  const auto cover = [&](auto&& coverer) {
    for (std::size_t first = 0; first < run.entries.size(); first += lane_count) {
      const std::size_t count = std::min<std::size_t>(lane_count, run.entries.size() - first);
      coverer.cover(run.entries.subspan(first, count));
    }
  };
  work.pass.profile.software() ? cover(Coverer<Kind, true>(work, *run.chunk))
                               : cover(Coverer<Kind, false>(work, *run.chunk));
}

}  // namespace

void cover_run(TileWork& work, const Bins::Run& run) {
  const RasterDraw& draw = work.pass.draws[run.chunk->draw];
  if (draw.shading == Shading::in_order) shade_pending(work);
  if (draw.shading == Shading::last && work.pending.empty()) work.winner.fill(TileWork::no_winner);
  switch (path_for(draw, work.sixteen_bits)) {
    case Path::least: return cover_entries<Path::least>(work, run);
    case Path::opaque: return cover_entries<Path::opaque>(work, run);
    // It does not look for ties.
    case Path::shaded: work.tied = true; return cover_entries<Path::shaded>(work, run);
    case Path::general: return cover_entries<Path::general>(work, run);
  }
}

}  // namespace ASSAY_ISA
}  // namespace assay
