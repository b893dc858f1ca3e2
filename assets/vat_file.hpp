// A baked clip's vat.json, and the channels in which its mesh names the elements.
#pragma once

#include "assets/model.hpp"

namespace assay {

/// Where a mesh has its pivots or its bones' numbers.
enum class VatChannel { color, uv };

constexpr std::array<std::string_view, 2> names_of(VatChannel /*unused*/) {
  return {"color", "uv"};
}

/// A UV holds two bones' numbers, as a + b * this.
inline constexpr int most_uv_bones = 4096;
inline constexpr int most_color_bones = 256;

struct VatEncoding {
  VatKind kind = VatKind::soft;
  VatChannel channel = VatChannel::color;
  /// What a vertex colour of 0 and of 1 means.
  Vec3f pivot_low{0, 0, 0};
  Vec3f pivot_high{1, 1, 1};

  bool operator==(const VatEncoding&) const = default;

  [[nodiscard]] bool has_pivots() const {
    return kind == VatKind::particles || kind == VatKind::rigid;
  }
  [[nodiscard]] bool takes_colors() const {
    return channel == VatChannel::color && !holds_vertices(kind);
  }
  [[nodiscard]] Vec3f pivot_of(const Vec4f& color) const {
    return pivot_low + (pivot_high - pivot_low) * color.xyz();
  }
};

struct VatFile {
  VatEncoding encoding;
  /// Of its mesh, in all parts.
  std::uint32_t vertices = 0;
  int frames = 1;
  float frame_rate = 30;
  /// There is a row for each frame that is a multiple of this, and for the last.
  int every = 1;
  VatClip clip;

  /// The rest offsets of bones come first.
  [[nodiscard]] int first_row() const { return encoding.kind == VatKind::bones ? 1 : 0; }
  [[nodiscard]] int rows() const { return first_row() + (frames + every - 2) / every + 1; }
  /// `frame` is from 0 to the last.
  [[nodiscard]] VatRows rows_at(double frame) const;
};

/// Errors name the file.
VatFile read_vat(const std::filesystem::path& path, Loader& loader);

/// Moves what the mesh's channels hold for the clip into `Mesh::vat`.
Mesh decode_vat_channels(Mesh mesh, const VatEncoding& encoding);

}  // namespace assay
