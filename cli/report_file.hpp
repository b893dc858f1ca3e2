#pragma once

#include <filesystem>
#include <fstream>
#include <string_view>

namespace assay {

/// Opened before the work, so that a bad path costs no time. A run that stops early removes an
/// older report, so that it cannot be taken for its own. Any other file it leaves as it was.
class ReportFile {
 public:
  /// An empty path opens nothing.
  explicit ReportFile(std::filesystem::path path);
  ~ReportFile();
  ReportFile(const ReportFile&) = delete;
  ReportFile& operator=(const ReportFile&) = delete;

  [[nodiscard]] bool wanted() const { return !path_.empty(); }
  /// All of the file.
  void write(std::string_view text);

 private:
  void require_good() const;

  std::filesystem::path path_;
  std::ofstream stream_;
  bool written_ = false;
  /// It is new, or was a report before.
  bool ours_ = false;
};

}  // namespace assay
