#pragma once

#include "core/staged_folder.hpp"
#include "core/workers.hpp"
#include "golden/manifest.hpp"

namespace assay {

struct NamedImage {
  std::string_view name;
  const Image* image;
};

/// Until `commit`, the set that was in the folder stays whole.
class SetWriter {
 public:
  /// Throws at once if `folder` cannot be replaced.
  explicit SetWriter(const std::filesystem::path& folder);

  /// Absolute.
  [[nodiscard]] const std::filesystem::path& folder() const { return staged_.folder(); }

  void add_frame(int number, std::span<const NamedImage> images, const Workers& workers);

  /// `manifest` gets the frames that were added. Files in the folder that are no part of the old
  /// set are kept.
  void commit(Manifest manifest);

 private:
  StagedFolder staged_;
  decltype(Manifest::frames) frames_;
};

}  // namespace assay
