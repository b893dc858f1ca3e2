// The commands that judge a candidate: each makes its call, prints, and writes its reports.
#pragma once

#include "api/check.hpp"

namespace assay {

/// The worse is the greater.
enum Exit { success = 0, check_failed = 1, bad_input = 2 };

/// An empty path is a report that nobody asked for.
struct Reports {
  bool json = false;
  std::filesystem::path junit;
  std::filesystem::path html;
};

Exit judge(const std::filesystem::path& golden, const std::filesystem::path& candidate,
           CheckOptions how, const Options& options, const Reports& reports);

Exit judge_exactly(const std::filesystem::path& golden, const std::filesystem::path& candidate,
                   const Options& options, const Reports& reports);

}  // namespace assay
