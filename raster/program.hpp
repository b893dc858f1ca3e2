// How the rasterizer hands fragments to whatever shades them.
#pragma once

#include "raster/planes.hpp"
#include "raster/tile.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// Quads of one draw. Each may come from another triangle, and from another place in the tile.
struct Fragments {
  std::size_t draw;
  /// The lanes to shade. The others are helpers, there for derivatives.
  Mask live;
  Mask front;
  Ints x, y;
  /// The index in the draw.
  Ints triangle;
  /// The perspective-correct weights of the second and third vertex.
  Lanes second, third;
  PerQuad<const Triangle*> indices;
  /// Of each quad in the tile's planes.
  PerQuad<int> offsets;
  /// Under the profile of a software driver, these interpolate in place of the weights.
  std::optional<VaryingPlanes> planes;

  /// By weights, a value that is the same at all three vertices comes out exactly.
  [[nodiscard]] ASSAY_INLINE Vec4<Lanes> interpolate(std::span<const Vec4f> stream) const {
    if (planes) return planes->interpolate(stream, indices);
    const auto vertex = [&](int corner) {
      return from_bits(load_quads([&](int quad) { return &stream[(*indices[quad])[corner]]; }));
    };
    const Lanes origin = vertex(0);
    const std::array<Lanes, 4> base = spread(origin);
    const std::array<Lanes, 4> to_second = spread(vertex(1) - origin);
    const std::array<Lanes, 4> to_third = spread(vertex(2) - origin);
    const auto at = [&](int i) { return base[i] + (to_second[i] * second + to_third[i] * third); };
    return {at(0), at(1), at(2), at(3)};
  }

  [[nodiscard]] ASSAY_INLINE Ints read(const Plane& plane) const {
    return load_quads([&](int quad) { return &plane.words[offsets[quad]]; });
  }

  ASSAY_INLINE void write(Plane& plane, const Ints& words) const {
    merge_quads([&](int quad) { return &plane.words[offsets[quad]]; }, live, words);
  }
};

/// Called from many threads at once. By itself it draws depth and stencil only.
class Program {
 public:
  Program() = default;
  virtual ~Program() = default;
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  /// Clears or loads the planes that `shade` writes.
  virtual void open(Tile& /*tile*/) const {}
  /// The fragments that are not discarded.
  [[nodiscard]] virtual Mask survivors(const Fragments& fragments, Tally& /*tally*/) const {
    return fragments.live;
  }
  virtual void shade(const Fragments& /*fragments*/, Tile& /*tile*/) const {}
  /// Each step of shading waits on the one before. A program that takes one step for a whole batch
  /// before the next keeps the CPU busy meanwhile.
  static constexpr std::size_t batch_size = 8;
  virtual void shade_batch(std::span<const Fragments> batch, Tile& tile) const {
    for (const Fragments& fragments : batch) shade(fragments, tile);
  }
  /// Stores the planes to their images.
  virtual void close(const Tile& /*tile*/) const {}
  /// In place of all those, where nothing is drawn.
  virtual void pass_over(Tile& tile) const {
    open(tile);
    close(tile);
  }
};

}  // namespace ASSAY_ISA
}  // namespace assay
