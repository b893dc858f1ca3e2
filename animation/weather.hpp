// The weather's manager: it blends the states, and owns the tint and the wind that they share.
#pragma once

#include "assets/scene.hpp"
#include "pipeline/frame.hpp"

namespace assay {

struct WeatherMix {
  struct Part {
    float share = 0;
    /// The frame at which it came on.
    std::uint32_t since = 0;
  };

  std::array<Part, names_of(WeatherState{}).size()> parts{};

  Part& operator[](WeatherState state) { return parts[static_cast<std::size_t>(state)]; }
  const Part& operator[](WeatherState state) const {
    return parts[static_cast<std::size_t>(state)];
  }
};

/// The shares add up to 1.
WeatherMix weather_at(std::span<const WeatherChange> timeline, int frame);

class WeatherManager {
 public:
  explicit WeatherManager(const Scene& scene);

  /// The scene's own wind, with the weather's.
  [[nodiscard]] Wind wind(const Wind& own, int number) const;

  /// Sets the frame's stages, tint and fog, and adds its materials. Gives the blended draws that go
  /// with those. Ripples lie around `character`. A stage that runs is given a texture if it has
  /// none.
  std::vector<Draw> apply(const Vec3d& character, Frame& frame) const;

 private:
  Weather weather_;
  TextureSlot flakes_;
  std::uint32_t seed_;
  float frame_rate_;
  /// For `gbuffer.id`, which blended draws never reach.
  std::uint32_t object_;
};

}  // namespace assay
