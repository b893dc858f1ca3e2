#include "assets/overrides.hpp"

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace assay {
namespace {

void apply_override(Json& json, const std::string& text) {
  const std::size_t equals = text.find('=');
  if (!text.starts_with('/') || equals == std::string::npos) fail("expected /json/pointer=VALUE");
  const std::string value = text.substr(equals + 1);
  try {
    const Json::json_pointer pointer(text.substr(0, equals));
    std::size_t depth = 0;
    for (Json::json_pointer part = pointer; !part.empty(); part.pop_back()) {
      // An index makes the library fill the array up to it.
      const bool far = part.back().size() > 5 &&
                       part.back().find_first_not_of("0123456789") == std::string::npos;
      if (far || ++depth > limits::nesting) fail("the pointer reaches too far");
    }
    json[pointer] = Json::accept(value) ? parse_json(value) : Json(value);
  } catch (const Json::exception& error) {
    fail("{}", json_problem(error));
  }
}

}  // namespace

void apply_overrides(Json& json, std::span<const std::string> overrides) {
  for (const std::string& text : overrides) {
    within(fmt::format("--set {}", text), [&] { apply_override(json, text); });
  }
}

}  // namespace assay
