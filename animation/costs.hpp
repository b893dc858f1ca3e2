#pragma once

#include <map>
#include <string>

#include "core/meter.hpp"

namespace assay {

/// Milliseconds by deformer.
using DeformerCosts = std::map<std::string, double>;

/// Adds the time of `work` to `costs`, unless that is null.
void timed(DeformerCosts* costs, std::string_view deformer, const auto& work) {
  const double start = costs != nullptr ? clock_ms() : 0;
  work();
  if (costs != nullptr) (*costs)[std::string(deformer)] += clock_ms() - start;
}

}  // namespace assay
