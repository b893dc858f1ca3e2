#include "bundle/key_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/error.hpp"

namespace assay {
namespace {

void append_json(const Json& json, std::size_t depth, std::string& text) {
  const auto flat = [](const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  if (!json.is_structured() || json.empty() || (json.is_array() && json.front().is_number())) {
    text += flat(json);
    return;
  }
  const char* before = json.is_object() ? "{\n" : "[\n";
  for (const auto& entry : json.items()) {
    text.append(std::exchange(before, ",\n")).append(depth + 1, ' ');
    if (json.is_object()) text += flat(entry.key()) + ": ";
    append_json(entry.value(), depth + 1, text);
  }
  text.append("\n").append(depth, ' ').append(json.is_object() ? "}" : "]");
}

}  // namespace

Json KeyWriter::numbers(std::span<const float> values) {
  Json list = Json::array();
  for (const float value : values) {
    if (!std::isfinite(value)) fail("a constant or a matrix is not finite");
    // The float's own few digits, unless reading them as a double would round twice.
    const std::string digits = fmt::format("{}", value);
    double brief = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), brief);
    list.push_back(static_cast<float>(brief) == value ? brief : static_cast<double>(value));
  }
  return list;
}

Json KeyWriter::to_json(TextureSlot& slot) {
  if (!slot) return nullptr;
  TextureRecord record{name_texture_(slot.texture), slot.texture->sampler(), slot.uv_set,
                       slot.transform};
  return write(record);
}

std::string format_bundle_json(const Json& json) {
  std::string text;
  append_json(json, 0, text);
  return text + "\n";
}

}  // namespace assay
