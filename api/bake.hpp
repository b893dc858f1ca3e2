// The bakers of vertex animation textures and of 4D clips.
#pragma once

#include "api/assay.hpp"

namespace assay {

struct VatBake {
  /// A scene, a model, or a model for each frame.
  std::vector<std::filesystem::path> inputs;
  std::string kind = "soft";
  /// "8", "16" or "float".
  std::string bits = "16";
  /// "color" or "uv". By default, whichever loses nothing.
  std::string channel;
  std::string object;
  int every = 1;
  int side = 4096;
  /// Of a sequence or a model. By default 30.
  std::optional<float> frame_rate;
  /// Of a sequence.
  std::string axes = "gltf";
};

struct VatBakeResult {
  int frames;
  int rows;
  int elements;
  std::array<int, 2> size;
  std::vector<std::string> textures;
  /// Of playing it back against its source. Distances are in the model's units.
  double greatest_error;
  double rms_error;
  double normal_degrees;
};

VatBakeResult bake_vat(const VatBake& bake, const std::filesystem::path& folder,
                       const Options& options);

struct ClipBake {
  std::filesystem::path model;
  /// An OBJ for each frame.
  std::vector<std::filesystem::path> frames;
  /// None, or an image for each frame.
  std::vector<std::filesystem::path> albedo;
  /// By default the model, if it is an OBJ, and otherwise the first frame.
  std::filesystem::path neutral;
  /// Masks on the model's UVs.
  std::filesystem::path denoise;
  std::filesystem::path transplant;
  double strength = 10;
  bool fit = false;
  float frame_rate = 30;
  /// Of the frames and of `neutral`.
  std::string axes = "gltf";
};

struct ClipBakeResult {
  std::size_t frames = 0;
  std::size_t vertices = 0;
  std::size_t denoised_points = 0;
  std::size_t transplanted_points = 0;
  std::vector<std::string> shapes;
  /// The distance that the fitted shapes leave, over all vertices and frames.
  std::optional<double> fit_rms;
};

ClipBakeResult bake_clip(const ClipBake& bake, const std::filesystem::path& output,
                         const Options& options);

}  // namespace assay
