#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/buffer.hpp"
#include "core/vec.hpp"

namespace assay {

enum class Format {
  r8,
  rgb565,
  rgba8,
  rgba8_srgb,
  rgb10a2,
  rgba16,
  rgba16f,
  rgba32f,
  d16,
  d32,
  s8,
  rg32ui,
  r32f,
};

constexpr std::array<std::string_view, 13> names_of(Format /*unused*/) {
  return {"r8",      "rgb565", "rgba8", "rgba8_srgb", "rgb10a2", "rgba16", "rgba16f",
          "rgba32f", "d16",    "d32",   "s8",         "rg32ui",  "r32f"};
}

constexpr std::size_t texel_bytes(Format format) {
  constexpr std::array<std::size_t, 13> bytes{1, 2, 4, 4, 4, 8, 8, 16, 2, 4, 1, 8, 4};
  return bytes[static_cast<std::size_t>(format)];
}

constexpr bool is_one_float(Format format) {
  return format == Format::d32 || format == Format::r32f;
}

struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

/// Throws if a size is empty or past the limits.
Size checked_size(std::int64_t width, std::int64_t height);

/// Texels as a GPU stores them, in rows from the top.
class Image {
 public:
  /// Rows are padded to a multiple of this many texels, so that the widest vector may run over
  /// their ends. The padding is no part of the image.
  static constexpr int row_alignment = 16;

  Image() = default;
  /// All zero.
  Image(Format format, Size size);

  [[nodiscard]] Format format() const { return format_; }
  [[nodiscard]] Size size() const { return size_; }
  /// Bytes from one row to the next.
  [[nodiscard]] std::size_t pitch() const { return pitch_; }

  [[nodiscard]] std::uint8_t* texel(int x, int y) { return bytes_.data() + offset(x, y); }
  [[nodiscard]] const std::uint8_t* texel(int x, int y) const {
    return bytes_.data() + offset(x, y);
  }

  [[nodiscard]] std::span<const std::uint8_t> row(int y) const {
    return {texel(0, y), size_.width * texel_bytes_};
  }

  /// What a shader would read. Absent channels are 0, with alpha 1. Integers keep their values.
  [[nodiscard]] Rgba<float> load(int x, int y) const;
  /// Converts as the neutral profile does.
  void store(int x, int y, const Rgba<float>& value);

  /// Keeps the bits, and reads them as another format of the same size.
  void reinterpret(Format format) { format_ = format; }

 private:
  [[nodiscard]] std::size_t offset(int x, int y) const { return y * pitch_ + x * texel_bytes_; }

  Format format_ = Format::r8;
  Size size_;
  std::size_t texel_bytes_ = 1;
  std::size_t pitch_ = 0;
  Buffer<std::uint8_t> bytes_;
};

/// What each code means in each channel of `rgba8` or `rgba8_srgb`.
std::array<Rgba<float>, 256> values_by_code(Format format);

template <class Value>
Rgba<Value> look_up_codes(const std::array<Rgba<Value>, 256>& table, const std::uint8_t* codes) {
  return {table[codes[0]].r, table[codes[1]].g, table[codes[2]].b, table[codes[3]].a};
}

}  // namespace assay
