// Where frames come from: a scene, a bare model or a bundle.
#pragma once

#include "animation/costs.hpp"
#include "api/assay.hpp"
#include "assets/loader.hpp"
#include "golden/manifest.hpp"
#include "pipeline/frame.hpp"

namespace assay {

struct FrameSource {
  /// The scene, the model or the bundle.json.
  std::filesystem::path file;
  Size size;
  /// The first and the last that there are, and that are chosen by default.
  std::array<int, 2> all_frames;
  std::array<int, 2> default_frames;
  /// Errors name the file.
  std::function<Frame(int)> frame;
  /// All that have been read so far.
  std::function<FileHashes()> files;
  /// Times the deformers that make a frame. A bundle holds only their results.
  std::function<DeformerCosts(int)> costs = [](int /*frame*/) { return DeformerCosts(); };
};

/// Otherwise it is an input.
bool is_golden_set(const std::filesystem::path& golden);

/// Throws if the reference has changed, or if the options would change it.
Manifest open_golden_set(const std::filesystem::path& set, const Options& options);

std::optional<Size> chosen_size(const Options& options);

/// Applies the options' size and overrides.
FrameSource open_source(const std::filesystem::path& input, const Options& options);

}  // namespace assay
