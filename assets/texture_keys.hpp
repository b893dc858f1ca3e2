#pragma once

#include <optional>
#include <string>

#include "materials/parameters.hpp"

namespace assay {

enum class ColorSpace { linear, srgb };

constexpr std::array<std::string_view, 2> names_of(ColorSpace /*unused*/) {
  return {"linear", "srgb"};
}

enum class StoredFormat { own, rgb565 };

constexpr std::array<std::string_view, 2> names_of(StoredFormat /*unused*/) {
  return {"own", "rgb565"};
}

/// A texture given as an object.
struct TextureKeys {
  std::string file;
  ColorSpace color_space;
  Sampler sampler;
  int uv_set;
  Vec2f offset{0, 0};
  Vec2f scale{1, 1};
  float rotation = 0;
  std::optional<int> part{};
  StoredFormat format = StoredFormat::own;

  void declare(auto& key) {
    key("file", file);
    key("color_space", color_space);
    declare_sampler(key, sampler);
    key("uv_set", uv_set, unit_range);
    key("offset", offset, any_number);
    key("scale", scale, any_number);
    key("rotation", rotation, Limits{-360, 360});
    key("part", part, Limits{0, 10000});
    key("format", format);
  }
};

}  // namespace assay
