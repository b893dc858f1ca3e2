// A verdict for scripts. docs/reports.md lists the keys.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "api/check.hpp"

namespace assay {

nlohmann::ordered_json verdict_json(const Verdict& verdict);
/// Without the trace.
nlohmann::ordered_json verdict_json(const PixelVerdict& verdict);

/// No target failed at the pixel, and it is the worst of no failure.
bool passed(const PixelVerdict& verdict);

}  // namespace assay
