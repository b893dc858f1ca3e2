// The schema follows from each `declare`. Only the keys that the readers take by hand are listed.

#include <nlohmann/json.hpp>

#include "assets/scene_json.hpp"
#include "assets/texture_keys.hpp"
#include "core/limits.hpp"
#include "core/names.hpp"

namespace assay {
namespace {

/// With the float's own few digits.
Json brief_number(float value) { return Json::parse(fmt::format("{}", value)); }

Json schema_reference(std::string_view name) { return {{"$ref", fmt::format("#/$defs/{}", name)}}; }
Json any_of_these(std::initializer_list<Json> choices) {
  return {{"anyOf", Json::array_t(choices)}};
}
Json of_type(const char* type) { return {{"type", type}}; }

Json array_of(const Json& element, std::size_t least, std::optional<std::size_t> most = {}) {
  Json schema{{"type", "array"}, {"items", element}};
  if (least > 0) schema["minItems"] = least;
  if (most) schema["maxItems"] = *most;
  return schema;
}

Json map_of(const Json& element) { return {{"type", "object"}, {"additionalProperties", element}}; }

/// The `key` that describes.
class SchemaWriter {
 public:
  SchemaWriter(Json& definitions, bool animated) : definitions_(definitions), animated_(animated) {}

  template <class Value>
  void operator()(std::string_view name, Value& value, const auto&... details) {
    Json& schema = (*this)[name] = describe(value, details...);
    if constexpr (std::is_same_v<Value, bool> || std::is_same_v<Value, std::uint32_t>) {
      schema["default"] = value;
    } else if constexpr (std::is_enum_v<Value>) {
      schema["default"] = name_of(value);
    } else if constexpr (std::is_arithmetic_v<Value>) {
      schema["default"] = brief_number(value);
    } else if constexpr (std::is_same_v<Value, Vec3f>) {
      schema["default"] = {brief_number(value.x), brief_number(value.y), brief_number(value.z)};
    }
    // A count or a lower bound may limit the keys after it, which must get their widest range.
    if constexpr (std::is_same_v<Value, float>) value = Limits(details...).low;
    if constexpr (std::is_same_v<Value, int>) value = static_cast<int>(Limits(details...).high);
  }

  void require(std::initializer_list<const char*> names) { required_.assign(names); }

  Json& operator[](std::string_view name) { return properties_[std::string(name)]; }

  /// Takes in keys that cannot be animated.
  void add_fixed(auto parameters) {
    SchemaWriter fixed(definitions_, false);
    parameters.declare(fixed);
    properties_.update(fixed.properties_);
  }

  [[nodiscard]] Json object(std::initializer_list<const char*> required = {}) const {
    Json schema{{"type", "object"}, {"properties", properties_}, {"additionalProperties", false}};
    for (const char* const name : required_) schema["required"].push_back(name);
    for (const char* const name : required) schema["required"].push_back(name);
    return schema;
  }

  Json numbers(std::size_t count, Limits limits, bool whole = false) {
    Json constant{{"type", whole ? "integer" : "number"},
                  {"minimum", brief_number(limits.low)},
                  {"maximum", brief_number(limits.high)}};
    if (count > 1) constant = array_of(constant, count, count);
    if (!animated_) return constant;

    SchemaWriter track(definitions_, false);
    Json pair = array_of(false, 2, 2);
    pair["prefixItems"] = Json::array({of_type("number"), constant});
    track["keys"] = array_of(pair, 1);
    if (!whole) track["easing"] = {{"enum", names_of(Easing{})}};
    const std::string name = fmt::format("{}_{}_from_{}_to_{}", count, whole ? "integer" : "number",
                                         limits.low, limits.high);
    definitions_[name] = any_of_these({constant, track.object({"keys"})});
    return schema_reference(name);
  }

  template <class Value>
  Json describe(Value& value, const auto&... details) {
    if constexpr (std::is_same_v<Value, bool>) {
      return of_type("boolean");
    } else if constexpr (std::is_same_v<Value, std::string>) {
      return of_type("string");
    } else if constexpr (std::is_enum_v<Value>) {
      return {{"enum", names_of(value)}};
    } else if constexpr (std::is_same_v<Value, TextureSlot>) {
      return schema_reference("texture");
    } else if constexpr (std::is_same_v<Value, ExpressionWeights>) {
      return map_of(numbers(1, unit_range));
    } else if constexpr (std::is_same_v<Value, Controls>) {
      return map_of(numbers(1, any_number));
    } else if constexpr (std::is_same_v<Value, Curve>) {
      return any_of_these({numbers(1, details...), array_of(numbers(1, details...), 1)});
    } else if constexpr (std::is_same_v<Value, std::uint32_t>) {
      return {{"type", "integer"}, {"minimum", 0}, {"maximum", INT32_MAX}};
    } else if constexpr (std::is_same_v<Value, Mat4f>) {
      return array_of(numbers(4, details...), 4, 4);
    } else if constexpr (requires { value.declare(*this); }) {
      SchemaWriter inner(definitions_, animated_);
      value.declare(inner);
      return inner.object();
    } else if constexpr (requires { typename Value::value_type; }) {
      return describe_holder(value, details...);
    } else {
      constexpr std::size_t bytes = sizeof(Value);
      return numbers(bytes / sizeof(float), details..., std::is_integral_v<Value>);
    }
  }

