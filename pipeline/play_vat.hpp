// Plays vertex animation textures, as Tequila Works showed them at GDC 2017. Texels are fetched and
// mixed here, not by a sampler: a filter cannot cross from one block of columns to the next, and no
// two devices' weights agree.
#pragma once

#include "core/lanes.hpp"
#include "pipeline/frame.hpp"

namespace assay {
inline namespace ASSAY_ISA {

struct Vertex {
  Vec3<Lanes> position;
  Vec3<Lanes> normal;
};

/// From the base level. Each place must lie within it.
template <class Place>
Rgba<Lanes> fetch_stored(const Texture& texture, Place place) {
  const Texture::Level& level = texture.levels().front();
  const float top = top_code(texture.format());
  PerLane<Rgba<float>> texels;
  for (int lane = 0; lane < lane_count; ++lane) {
    const Vec2<int> at = place(lane);
    const int index = level.origin + (at.y + 1) * level.pitch + at.x + 1;
    if (top == 0) {
      texels[lane] = texture.float_texels()[index];
    } else {
      // An 8-bit code is held twice over, in both bytes.
      const int shift = top == 255 ? 8 : 0;
      const auto [r, g, b, a] = texture.fixed_texels()[index];
      texels[lane] = as<float>(Rgba<int>{r >> shift, g >> shift, b >> shift, a >> shift});
    }
  }
  const auto [r, g, b, a] = as_floats(load_records([&](int lane) { return &texels[lane]; }));
  return {r, g, b, a};
}

/// The way from `a` to `b`. Quaternions take the shorter one.
inline Rgba<Lanes> mix_values(const Rgba<Lanes>& a, const Rgba<Lanes>& b, float share,
                              bool quaternions) {
  if (!quaternions) return a + (b - a) * Lanes(share);
  const Lanes side = select(dot(a.rgb(), b.rgb()) + a.a * b.a < 0.0F, Lanes(-1.0F), Lanes(1.0F));
  return a + (b * side - a) * Lanes(share);
}

/// `q` need not have length 1.
inline Vec3<Lanes> turn_by(const Rgba<Lanes>& q, const Vec3<Lanes>& v) {
  const Lanes twice = 2.0F / max(dot(q.rgb(), q.rgb()) + q.a * q.a, Lanes(1e-12F));
  return v + cross(q.rgb(), cross(q.rgb(), v) + v * q.a) * twice;
}

/// Of `lane_count` vertices.
class VatPlayer {
 public:
  VatPlayer(const Vat& vat, const Mesh& mesh, const Pose& pose, std::size_t first)
      : vat_(vat), streams_(mesh.vat), pose_(pose), first_(first) {}

  [[nodiscard]] Vertex play(const Vertex& rest) const {
    if (holds_vertices(vat_.kind)) {
      return {place(), vat_.clips.front().rotations ? read(rotations, 0).rgb() : rest.normal};
    }
    if (vat_.kind != VatKind::bones) {
      return moved(rest, load_vectors(streams_.pivots, first_).xyz(), 0);
    }
    const auto weights =
        std::bit_cast<std::array<Lanes, 4>>(load_vectors(streams_.weights, first_));
    Vertex sum{grey(Lanes(0.0F)), grey(Lanes(0.0F))};
    for (int slot = 0; slot < 4; ++slot) {
      const Mask moves = weights[slot] > 0.0F;
      if (!any(moves)) continue;
      const Vertex own = moved(rest, read(rest_offsets, slot).rgb(), slot);
      sum = {select(moves, sum.position + own.position * weights[slot], sum.position),
             select(moves, sum.normal + own.normal * weights[slot], sum.normal)};
    }
    return sum;
  }

  /// Where the first element is.
  [[nodiscard]] Vec3<Lanes> place() const { return read(positions, 0).rgb(); }

 private:
  enum Channel { positions, rest_offsets, rotations, scales };

  [[nodiscard]] Rgba<Lanes> read_row(const VatTexture& from, int elements, int slot,
                                     int row) const {
    const VatLayout layout(elements, size_of(from.texture));
    const std::size_t last = streams_.elements.size() - 1;
    const Rgba<Lanes> stored = fetch_stored(*from.texture.texture, [&](std::size_t lane) {
      const Vec4<Int>& own = streams_.elements[std::min(first_ + lane, last)];
      return layout.texel(std::bit_cast<std::array<Int, 4>>(own)[slot], row);
    });
    const float top = top_code(from.texture.texture->format());
    if (top == 0) return stored;
    const Rgba<float> span = from.high - from.low;
    return as<Lanes>(from.low) +
           stored * as<Lanes>(Rgba<float>{span.r / top, span.g / top, span.b / top, span.a / top});
  }

  [[nodiscard]] Rgba<Lanes> read(Channel channel, int slot) const {
    const bool quaternions = channel == rotations && !holds_vertices(vat_.kind);
    const auto of_clip = [&](std::size_t index) -> Rgba<Lanes> {
      const VatClip& clip = vat_.clips[index];
      if (channel == scales && !clip.scales) return {1.0F, 1.0F, 1.0F, 1.0F};
      const VatTexture& texture = channel == scales
                                      ? *clip.scales
                                      : (channel == rotations ? *clip.rotations : clip.positions);
      const VatRows rows = channel == rest_offsets ? VatRows{} : pose_.vat_rows[index];
      const Rgba<Lanes> value = read_row(texture, clip.elements, slot, rows.row);
      if (rows.share == 0) return value;
      return mix_values(value, read_row(texture, clip.elements, slot, rows.next_row), rows.share,
                        quaternions);
    };
    if (vat_.clips.size() == 1 || pose_.vat_blend == 0) return of_clip(0);
    return mix_values(of_clip(0), of_clip(1), pose_.vat_blend, quaternions);
  }

  [[nodiscard]] Vertex moved(const Vertex& rest, const Vec3<Lanes>& pivot, int slot) const {
    const Vec3<Lanes> scale = read(scales, slot).rgb();
    Vertex own{(rest.position - pivot) * scale, rest.normal};
    // Skinning takes normals through the same matrix as positions. A piece's are kept upright.
    own.normal =
        own.normal * (vat_.kind == VatKind::bones
                          ? scale
                          : Vec3<Lanes>{scale.y * scale.z, scale.z * scale.x, scale.x * scale.y});
    if (vat_.clips.front().rotations) {
      const Rgba<Lanes> turn = read(rotations, slot);
      own = {turn_by(turn, own.position), turn_by(turn, own.normal)};
    }
    return {own.position + read(positions, slot).rgb(), own.normal};
  }

  const Vat& vat_;
  const VatStreams& streams_;
  const Pose& pose_;
  std::size_t first_;
};

}  // namespace ASSAY_ISA
}  // namespace assay
