// Turns a struct of parameters into a JSON object, by visiting its `declare`.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "bundle/records.hpp"
#include "core/json.hpp"
#include "core/names.hpp"

namespace assay {

/// The `key` that writes. What is absent becomes null.
class KeyWriter {
 public:
  using NameTexture = std::function<FileName(const std::shared_ptr<const Texture>&)>;

  /// `name_texture` may be empty if there are no textures.
  template <class Parameters>
  static Json write(Parameters& parameters, const NameTexture& name_texture = {}) {
    KeyWriter key(name_texture);
    parameters.declare(key);
    return std::move(key.object_);
  }

  void require(std::initializer_list<const char*> /*names*/) {}

  void operator()(std::string_view name, auto& value, const auto&... /*details*/) {
    object_[std::string(name)] = to_json(value);
  }

 private:
  explicit KeyWriter(const NameTexture& name_texture) : name_texture_(name_texture) {}

  static Json numbers(std::span<const float> values);
  Json to_json(TextureSlot& slot);

  template <class Value>
  Json to_json(std::optional<Value>& value) {
    return value ? to_json(*value) : Json();
  }

  template <class Value>
  Json to_json(Value& value) {
    if constexpr (std::is_same_v<Value, float>) {
      return numbers({&value, 1}).front();
    } else if constexpr (std::is_integral_v<Value> || std::is_same_v<Value, std::string>) {
      return value;
    } else if constexpr (std::is_enum_v<Value>) {
      return name_of(value);
    } else if constexpr (requires { value.declare(*this); }) {
      return write(value, name_texture_);
    } else if constexpr (std::ranges::range<Value>) {
      Json list = Json::array();
      for (auto& element : value) list.push_back(to_json(element));
      return list;
    } else {
      return numbers(std::bit_cast<std::array<float, sizeof value / sizeof(float)>>(value));
    }
  }

  const NameTexture& name_texture_;
  Json object_ = Json::object();
};

/// One key or element a line, but for arrays of numbers.
std::string format_bundle_json(const Json& json);

}  // namespace assay
