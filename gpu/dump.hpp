// Writes targets in a golden set's layout, in place of an earlier dump.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/platform.hpp"
#include "core/workers.hpp"
#include "gpu/capture.hpp"

namespace assay::gpu {

struct DumpedTarget {
  std::string_view name;
  Format format = Format::r8;
  Size size;
  /// From the dump's folder.
  std::string file;
  std::string hash;
};

struct DumpedFrame {
  int number = 0;
  std::vector<DumpedTarget> targets;
};

/// Files gather in a hidden folder until `commit`, so a failed run leaves the earlier dump whole.
class Dump {
 public:
  /// Throws if `folder` holds a golden set or a bundle, or if a file of the user's is in the way.
  Dump(const std::filesystem::path& folder, FrameRange frames, std::span<const TargetName> targets,
       std::span<const TargetName> history_targets);
  ~Dump();
  Dump(const Dump&) = delete;
  Dump& operator=(const Dump&) = delete;

  /// `images` are in the order of the targets. Empty ones are left out.
  void add(int number, std::span<const Image> images);
  void add_history(std::span<const Image> images);
  [[nodiscard]] const std::vector<DumpedFrame>& frames() const { return frames_; }
  [[nodiscard]] const std::vector<DumpedTarget>& history() const { return history_; }

  void commit(std::string_view manifest);

 private:
  void list_earlier_files();
  void require_room(const std::string& file) const;
  void require_room(const std::string& subfolder, std::span<const TargetName> targets) const;
  std::vector<DumpedTarget> write(const std::string& subfolder, std::span<const TargetName> targets,
                                  std::span<const Image> images);

  std::filesystem::path folder_;
  std::filesystem::path partial_;
  std::span<const TargetName> targets_;
  std::span<const TargetName> history_targets_;
  bool made_folder_ = false;
  std::optional<FolderLock> lock_;
  std::set<std::string> earlier_files_;
  std::vector<DumpedFrame> frames_;
  std::vector<DumpedTarget> history_;
  Workers workers_{0};
};

}  // namespace assay::gpu
