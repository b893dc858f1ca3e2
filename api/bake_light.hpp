// The bakers of light: through glass, from all directions, and in a plane. Each writes a PNG or an
// EXR, by the output's extension, and gives its size.
#pragma once

#include "api/assay.hpp"

namespace assay {

struct GlassBake {
  std::filesystem::path model;
  /// Only the model's parts with this material. By default, all.
  std::string material;
  double index = 1.5;
  int bounces = 32;
  /// UVs on a background, in place of directions. Its distance and side are in the map's sides.
  bool uv = false;
  double distance = 1;
  double span = 3;
};

struct GlassBakeResult {
  std::array<int, 2> size;
  /// Texels whose ray met the glass, was wholly reflected in it, and ran out of bounces.
  std::size_t covered;
  std::size_t reflected;
  std::size_t trapped;
};

GlassBakeResult bake_glass(const GlassBake& bake, const std::filesystem::path& output,
                           const Options& options);

struct EnvironmentBake {
  /// An environment, a cube's six faces, or with `at` a scene or a model.
  std::vector<std::filesystem::path> inputs;
  /// "equirectangular" or "cube". By default the one that the input is not.
  std::string layout;
  /// Of a cube's face. By default the input's, or 256 for a scene.
  std::optional<int> side;
  std::optional<std::array<float, 3>> at;
  std::vector<std::string> hidden;
};

std::array<int, 2> bake_environment(const EnvironmentBake& bake,
                                    const std::filesystem::path& output, const Options& options);

struct Light2dResult {
  std::array<int, 2> size;
  int samples;
  std::string isa;
  /// Of the tracing alone.
  double ms;
};

Light2dResult bake_light2d(const std::filesystem::path& input, const std::filesystem::path& output,
                           const Options& options);

}  // namespace assay
