// The textures that a vertex shader reads: baked animation, and the height of the ground.
// docs/backend.md gives the arithmetic.
#pragma once

#include <vector>

#include "materials/parameters.hpp"

namespace assay {

enum class VatKind { soft, particles, rigid, topology, bones };

constexpr std::array<std::string_view, 5> names_of(VatKind /*unused*/) {
  return {"soft", "particles", "rigid", "topology", "bones"};
}

/// Its elements are vertices. Those of the other kinds are transforms.
constexpr bool holds_vertices(VatKind kind) {
  return kind == VatKind::soft || kind == VatKind::topology;
}

/// Elements and rows are numbered in floats, in meshes and in JSON.
inline constexpr int most_vat_elements = 1 << 24;

/// Codes of 8 or 16 bits span `low` to `high`. Floats are the values themselves.
struct VatTexture {
  TextureSlot texture;
  Rgba<float> low{0, 0, 0, 0};
  Rgba<float> high{1, 1, 1, 1};

  void declare(auto& key) {
    key.require({"texture"});
    key("texture", texture, data_table);
    key("low", low, any_float);
    key("high", high, any_float);
  }
};

/// The greatest code, or 0 for floats.
constexpr float top_code(Format format) {
  if (format == Format::rgba16f || format == Format::rgba32f) return 0;
  return format == Format::rgba16 ? 65535 : 255;
}

struct VatClip {
  int elements = 1;
  VatTexture positions;
  /// Normals for vertices, and quaternions for transforms.
  std::optional<VatTexture> rotations;
  std::optional<VatTexture> scales;

  void declare(auto& key) {
    key.require({"elements", "positions"});
    key("elements", elements, Limits{1, most_vat_elements});
    key("positions", positions);
    key("rotations", rotations);
    key("scales", scales);
  }
};

/// A row too wide for the texture takes several lines. Lines past its height go on in the next
/// block of columns.
struct VatLayout {
  int span;
  int lines_per_row;
  Size size;

  VatLayout(int elements, Size texture)
      : span(std::min(elements, texture.width)),
        lines_per_row((elements + span - 1) / span),
        size(texture) {}

  [[nodiscard]] int rows() const { return size.width / span * size.height / lines_per_row; }

  [[nodiscard]] Vec2<int> texel(int element, int row) const {
    const int line = row * lines_per_row + element / span;
    return {line / size.height * span + element % span, line % size.height};
  }
};

inline Size size_of(const Texture& texture) {
  const Texture::Level& base = texture.levels().front();
  return {to_int(base.width), to_int(base.height)};
}

inline Size size_of(const TextureSlot& slot) { return size_of(*slot.texture); }

struct Vat {
  VatKind kind = VatKind::soft;
  /// One, or two to blend.
  std::vector<VatClip> clips;

  void declare(auto& key) {
    key.require({"kind", "clips"});
    key("kind", kind);
    key("clips", clips);
  }
};

/// A moment of a clip, between two rows.
struct VatRows {
  int row = 0;
  int next_row = 0;
  float share = 0;

  bool operator==(const VatRows&) const = default;

  void declare(auto& key) {
    key.require({"row", "next_row"});
    key("row", row, Limits{0, most_vat_elements});
    key("next_row", next_row, Limits{0, most_vat_elements});
    key("share", share, unit_range);
  }
};

enum class HeightMode { displace, snap };

constexpr std::array<std::string_view, 2> names_of(HeightMode /*unused*/) {
  return {"displace", "snap"};
}

/// Red is the height over a rectangle of the world's x and z.
struct HeightMap {
  TextureSlot texture;
  HeightMode mode = HeightMode::displace;
  /// Where the texture's top left corner lies, at a height of 0.
  Vec3f origin{0, 0, 0};
  Vec2f size{1, 1};
  /// Metres for a value of 1.
  float height = 1;

  void declare(auto& key) {
    key.require({"texture"});
    key("texture", texture, data_table);
    key("mode", mode);
    key("origin", origin, any_number);
    key("size", size, Limits{1e-6F, 1e9F});
    key("height", height, any_number);
  }
};

}  // namespace assay
