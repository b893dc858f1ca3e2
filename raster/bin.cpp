#include "raster/bin.hpp"

#include <algorithm>

#include "raster/edges.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

ASSAY_FLATTEN void project_vertices(std::span<const Vec4f> positions, const ScreenMapping& mapping,
                                    std::span<ScreenVertex> vertices, std::span<Vec4f> windows) {
  for (std::size_t first = 0; first < positions.size(); first += lane_count) {
    const Vec4<Lanes> p = load_vectors(positions, first);
    const Lanes reach = p.w * mapping.guard_band();
    const auto past = [](const Mask& inside, Int bit) {
      return select(inside, Ints(0), Ints(bit));
    };
    const Ints planes = past(p.z >= 0.0F, 1) | past(p.z <= p.w, 2) | past(p.x >= -reach, 4) |
                        past(p.x <= reach, 8) | past(p.y >= -reach, 16) | past(p.y <= reach, 32);
    const Mask inside =
        (planes == 0) & (p.w >= std::numeric_limits<float>::min()) & (reach < infinity);
    const Vec4<Lanes> window = mapping.window(p);
    if (!windows.empty()) store_vectors(windows, first, window);
    const auto [x, y, z, inverse_w] = mapping.snap(window);
    store_records(
        vertices, first,
        {select(inside, x, Ints(ScreenVertex::outside)), select(inside, y, planes), z, inverse_w});
  }
}

class ChunkBinner {
 public:
  ChunkBinner(const Pass& pass, const ScreenMapping& mapping, Chunk& chunk)
      : viewport_(pass.viewport),
        draw_(pass.draws[chunk.draw]),
        mapping_(mapping),
        chunk_(chunk),
        tiles_across_(size_in_tiles(viewport_).width) {}

  ASSAY_FLATTEN void run() {
    chunk_.pieces.clear();
    touches_.reserve(Chunk::capacity * 3 / 2);
    for (std::uint32_t first = 0; first < chunk_.count; first += lane_count) bin_lanes(first);
    sort_by_tile();
  }

 private:
  struct Touch {
    std::uint32_t tile;
    Chunk::Entry entry;
  };

  /// The tiles under each lane's bounds.
  struct Extents {
    PixelBox<PerLane<Int>> tiles;
    unsigned visible;
  };

  [[nodiscard]] ASSAY_INLINE Extents measure(const Corners& corners) const {
    const PixelBox<Ints> box = crop(corners.bounds(), viewport_);
    const Lanes area = corners.area();
    const Mask front = is_front(area, draw_.state.front_face);
    Mask visible = (box.left <= box.right) & (box.top <= box.bottom) & !(area == 0.0F);
    if (draw_.state.cull == Cull::back) visible = visible & front;
    if (draw_.state.cull == Cull::front) visible = visible & !front;
    return {{spill(box.left >> tile_bits), spill(box.top >> tile_bits),
             spill(box.right >> tile_bits), spill(box.bottom >> tile_bits)},
            mask_bits(visible)};
  }

  void bin_lanes(std::uint32_t first) {
    const Triangle* const triangles = chunk_.triangles + chunk_.first + first;
    const int last = std::min(static_cast<int>(chunk_.count - first), lane_count) - 1;
    const Corners corners = Corners::from([&](int corner) {
      return load_records(
          [&](int lane) { return chunk_.vertices + triangles[std::min(lane, last)][corner]; });
    });
    const auto outside = [&](int corner) { return corners.x[corner] == ScreenVertex::outside; };
    const unsigned cut = mask_bits(outside(0) | outside(1) | outside(2));
    const unsigned past_one_plane = mask_bits(outside(0) & outside(1) & outside(2) &
                                              ((corners.y[0] & corners.y[1] & corners.y[2]) > 0));
    const Extents extents = measure(corners);
    for_each_bit((extents.visible | cut) & ~past_one_plane & ((2U << last) - 1), [&](int lane) {
      if ((cut >> lane & 1U) != 0) return add_pieces(chunk_.first + first + lane);
      add(static_cast<Chunk::Entry>(first + lane), extents, lane);
    });
  }

  ASSAY_OUT_OF_LINE void add_pieces(std::uint32_t triangle) {
    std::size_t piece = chunk_.pieces.size();
    clip_triangle(draw_, triangle, mapping_, chunk_.pieces);
    for (; piece < chunk_.pieces.size(); ++piece) {
      const auto entry = static_cast<Chunk::Entry>(Chunk::capacity + piece);
      const Extents extents = measure(Corners::of(chunk_.corners(entry)));
      if (extents.visible != 0) add(entry, extents, 0);
    }
  }

  ASSAY_INLINE void add(Chunk::Entry entry, const Extents& extents, int lane) {
    const PixelBox<Int> box{extents.tiles.left[lane], extents.tiles.top[lane],
                            extents.tiles.right[lane], extents.tiles.bottom[lane]};
    const int spread = box.right - box.left + box.bottom - box.top;
    if (spread > 1) return add_touched_tiles(entry, box);
    touch(entry, box.left, box.top);
    if (spread == 1) touch(entry, box.right, box.bottom);
  }

  ASSAY_OUT_OF_LINE void add_touched_tiles(Chunk::Entry entry, const PixelBox<Int>& box) {
    const Corners corners = Corners::of(chunk_.corners(entry));
    const std::array<Edge, 3> edges = corners.inward_edges(corners.area());
    for (int row = box.top; row <= box.bottom; ++row) {
      for (int first = box.left; first <= box.right; first += lane_count) {
        const Ints column = lane_indices() + first;
        const Mask touched = may_touch(edges, (column << tile_bits) + viewport_.x,
                                       (row << tile_bits) + viewport_.y, tile_side);
        for_each_bit(mask_bits(touched & (column <= box.right)),
                     [&](int lane) { touch(entry, first + lane, row); });
      }
    }
  }

