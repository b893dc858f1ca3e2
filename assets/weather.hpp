// A scene's `weather`. docs/weather.md explains each key.
#pragma once

#include <string>
#include <vector>

#include "materials/lights.hpp"

namespace assay {

enum class WeatherState { clear, cloudy, overcast, rain, rain_sheet, snow };

constexpr std::array<std::string_view, 6> names_of(WeatherState /*unused*/) {
  return {"clear", "cloudy", "overcast", "rain", "rain_sheet", "snow"};
}

struct WeatherChange {
  std::uint32_t frame = 0;
  WeatherState state = WeatherState::clear;
  /// Frames that it takes.
  std::uint32_t blend = 0;

  void declare(auto& key) {
    key.require({"state"});
    key("frame", frame);
    key("state", state);
    key("blend", blend);
  }
};

/// What rain, ripples and snow are each drawn as.
struct Sprites {
  int count;
  /// Across, in metres.
  float size;
  Vec3f color;
  float opacity;
  /// Without one, assay paints its own.
  TextureSlot texture{};

  void declare(auto& key) {
    key("count", count, Limits{0, 100'000});
    key("size", size, Limits{0, 1000});
    key("color", color, unit_range);
    key("opacity", opacity, unit_range);
    key("texture", texture, color_decal);
  }
};

/// They fill a box that follows the camera.
struct Falling : Sprites {
  /// Metres a second.
  float speed;
  Vec3f volume;

  void declare(auto& key) {
    Sprites::declare(key);
    key("speed", speed, Limits{0.01F, 1000});
    key("volume", volume, Limits{0.01F, 1e4F});
  }
};

struct Rain : Falling {
  float length = 0.4F;

  Rain() : Falling{{500, 0.008F, {0.8F, 0.86F, 0.95F}, 0.55F}, 9, {5, 4, 5}} {}

  void declare(auto& key) {
    Falling::declare(key);
    key("length", length, Limits{0, 1000});
  }
};

struct Ripples : Sprites {
  /// An object's name. By default, the characters.
  std::string around;
  float radius = 1.5F;
  /// The world's y that they lie at.
  float ground = 0.005F;
  /// In seconds.
  float life = 0.6F;

  Ripples() : Sprites{60, 0.22F, {0.85F, 0.9F, 1}, 0.7F} {}

  void declare(auto& key) {
    Sprites::declare(key);
    key("around", around);
    key("radius", radius, Limits{0, 1e4F});
    key("ground", ground, any_number);
    key("life", life, Limits{0.01F, 1000});
  }
};

struct Snow : Falling {
  /// Metres that a flake wanders to each side.
  float flutter = 0.08F;
  /// Of a flip-book in `texture`, whose cells run in reading order.
  int columns = 1;
  int rows = 1;
  float flip_rate = 12;
  /// The flakes that one sprite shows.
  int per_sprite = 1;
  Fog fog{{0.78F, 0.82F, 0.88F}, 2, 0.07F};

  Snow() : Falling{{300, 0.028F, {1, 1, 1}, 0.9F}, 0.7F, {4, 3, 4}} {}

  void declare(auto& key) {
    Falling::declare(key);
    key("flutter", flutter, Limits{0, 1000});
    key("columns", columns, Limits{1, 256});
    key("rows", rows, Limits{1, 256});
    key("flip_rate", flip_rate, Limits{0, 1000});
    key("per_sprite", per_sprite, Limits{1, 16});
    key("fog", fog);
  }
};

/// None of it can be animated.
struct Weather {
  /// In order. Before the first, it is clear.
  std::vector<WeatherChange> timeline;
  Vec3f tint{0.6F, 0.65F, 0.75F};
  /// Metres a second, along x and z.
  Vec2f wind{1, 0.3F};
  /// What each of those adds to the wind that vegetation sways in.
  float sway = 0.3F;
  Rain rain;
  Ripples ripples;
  Snow snow;

  void declare(auto& key) {
    key("timeline", timeline);
    key("tint", tint, unit_range);
    key("wind", wind, Limits{-100, 100});
    key("sway", sway, unit_range);
    key("rain", rain);
    key("ripples", ripples);
    key("snow", snow);
  }
};

}  // namespace assay
