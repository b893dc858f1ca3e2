// What `assay pixel` prints: a tree, two trees side by side, or JSON.
#pragma once

#include "api/debugger.hpp"

namespace assay {

void print(const PixelTrace& trace, bool verbose, bool as_json);
void print(const std::array<PixelTrace, 2>& traces, bool verbose, bool as_json);

}  // namespace assay
