// One line on stderr that says how far a long run is. It shows only on a terminal.
#pragma once

#include <chrono>

#include "api/assay.hpp"

namespace assay {

class ProgressLine {
 public:
  void show(const Progress& progress);
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  /// A short run shows nothing.
  Clock::time_point next_ = Clock::now() + std::chrono::seconds(1);
  bool shown_ = false;
};

}  // namespace assay