 private:
  template <class Holder>
  Json describe_holder(Holder& holder, const auto&... details) {
    typename Holder::value_type element{};
    Json schema = describe(element, details...);
    if constexpr (requires { holder.has_value(); }) {
      return schema;
    } else if constexpr (requires { holder.clear(); }) {
      return array_of(schema, 0);
    } else if constexpr (sizeof...(details) > 0) {
      return array_of(schema, holder.size(), holder.size());
    } else {
      // Each struct may have defaults of its own.
      Json list = array_of(false, 0, holder.size());
      for (auto& own : holder) {
        list["prefixItems"].push_back(any_of_these({describe(own), of_type("null")}));
      }
      return list;
    }
  }

  Json& definitions_;
  bool animated_;
  std::vector<const char*> required_;
  Json properties_ = Json::object();
};

void define_materials(Json& definitions) {
  Json material{{"type", "object"},
                {"properties", {{"type", {{"enum", names_of(MaterialType{})}}}}}};
  for (const std::string_view type : names_of(MaterialType{})) {
    SchemaWriter key(definitions, true);
    Material defaults = default_material(from_name<MaterialType>(type));
    std::visit([&](auto& kind) { kind.declare(key); }, defaults);
    key["type"] = {{"const", type}};
    key["inherits"] = of_type("string");
    const std::string name = fmt::format("{}_material", type);
    definitions[name] = key.object();
    material["anyOf"].push_back(schema_reference(name));
  }
  definitions["material"] = material;

  SchemaWriter key(definitions, false);
  TextureKeys().declare(key);
  Json texture = key.object({"file"});
  // Their defaults depend on the texture's use.
  for (Json& property : texture["properties"]) property.erase("default");
  definitions["texture"] = any_of_these({of_type("string"), of_type("null"), texture});
}

Json object_schema(Json& definitions) {
  SchemaWriter key(definitions, true);
  Placement().declare(key);
  key.add_fixed(Fittings());
  key["axes"] = {{"enum", names_of(AxisSystem{})}};
  key["scale"] = any_of_these({key["scale"], of_type("number")});
  key["mesh"] = key["name"] = key["head"] = of_type("string");
  key["clip"] = {{"type", {"boolean", "integer", "string"}}};
  key["material"] = any_of_these({of_type("string"), schema_reference("material")});
  key["materials"] = map_of(key["material"]);
  return key.object({"mesh"});
}

/// One key a line, for the objects that hold others.
void append_schema(const Json& json, std::size_t depth, std::string& text) {
  const std::string flat = json.dump();
  if (!json.is_object() || flat.size() < 600) {
    text += flat;
    return;
  }
  const char* before = "{\n";
  for (const auto& entry : json.items()) {
    text.append(std::exchange(before, ",\n")).append(depth + 1, ' ');
    text += Json(entry.key()).dump() + ": ";
    append_schema(entry.value(), depth + 1, text);
  }
  text.append("\n").append(depth, ' ').append("}");
}

}  // namespace

std::string scene_schema() {
  Json definitions;
  define_materials(definitions);
  SchemaWriter fixed(definitions, false);
  Conventions conventions;
  const Json preset{{"enum", names_of(ConventionsPreset{})}};
  Json detailed = fixed.describe(conventions);
  detailed["properties"]["preset"] = preset;

  SchemaWriter key(definitions, true);
  Settings().declare(key);
  const Json settings = key.object()["properties"];
  key.add_fixed(Simulations());
  key["$schema"] = of_type("string");
  key["version"] = {{"const", scene_format_version}};
  key["size"] = array_of(fixed.numbers(1, {1, limits::image_side}, true), 2, 2);
  key["frames"] = fixed.numbers(1, {1, limits::frames}, true);
  key["frame_rate"] = fixed.numbers(1, frame_rate_range);
  key["conventions"] = any_of_these({preset, detailed});
  key["include"] = any_of_these({of_type("string"), array_of(of_type("string"), 0)});
  Weather weather;
  key["weather"] = fixed.describe(weather);
  SchemaWriter shot(definitions, true);
  ShotKeys().declare(shot);
  for (const auto& setting : settings.items()) {
    shot[setting.key()] = {{"$ref", "#/properties/" + setting.key()}};
  }
  key["shots"] = array_of(shot.object(), 0);
  key["materials"] = map_of(schema_reference("material"));
  key["objects"] = array_of(object_schema(definitions), 0);

  Json schema = key.object();
  schema["$schema"] = "https://json-schema.org/draft/2020-12/schema";
  schema["title"] = "assay scene";
  schema["$defs"] = definitions;
  std::string text;
  append_schema(schema, 0, text);
  return text + "\n";
}

}  // namespace assay
