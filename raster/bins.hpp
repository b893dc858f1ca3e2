// Which triangles touch which tiles, in submission order.
#pragma once

#include <cstdint>
#include <vector>

#include "raster/clip.hpp"

namespace assay {

inline constexpr int tile_bits = 6;
inline constexpr int tile_side = 1 << tile_bits;

/// Consecutive triangles of one draw, binned by one thread.
struct Chunk {
  static constexpr std::uint32_t capacity = 4096;

  /// Below `capacity`, a triangle counted from `first`. From there on, one of the `pieces`.
  using Entry = std::uint16_t;
  static_assert(capacity * (1 + max_pieces) <= 1 << 16);

  /// The entries that touch one tile.
  struct Run {
    std::uint32_t tile;
    std::uint32_t begin;
    std::uint32_t end;
  };

  std::uint32_t draw = 0;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  const Triangle* triangles = nullptr;
  const ScreenVertex* vertices = nullptr;
  /// What a software driver makes its planes from: windows, or else clip positions.
  const Vec4f* plane_vertices = nullptr;

  std::vector<Piece> pieces;
  std::vector<Entry> entries;
  std::vector<Run> runs;

  [[nodiscard]] const Piece* piece(Entry entry) const {
    return entry < capacity ? nullptr : &pieces[entry - capacity];
  }

  /// The index in the draw.
  [[nodiscard]] std::uint32_t triangle(Entry entry) const {
    return entry < capacity ? first + entry : piece(entry)->triangle;
  }

  [[nodiscard]] std::array<const ScreenVertex*, 3> corners(Entry entry) const {
    if (const Piece* const cut = piece(entry)) {
      return {cut->corners.data(), &cut->corners[1], &cut->corners[2]};
    }
    const Triangle& indices = triangles[first + entry];
    return {vertices + indices[0], vertices + indices[1], vertices + indices[2]};
  }

  [[nodiscard]] std::array<const Vec4f*, 3> plane_corners(Entry entry) const {
    if (const Piece* const cut = piece(entry); cut != nullptr && cut->cuts) {
      return {cut->windows.data(), &cut->windows[1], &cut->windows[2]};
    }
    const Triangle& indices = triangles[triangle(entry)];
    return {plane_vertices + indices[0], plane_vertices + indices[1], plane_vertices + indices[2]};
  }
};

/// Some lanes of a quad in a tile, and the triangle or piece that covers them. It is four words, so
/// that one load fetches it.
struct SourceQuad {
  const Chunk* chunk;
  /// The index in the draw.
  std::uint32_t triangle;
  Chunk::Entry entry;
  /// A bit for each lane at the top, the quad's offset in the tile's planes, and 1 if it faces
  /// front.
  std::uint16_t place;

  static constexpr int lane_shift = 2 * tile_bits;
  static constexpr int offset_mask = (1 << lane_shift) - 4;

  SourceQuad() = default;
  /// With no lanes yet.
  SourceQuad(const Chunk& in, Chunk::Entry which, bool front)
      : chunk(&in), triangle(in.triangle(which)), entry(which), place(front ? 1 : 0) {}

  [[nodiscard]] SourceQuad at(unsigned offset, unsigned lanes) const {
    SourceQuad quad = *this;
    quad.place = static_cast<std::uint16_t>(lanes << lane_shift | offset | (place & 1U));
    return quad;
  }

  [[nodiscard]] bool front() const { return (place & 1) != 0; }
  [[nodiscard]] int offset() const { return place & offset_mask; }
  [[nodiscard]] int lanes() const { return place >> lane_shift; }
};
static_assert(sizeof(SourceQuad) == 16);

/// A caller keeps one of these between passes, so that its memory is used again.
struct Bins {
  struct Run {
    const Chunk* chunk;
    std::span<const Chunk::Entry> entries;
  };

  /// What a tile shows in the end.
  struct Shown {
    /// In order of their draws.
    std::vector<SourceQuad> quads;
    /// Whether a fragment may have met its own depth, so that a test for equality could pick
    /// another.
    bool tied;
  };

  std::vector<ScreenVertex> vertices;
  std::vector<Vec4f> windows;
  std::vector<Chunk> chunks;
  /// In rows, from the viewport's top left.
  std::vector<std::vector<Run>> tiles;
  /// The same, for a pass that is `redrawn`.
  std::vector<Shown> shown;
};

inline Size size_in_tiles(const Viewport& viewport) {
  return {(viewport.size.width + tile_side - 1) >> tile_bits,
          (viewport.size.height + tile_side - 1) >> tile_bits};
}

}  // namespace assay
