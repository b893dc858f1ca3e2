// Writes a golden set beside its final place, and moves it there in one step. Whatever happens
// before that, the set that was there stays whole.
#pragma once

#include <optional>

#include "core/platform.hpp"
#include "core/workers.hpp"
#include "golden/manifest.hpp"

namespace assay {

struct NamedImage {
  std::string_view name;
  const Image* image;
};

class SetWriter {
 public:
  /// Throws at once if `folder` cannot be replaced.
  explicit SetWriter(const std::filesystem::path& folder);
  /// Removes an unfinished set, or the one that was replaced.
  ~SetWriter();
  SetWriter(const SetWriter&) = delete;
  SetWriter& operator=(const SetWriter&) = delete;

  /// Absolute.
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  void add_frame(int number, std::span<const NamedImage> images, const Workers& workers);

  /// `manifest` gets the frames that were added. Files in the folder that are no part of the old
  /// set are kept.
  void commit(Manifest manifest);

 private:
  /// From the folder.
  [[nodiscard]] std::vector<std::filesystem::path> foreign_entries() const;

  std::filesystem::path folder_;
  std::filesystem::path work_;
  std::optional<FolderLock> lock_;
  decltype(Manifest::frames) frames_;
};

}  // namespace assay
