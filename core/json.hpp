#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace assay {

using Json = nlohmann::json;

/// Allows comments. Refuses a key given twice, and nesting past the limit.
Json parse_json(std::string_view text);

/// The library's message without its internal error number.
std::string json_problem(const std::exception& error);

}  // namespace assay
