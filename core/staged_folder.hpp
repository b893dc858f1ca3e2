// Writes a folder beside its final place, and moves it there in one step. Whatever happens before
// that, the folder that was there stays whole.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/platform.hpp"

namespace assay {

class StagedFolder {
 public:
  /// The files in a folder that an earlier run wrote, by their paths from it. Throws if it cannot
  /// tell.
  using ListFiles = std::function<std::vector<std::filesystem::path>(const std::filesystem::path&)>;

  /// `kind` is what the folder holds, for messages. Throws at once if it cannot be replaced.
  StagedFolder(const std::filesystem::path& folder, std::string kind, ListFiles own_files);
  /// Removes an unfinished folder, or the one that was replaced.
  ~StagedFolder();
  StagedFolder(const StagedFolder&) = delete;
  StagedFolder& operator=(const StagedFolder&) = delete;

  /// Absolute.
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  /// `name` is from the folder. Threads may write different files at once.
  void write(const std::filesystem::path& name, std::string_view bytes) const;

  /// Files in the old folder that are not its own are kept.
  void commit() const;

 private:
  /// From the folder.
  [[nodiscard]] std::vector<std::filesystem::path> foreign_entries() const;

  std::filesystem::path folder_;
  std::string kind_;
  ListFiles own_files_;
  std::filesystem::path work_;
  std::optional<FolderLock> lock_;
};

}  // namespace assay
