// Recognises the usual mistakes, by making each one and seeing whether it gives what was dumped.
#pragma once

#include "check/judge.hpp"

namespace assay {

struct Diagnosis {
  /// Both are empty if no known mistake fits.
  std::string key;
  std::string advice;
};

struct DiagnosisMeans {
  /// The frame before, if there is one.
  const Frame* earlier;
  Isa isa;
  /// Also try the mistakes that take a rendering to make.
  bool thorough;
};

/// The renderer's targets must hold the reference's result.
Diagnosis diagnose(const Evidence& evidence, const TargetInfo& target, const TargetTally& tally,
                   const DiagnosisMeans& means);

}  // namespace assay
