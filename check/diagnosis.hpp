// Recognises the usual mistakes, by making each one and seeing whether it gives what was dumped.
#pragma once

#include "check/judge.hpp"

namespace assay {

struct Diagnosis {
  /// Both are empty if no known mistake fits.
  std::string key;
  std::string advice;
};

/// The renderer's targets must hold the reference's result. `earlier` is the frame before's, if
/// that was rendered.
Diagnosis diagnose(const Evidence& evidence, const TargetInfo& target, const TargetTally& tally,
                   const Targets* earlier, Isa isa);

}  // namespace assay
