// What `assay pixel` prints: a tree, two trees side by side, or JSON.
#pragma once

#include "api/check.hpp"

namespace assay {

void print(const PixelTrace& trace, bool verbose, bool as_json);
void print(const std::array<PixelTrace, 2>& traces, bool verbose, bool as_json);
/// Where there is no trace, `query` and `options` say which pixel and frame it is.
void print(const PixelVerdict& verdict, const PixelQuery& query, const Options& options,
           bool verbose, bool as_json);

}  // namespace assay
