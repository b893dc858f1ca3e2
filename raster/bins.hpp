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

/// A triangle, or a piece of one.
struct Source {
  const Chunk* chunk;
  Chunk::Entry entry;
};

/// A caller keeps one of these between passes, so that its memory is used again.
struct Bins {
  struct Run {
    const Chunk* chunk;
    std::span<const Chunk::Entry> entries;
  };

  std::vector<ScreenVertex> vertices;
  std::vector<Vec4f> windows;
  std::vector<Chunk> chunks;
  /// In rows, from the viewport's top left.
  std::vector<std::vector<Run>> tiles;
};

inline Size size_in_tiles(const Viewport& viewport) {
  return {(viewport.size.width + tile_side - 1) >> tile_bits,
          (viewport.size.height + tile_side - 1) >> tile_bits};
}

}  // namespace assay
