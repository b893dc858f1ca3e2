// An image, its mips and its sampler state, laid out for filtering.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/image.hpp"

namespace assay {

enum class Filter { nearest, linear };
enum class MipFilter { none, nearest, linear };
enum class Wrap { repeat, clamp, mirror };

constexpr std::array<std::string_view, 2> names_of(Filter /*unused*/) {
  return {"nearest", "linear"};
}

constexpr std::array<std::string_view, 3> names_of(MipFilter /*unused*/) {
  return {"none", "nearest", "linear"};
}

constexpr std::array<std::string_view, 3> names_of(Wrap /*unused*/) {
  return {"repeat", "clamp", "mirror"};
}

/// Trilinear and repeating by default.
struct Sampler {
  Filter mag_filter = Filter::linear;
  Filter min_filter = Filter::linear;
  MipFilter mip_filter = MipFilter::linear;
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  /// Added to the level of detail.
  float mip_bias = 0;

  bool operator==(const Sampler&) const = default;
};

/// The texel that `index` means on a line of `size` texels.
int wrap_index(int index, int size, Wrap wrap);

/// Each level has a border of one texel that holds what the wrap mode would fetch there, so the
/// four taps of a bilinear read are always two pairs of neighbours in memory.
class Texture {
 public:
  struct Level {
    Int origin;  ///< Texels from the start to the top left of this level's border.
    Int pitch;   ///< Texels a row.
    float width;
    float height;
  };

  /// Makes the mips from `image`, if the sampler reads any.
  Texture(Image image, const Sampler& sampler);
  /// Takes a whole or partial mip chain as it is.
  Texture(std::span<const Image> levels, const Sampler& sampler);

  [[nodiscard]] const Sampler& sampler() const { return sampler_; }
  [[nodiscard]] Format format() const { return format_; }
  [[nodiscard]] std::span<const Level> levels() const { return levels_; }

  /// Float formats are held as floats. All others are held as 16-bit linear values, which is exact
  /// for 8-bit and 16-bit UNORM, and correctly rounded for sRGB. The other span is empty.
  [[nodiscard]] std::span<const Rgba<std::uint16_t>> fixed_texels() const { return fixed_; }
  [[nodiscard]] std::span<const Rgba<float>> float_texels() const { return floats_; }

  /// One texel as the filter sees it. The position is wrapped.
  [[nodiscard]] Rgba<float> fetch(int level, int x, int y) const;
  /// The mip chain that it was made from.
  [[nodiscard]] std::vector<Image> images() const;

 private:
  void add_level(const Image& image);

  Sampler sampler_;
  Format format_;
  std::vector<Level> levels_;
  Buffer<Rgba<std::uint16_t>> fixed_;
  Buffer<Rgba<float>> floats_;
};

}  // namespace assay
