#include "golden/dump_pattern.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace assay {
namespace {

namespace fs = std::filesystem;

/// Any more could overflow an `int` once the frame offset is taken off.
constexpr std::size_t most_frame_digits = 9;

int placeholder_width(std::string_view placeholder) {
  if (placeholder == "{frame}") return 1;
  for (int width = 1; width <= static_cast<int>(most_frame_digits); ++width) {
    if (placeholder == fmt::format("{{frame:0{}}}", width)) return width;
  }
  fail("unknown placeholder {}; expected {{frame}}, or {{frame:04}} for four digits", placeholder);
}

bool is_there(const fs::path& file) {
  std::error_code error;
  return fs::exists(fs::symlink_status(file, error));
}

}  // namespace

std::vector<fs::path> visible_entries(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (!entry->path().filename().string().starts_with('.')) entries.push_back(entry->path());
  }
  if (error) fail("{}: cannot read: {}", folder.string(), error.message());
  std::sort(entries.begin(), entries.end());
  return entries;
}

FilePattern::FilePattern(std::string_view text) : text_(text) {
  const fs::path path = fs::path(text).lexically_normal();
  if (!path.has_filename() || path.has_root_path() || *path.begin() == "..") {
    fail("\"{}\" is not the path of a file inside the dump's folder", text);
  }
  const std::string normal = path.generic_string();
  std::string_view rest = normal;
  for (std::size_t open = 0; (open = rest.find('{')) != std::string_view::npos;) {
    pieces_.emplace_back(rest.substr(0, open));
    rest.remove_prefix(open);
    const std::size_t length = std::min(rest.find('}'), rest.size() - 1) + 1;
    widths_.push_back(placeholder_width(rest.substr(0, length)));
    rest.remove_prefix(length);
  }
  pieces_.emplace_back(rest);
}

std::string FilePattern::with_number(int number) const {
  std::string path = pieces_.front();
  for (std::size_t i = 0; i < widths_.size(); ++i) {
    path += fmt::format("{:0{}}{}", number, widths_[i], pieces_[i + 1]);
  }
  return path;
}

std::map<int, fs::path> FilePattern::matches(const fs::path& folder) const {
  std::map<int, fs::path> found;
  const auto offer = [&](int number) {
    const fs::path file = folder / with_number(number);
    if (is_there(file)) found.emplace(number, file);
  };
  if (!has_frame()) {
    offer(0);
    return found;
  }
  // The names beside the first placeholder suggest numbers, and the whole path confirms them.
  const fs::path start = pieces_.front();
  const std::string prefix = start.filename().string();
  std::error_code error;
  if (!fs::is_directory(folder / start.parent_path(), error)) return found;
  for (const fs::path& entry : visible_entries(folder / start.parent_path())) {
    const std::string name = entry.filename().string();
    if (!name.starts_with(prefix)) continue;
    int number = 0;
    for (const char digit : name.substr(prefix.size(), most_frame_digits)) {
      if (digit < '0' || digit > '9') break;
      number = number * 10 + (digit - '0');
      offer(number);
    }
  }
  return found;
}

}  // namespace assay
