#include "cli/progress_line.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

#include "cli/trace_lines.hpp"

namespace assay {

void ProgressLine::show(const Progress& progress) {
  if (Clock::now() < next_ || isatty(STDERR_FILENO) == 0) return;
  next_ = Clock::now() + std::chrono::milliseconds(100);
  shown_ = true;
  // Wrapping is off for the while, so that it stays on one line.
  fmt::print(stderr, "\r\x1b[K\x1b[?7lframe {}, up to {}: {}\x1b[?7h", progress.frame,
             std::max(progress.frame, progress.last_frame), printable(progress.input.string()));
}

void ProgressLine::clear() {
  if (std::exchange(shown_, false)) fmt::print(stderr, "\r\x1b[K");
}

}  // namespace assay
