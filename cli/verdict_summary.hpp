// A verdict's frames, added up.
#pragma once

#include "api/check.hpp"

namespace assay {

struct StageSummary {
  std::string stage;
  /// `passed` if nothing failed and anything was judged.
  Outcome outcome = Outcome::unchecked;
  /// An image is one target of one frame. Those that passed or failed were judged.
  std::size_t images = 0;
  std::size_t judged = 0;
  std::size_t texels = 0;
  std::size_t identical = 0;
  std::size_t excused = 0;
  std::size_t failed = 0;
};

/// The frames in which a target has the same thing said of it.
struct Remark {
  std::string target;
  std::string stage;
  Outcome outcome;
  std::string note;
  std::vector<int> frames;
};

struct VerdictSummary {
  std::vector<StageSummary> stages;
  StageSummary total;
  /// On the targets that are unchecked or external, and on those that were judged.
  std::vector<Remark> unchecked;
  std::vector<Remark> notes;
};

VerdictSummary summarise(const Verdict& verdict);

}  // namespace assay
