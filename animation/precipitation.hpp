// Rain, its ripples and snow, as meshes of sprites in the world. Each is a function of the time.
#pragma once

#include "assets/weather.hpp"
#include "pipeline/frame.hpp"

namespace assay {

struct WeatherMoment {
  const Camera& camera;
  double seconds;
  std::uint32_t seed;
  /// In metres a second.
  Vec3d wind;
  /// Of the sprites that are drawn.
  float share;
};

Mesh rain_streaks(const Rain& rain, const WeatherMoment& now);
Mesh rain_ripples(const Ripples& ripples, const Vec3d& centre, const WeatherMoment& now);
Mesh snow_flakes(const Snow& snow, const WeatherMoment& now);

}  // namespace assay
