// Paths with a frame's number in them, such as "capture_{frame:04}/Albedo.dds".
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

/// What a folder holds, in order, without the hidden names. Errors name the folder.
std::vector<std::filesystem::path> visible_entries(const std::filesystem::path& folder);

class FilePattern {
 public:
  /// Throws at an unknown placeholder, and at a path that leaves the dump's folder.
  explicit FilePattern(std::string_view text);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool has_frame() const { return !widths_.empty(); }

  /// The files under `folder` that fit, by their number, which is 0 if the pattern has none.
  [[nodiscard]] std::map<int, std::filesystem::path> matches(
      const std::filesystem::path& folder) const;

 private:
  [[nodiscard]] std::string with_number(int number) const;

  std::string text_;
  /// The text before, between and after the placeholders.
  std::vector<std::string> pieces_;
  /// The fewest digits of each placeholder.
  std::vector<int> widths_;
};

}  // namespace assay
