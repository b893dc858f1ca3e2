#include "cli/report_file.hpp"

#include <cerrno>
#include <system_error>

namespace assay {

ReportFile::ReportFile(std::filesystem::path path) : path_(std::move(path)) {
  if (wanted()) stream_.open(path_, std::ios::binary);
  require_good();
}

ReportFile::~ReportFile() {
  std::error_code ignored;
  // A device or a link, such as /dev/stdout, is not ours to remove.
  if (!written_ && is_regular_file(std::filesystem::symlink_status(path_, ignored))) {
    std::filesystem::remove(path_, ignored);
  }
}

void ReportFile::write(std::string_view text) {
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
