#include "gpu/value.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/names.hpp"

namespace assay::gpu {

struct Value::Document {
  std::string file;
  Json root;
};

Value::Value(const std::filesystem::path& file) {
  const std::string bytes = read_file(file);
  document_ = std::make_shared<Document>(
      Document{file.string(), within(file, [&] { return parse_json(bytes); })});
  json_ = &document_->root;
}

Value Value::child(const Json& json, std::string_view name) const {
  Value value = *this;
  value.json_ = &json;
  value.pointer_.append("/").append(name);
  return value;
}

Value Value::operator[](const char* key) const {
  if (!contains(key)) refuse(fmt::format("the key \"{}\" is missing", key));
  return child(json_->at(key), key);
}

bool Value::contains(const char* key) const {
  if (!json_->is_object()) refuse("must be an object");
  return json_->contains(key);
}

std::vector<std::string> Value::keys() const {
  if (!json_->is_object()) refuse("must be an object");
  std::vector<std::string> names;
  for (const auto& item : json_->items()) names.push_back(item.key());
  return names;
}

std::vector<Value> Value::items(std::size_t least, std::size_t most) const {
  if (!json_->is_array()) refuse("must be an array");
  const std::size_t count = json_->size();
  if (count < least) refuse(fmt::format("has {} items, and needs {}", count, least));
  if (count > most) refuse(fmt::format("has {} items, and may have {}", count, most));
  std::vector<Value> values;
  values.reserve(count);
  for (const Json& item : *json_) values.push_back(child(item, std::to_string(values.size())));
  return values;
}

bool Value::is_null() const { return json_->is_null(); }

bool Value::boolean() const {
  if (!json_->is_boolean()) refuse("must be true or false");
  return json_->get<bool>();
}

float Value::number() const {
  if (!json_->is_number()) refuse("must be a number");
  const auto value = json_->get<float>();
  if (!std::isfinite(value)) refuse("is too large for a 32-bit float");
  return value;
}

std::vector<float> Value::numbers(std::size_t count) const {
  std::vector<float> values;
  for (const Value& item : items(count, count)) values.push_back(item.number());
  return values;
}

Matrix Value::matrix() const {
  Matrix values{};
  float* next = values.data();
  for (const Value& row : items(4, 4)) next = std::ranges::copy(row.numbers(4), next).out;
  return values;
}

std::int64_t Value::whole(std::int64_t least, std::int64_t most) const {
  // Every bound is exact as a double, and no value wraps on its way to one.
  const double value = json_->is_number() ? json_->get<double>() : 0.5;
  if (value != std::floor(value)) refuse("must be a whole number");
  if (value < static_cast<double>(least) || value > static_cast<double>(most)) {
    refuse(fmt::format("{} is out of the range {} to {}", json_->dump(), least, most));
  }
  return static_cast<std::int64_t>(value);
}

int Value::integer(int least, int most) const { return static_cast<int>(whole(least, most)); }

std::uint32_t Value::uint32() const { return whole(0, std::numeric_limits<std::uint32_t>::max()); }

std::size_t Value::index(std::size_t count) const {
  const std::size_t value = uint32();
  if (value >= count) refuse(fmt::format("{} is out of range, as there are {}", value, count));
  return value;
}

std::string Value::text() const {
  if (!json_->is_string()) refuse("must be a string");
  return json_->get<std::string>();
}

int Value::choice(std::span<const std::string_view> names) const {
  const std::string word = text();
  return static_cast<int>(within(place(), [&] { return index_of_name(word, names); }));
}

std::string Value::place() const {
  return pointer_.empty() ? document_->file : document_->file + ": " + pointer_;
}

void Value::refuse(std::string_view cause) const { fail("{}: {}", place(), cause); }

}  // namespace assay::gpu
