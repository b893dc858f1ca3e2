#pragma once

#include <filesystem>
#include <fstream>
#include <string_view>

namespace assay {

/// Opened before the work, so that a bad path costs no time. A run that stops early leaves no
/// file, so that an older report cannot be taken for its own.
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
};

}  // namespace assay
