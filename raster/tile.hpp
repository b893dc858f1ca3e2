// A tile's working memory, and the way between it and whole images.
#pragma once

#include <array>

#include "core/image_rows.hpp"
#include "core/meter.hpp"
#include "raster/bins.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// A word for each pixel of a tile, in rows of quads.
struct alignas(64) Plane {
  std::array<Int, std::size_t{tile_side} * tile_side> words;

  /// Where the quad at this even position starts.
  static constexpr int offset(int x, int y) { return y * tile_side + 2 * x; }

  [[nodiscard]] Ints load(int at) const { return load_words(&words[at]); }
  void store(int at, const Ints& values) { store_words(&words[at], values); }

  /// Two vectors of quads.
  void store_rows(int at, const Ints& upper, const Ints& lower) {
    const auto [left, right] = rows_to_quads(upper, lower);
    store(at, left);
    store(at + lane_count, right);
  }

  void fill(Int word) {
    for (int at = 0; at < tile_side * tile_side; at += lane_count) store(at, word);
  }
};

/// Pixels that one vector of quads spans from left to right.
constexpr int vector_width = lane_count / 2;

/// Each lane's place in such a vector.
inline Ints lane_columns() { return ((lane_indices() >> 2) << 1) + (lane_indices() & 1); }
inline Ints lane_rows() { return (lane_indices() >> 1) & 1; }

struct Tile {
  /// Its pixels in the image. At the viewport's edge there are fewer than the planes hold.
  Viewport area;
  /// For the program to use as it likes.
  std::array<Plane, 6> planes;
  /// What has been done here since it was last charged.
  Tally tally;

  /// Copies to an image of 1, 2 or 4 bytes a texel. Bytes are taken from bit `shift` on.
  ASSAY_FLATTEN void store(const Plane& plane, Image& image, int shift = 0) const {
    const auto each_row = [&](auto write) {
      this->for_each_vector(image, [&](int at, std::uint8_t* upper, std::uint8_t* lower) {
        const auto [top, bottom] = quads_to_rows(plane.load(at), plane.load(at + lane_count));
        write(lower, bottom);
        write(upper, top);
      });
    };
    switch (texel_bytes(image.format())) {
      case 1:
        return each_row([&](std::uint8_t* to, Ints row) { store_bytes(to, (row >> shift) & 255); });
      case 2:
        return each_row(
            [](void* to, Ints row) { store_shorts(static_cast<std::uint16_t*>(to), row); });
      default: return each_row([](std::uint8_t* to, Ints row) { store_words(to, row); });
    }
  }

  /// Copies to an image of 8 bytes a texel.
  ASSAY_FLATTEN void store(const Plane& first, const Plane& second, Image& image) const {
    for_each_vector(image, [&](int at, std::uint8_t* upper, std::uint8_t* lower) {
      const auto low = quads_to_rows(first.load(at), first.load(at + lane_count));
      const auto high = quads_to_rows(second.load(at), second.load(at + lane_count));
      store_word_pairs(lower, low[1], high[1]);
      store_word_pairs(upper, low[0], high[0]);
    });
  }

  /// Copies from an image of 8 bytes a texel.
  ASSAY_FLATTEN void load(const Image& image, Plane& first, Plane& second) const {
    if (area.size != Size{tile_side, tile_side}) {
      first.fill(0);
      second.fill(0);
    }
    const auto row = [](const std::uint8_t* from) {
      return unzip(load_words(from), load_words(from + sizeof(Ints)));
    };
    for_each_vector(image, [&](int at, const std::uint8_t* upper, const std::uint8_t* lower) {
      const auto [top, bottom] = std::pair(row(upper), row(lower));
      first.store_rows(at, top[0], bottom[0]);
      second.store_rows(at, top[1], bottom[1]);
    });
  }

  /// Copies from an image of 1, 2 or 4 bytes a texel.
  ASSAY_FLATTEN void load(const Image& image, Plane& plane) const {
    const std::size_t bytes = texel_bytes(image.format());
    const auto row = [&](const std::uint8_t* from) {
      if (bytes == 1) return load_bytes(from);
      if (bytes == 4) return load_words(from);
      PerLane<Int> pairs{};
      std::memcpy(pairs.data(), from, sizeof pairs / 2);
      const Ints shorts = load_words(pairs.data());
      return zip(shorts & 0xFFFF, shift_in_zeros(shorts, 16))[0];
    };
    if (area.size != Size{tile_side, tile_side}) plane.fill(0);
    for_each_vector(image, [&](int at, const std::uint8_t* upper, const std::uint8_t* lower) {
      plane.store_rows(at, row(upper), row(lower));
    });
  }

  /// Sets its part of an image to a texel of 1, 2 or 4 bytes.
  void clear(Image& image, Int word) const {
    const std::size_t bytes = texel_bytes(image.format());
    std::array<Int, tile_side> row;
    row.fill(static_cast<Int>(word * (bytes == 1 ? 0x01010101U : bytes == 2 ? 0x10001U : 1U)));
    const int width = (area.size.width + Image::row_alignment - 1) & -Image::row_alignment;
    for (int y = area.y; y < area.y + area.size.height; ++y) {
      std::memcpy(image.texel(area.x, y), row.data(), width * bytes);
    }
  }

  /// Its part of one image to another of the same size and format.
  void copy(const Image& from, Image& to) const {
    for (int y = area.y; y < area.y + area.size.height; ++y) {
      std::memcpy(to.texel(area.x, y), from.texel(area.x, y),
                  area.size.width * texel_bytes(from.format()));
    }
  }

 private:
  /// Steps by two vectors of quads, which are two rows of `lane_count` pixels. Past the image's
  /// last row, the lower is the upper again.
  template <class Target, class Visit>
  ASSAY_INLINE void for_each_vector(Target& image, Visit visit) const {
    const Size size = area.size;
    const auto pitch = static_cast<std::ptrdiff_t>(image.pitch());
    const auto bytes = static_cast<std::ptrdiff_t>(texel_bytes(image.format()));
    auto* const corner = image.texel(area.x, area.y);
    // The CPU's own prefetcher does not follow so many short rows.
    constexpr int ahead = 12;
    const auto prefetch_row = [&](int y) {
      for (int at = 0; y < size.height && at < size.width * bytes; at += 64) {
        prefetch(corner, y * pitch + at);
      }
    };
    for (int y = 0; y < ahead; ++y) prefetch_row(y);
    for (int y = 0; y < size.height; y += 2) {
      prefetch_row(y + ahead);
      prefetch_row(y + ahead + 1);
      auto* const upper = corner + y * pitch;
      auto* const lower = y + 1 < size.height ? upper + pitch : upper;
      for (int x = 0; x < size.width; x += lane_count) {
        visit(Plane::offset(x, y), upper + x * bytes, lower + x * bytes);
      }
    }
  }
};

}  // namespace ASSAY_ISA
}  // namespace assay