  ASSAY_INLINE void touch(Chunk::Entry entry, int column, int row) {
    const auto tile = static_cast<std::uint32_t>(row * tiles_across_ + column);
    touches_.push_back({tile, entry});
    lowest_ = std::min(lowest_, tile);
    highest_ = std::max(highest_, tile);
  }

  /// A counting sort, which keeps the order within each tile.
  void sort_by_tile() {
    chunk_.runs.clear();
    chunk_.entries.resize(touches_.size());
    if (touches_.empty()) return;
    std::vector<std::uint32_t> next(highest_ - lowest_ + 1);
    for (const Touch& touch : touches_) ++next[touch.tile - lowest_];
    std::uint32_t begin = 0;
    for (std::uint32_t tile = lowest_; tile <= highest_; ++tile) {
      const std::uint32_t count = std::exchange(next[tile - lowest_], begin);
      if (count > 0) chunk_.runs.push_back({tile, begin, begin + count});
      begin += count;
    }
    for (const Touch& touch : touches_) chunk_.entries[next[touch.tile - lowest_]++] = touch.entry;
  }

  Viewport viewport_;
  const RasterDraw& draw_;
  const ScreenMapping& mapping_;
  Chunk& chunk_;
  int tiles_across_;
  std::vector<Touch> touches_;
  std::uint32_t lowest_ = UINT32_MAX;
  std::uint32_t highest_ = 0;
};

struct VertexJob {
  std::size_t account;
  std::span<const Vec4f> positions;
  std::span<ScreenVertex> vertices;
  std::span<Vec4f> windows;
};

/// Divides the draws among the first of `bins.chunks`, and returns how many that takes.
std::size_t divide_work(const Pass& pass, Bins& bins, std::vector<VertexJob>& jobs) {
  std::size_t vertex_count = 0;
  std::size_t chunk_count = 0;
  for (const RasterDraw& draw : pass.draws) {
    vertex_count += draw.positions.size();
    chunk_count += (draw.triangles.size() + Chunk::capacity - 1) / Chunk::capacity;
  }
  bins.vertices.resize(std::max(bins.vertices.size(), vertex_count));
  const bool unsnapped = pass.profile.device == Device::lavapipe;
  if (unsnapped) bins.windows.resize(bins.vertices.size());
  bins.chunks.resize(std::max(bins.chunks.size(), chunk_count));

  ScreenVertex* vertices = bins.vertices.data();
  auto chunk = bins.chunks.begin();
  for (std::uint32_t index = 0; index < pass.draws.size(); ++index) {
    const RasterDraw& draw = pass.draws[index];
    Vec4f* const windows =
        unsnapped ? bins.windows.data() + (vertices - bins.vertices.data()) : nullptr;
    for (std::size_t first = 0; first < draw.positions.size(); first += Chunk::capacity) {
      const std::size_t count =
          std::min<std::size_t>(Chunk::capacity, draw.positions.size() - first);
      jobs.push_back({draw.account,
                      draw.positions.subspan(first, count),
                      {vertices + first, count},
                      unsnapped ? std::span(windows + first, count) : std::span<Vec4f>()});
    }
    const auto triangle_count = static_cast<std::uint32_t>(draw.triangles.size());
    for (std::uint32_t first = 0; first < triangle_count; first += Chunk::capacity, ++chunk) {
      chunk->draw = index;
      chunk->first = first;
      chunk->count = std::min(Chunk::capacity, triangle_count - first);
      chunk->triangles = draw.triangles.data();
      chunk->vertices = vertices;
      chunk->plane_vertices = unsnapped ? windows : draw.positions.data();
    }
    vertices += draw.positions.size();
  }
  return chunk_count;
}

}  // namespace

void bin_pass(const Pass& pass, Bins& bins, const Workers& workers) {
  const ScreenMapping mapping(pass.viewport, pass.profile);
  std::vector<VertexJob> jobs;
  const std::size_t chunk_count = divide_work(pass, bins, jobs);
  workers.for_each("project", jobs.size(), [&](std::size_t job) {
    Stopwatch stopwatch(workers.meter());
    project_vertices(jobs[job].positions, mapping, jobs[job].vertices, jobs[job].windows);
    stopwatch.charge(jobs[job].account);
  });
  workers.for_each("bin", chunk_count, [&](std::size_t index) {
    Stopwatch stopwatch(workers.meter());
    Chunk& chunk = bins.chunks[index];
    ChunkBinner(pass, mapping, chunk).run();
    stopwatch.charge(pass.draws[chunk.draw].account, {.triangles = chunk.count});
  });

  const Size tiles = size_in_tiles(pass.viewport);
  bins.tiles.resize(static_cast<std::size_t>(tiles.width) * tiles.height);
  for (std::vector<Bins::Run>& runs : bins.tiles) runs.clear();
  for (const Chunk& chunk : std::span(bins.chunks).first(chunk_count)) {
    for (const Chunk::Run& run : chunk.runs) {
      bins.tiles[run.tile].push_back(
          {&chunk, std::span(chunk.entries).subspan(run.begin, run.end - run.begin)});
    }
  }
}

}  // namespace ASSAY_ISA
}  // namespace assay
