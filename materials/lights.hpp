// What lights a scene.
#pragma once

#include "materials/parameters.hpp"

namespace assay {

struct Sun {
  /// Towards the sun.
  Vec3f direction{0.5F, 0.5F, 0.7F};
  /// All the light on a surface that faces it.
  Vec3f color{1, 1, 1};

  void declare(auto& key) {
    key("direction", direction, any_number);
    key("color", color, radiance_range);
  }
};

/// The light on scenery in shade, from above and from below.
struct Ambient {
  Vec3f sky{0.34F, 0.37F, 0.45F};
  Vec3f ground{0.20F, 0.19F, 0.20F};

  void declare(auto& key) {
    key("sky", sky, radiance_range);
    key("ground", ground, radiance_range);
  }
};

struct Sky {
  Vec3f zenith{0.16F, 0.24F, 0.42F};
  Vec3f horizon{0.42F, 0.48F, 0.56F};
  Vec3f ground{0.22F, 0.23F, 0.26F};

  void declare(auto& key) {
    key("zenith", zenith, radiance_range);
    key("horizon", horizon, radiance_range);
    key("ground", ground, radiance_range);
  }
};

struct Fog {
  Vec3f color{0.42F, 0.48F, 0.56F};
  /// Metres from the camera at which it begins.
  float start = 0;
  /// Halvings of the light for each metre.
  float density = 0;

  void declare(auto& key) {
    key("color", color, radiance_range);
    key("start", start, not_negative);
    key("density", density, Limits{0, 1000});
  }
};

struct Lighting {
  Sun sun;
  Ambient ambient;
  Sky sky;
  Fog fog;

  void declare(auto& key) {
    key("sun", sun);
    key("ambient", ambient);
    key("sky", sky);
    key("fog", fog);
  }
};

}  // namespace assay
