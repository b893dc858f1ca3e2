#include "cli/report_file.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

namespace assay {
namespace {

/// A device or a link, such as /dev/stdout, is never one.
bool is_older_report(const std::filesystem::path& path) {
  constexpr std::array<std::string_view, 3> marks{R"(<testsuites name="assay")",
                                                  "<title>assay</title>", R"({"traceEvents":)"};
  std::error_code ignored;
  if (!is_regular_file(std::filesystem::symlink_status(path, ignored))) return false;
  std::array<char, 1024> start{};
  std::ifstream(path, std::ios::binary).read(start.data(), start.size() - 1);
  return std::ranges::any_of(marks, [&](std::string_view mark) {
    return std::string_view(start.data()).find(mark) != std::string_view::npos;
  });
}

}  // namespace

ReportFile::ReportFile(std::filesystem::path path) : path_(std::move(path)) {
  if (!wanted()) return;
  std::error_code ignored;
  const bool older = is_older_report(path_);
  ours_ = older || !exists(std::filesystem::symlink_status(path_, ignored));
  stream_.open(path_, std::ios::binary | (older ? std::ios::trunc : std::ios::app));
  require_good();
}

ReportFile::~ReportFile() {
  std::error_code ignored;
  if (ours_ && !written_) std::filesystem::remove(path_, ignored);
}

void ReportFile::write(std::string_view text) {
  if (is_regular_file(path_)) resize_file(path_, 0);
  stream_ << text;
  stream_.close();
  require_good();
  written_ = true;
}

void ReportFile::require_good() const {
  if (stream_) return;
  throw std::system_error(errno, std::generic_category(), path_.string() + ": cannot write");
}

}  // namespace assay
