// Small scenes of walls, rendered in memory.
#pragma once

#include "api/run.hpp"
#include "tests/support/support.hpp"

namespace assay::test {

/// Has wall.obj: a square from -1 to 1 in x and y that faces +Z, with its texture upright.
class Scenes : public ::testing::Test {
 protected:
  Scenes();

  /// Writes scene.json. Unless `keys` say otherwise it is 32x32, and the camera is orthographic
  /// and sees the wall exactly.
  fs::path scene(std::string_view keys);

  /// Calls `visit` for each of the chosen frames.
  void play(const fs::path& input, const std::function<void(const Frame&, const Targets&)>& visit);

  /// The last of the chosen frames.
  Targets last_frame(const fs::path& input);
  Targets render_keys(std::string_view keys) { return last_frame(scene(keys)); }
  std::string error_in(const fs::path& input);

  Workspace files;
  Options options;
  std::vector<std::string> warnings;
};

/// The same, for tests that need ASSAY_TEST_DATA.
using Corpus = WithTestData<Scenes>;

/// Of each target, by name.
std::map<std::string, std::string> hashes(const Targets& targets);

/// The pixels that show this object, or any.
int pixels_of(const Targets& targets, std::optional<int> object = std::nullopt);

/// A file of the project's own.
inline fs::path source_file(const fs::path& name) { return fs::path(ASSAY_SOURCE_DIR) / name; }

}  // namespace assay::test
