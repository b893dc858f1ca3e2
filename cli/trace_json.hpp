// A trace as JSON: for scripts, and in words for the pages.
#pragma once

#include <nlohmann/json.hpp>

#include "api/debugger.hpp"

namespace assay {

using Ordered = nlohmann::ordered_json;

/// JSON has no number for NaN and the infinities, so they are strings.
Ordered number_json(double number);

/// Without its children.
Ordered node_json(const TraceNode& node);
/// `trace` holds a frame at least.
Ordered trace_json(const PixelTrace& trace);

/// What page/trace.js shows.
Ordered trace_for_page(const FrameTrace& trace, bool verbose);

}  // namespace assay
