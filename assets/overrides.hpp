#pragma once

#include <span>
#include <string>

#include "core/json.hpp"

namespace assay {

/// Each is "/json/pointer=VALUE", where a value that is not JSON is a string.
void apply_overrides(Json& json, std::span<const std::string> overrides);

}  // namespace assay
