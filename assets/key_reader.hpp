// Fills a struct of parameters from a JSON object, by visiting its `declare`.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "assets/deformers.hpp"
#include "assets/loader.hpp"
#include "assets/track.hpp"
#include "core/json.hpp"
#include "core/names.hpp"
#include "materials/parameters.hpp"

namespace assay {

class KeyValue;

/// What stays the same while one struct, and all that is inside it, is read.
struct ReadContext {
  Loader& loader;
  /// Paths are relative to this.
  std::filesystem::path folder;
  /// The struct's JSON pointer in the file.
  std::string root;
  /// Null where nothing can be animated.
  std::vector<Track>* tracks = nullptr;
  /// A key whose value is null keeps its default.
  bool null_is_absent = false;
  /// Takes the place of a scene's way to give a texture. It is handed the slot's default.
  std::function<TextureSlot(const KeyValue&, const TextureSlot&, const TextureUse&)> read_texture{};
};

/// One JSON value and its place. Errors name that place.
class KeyValue {
 public:
  KeyValue(const Json& json, const ReadContext& context, std::string path = "")
      : json_(json), context_(context), path_(std::move(path)) {}

  [[nodiscard]] const Json& json() const { return json_; }
  [[nodiscard]] const ReadContext& context() const { return context_; }
  [[nodiscard]] std::string pointer() const { return context_.root + path_; }
  [[nodiscard]] KeyValue child(const Json& json, std::string_view name) const {
    return {json, context_, fmt::format("{}/{}", path_, name)};
  }

  [[noreturn]] void refuse(std::string_view problem) const;
  /// Refuses it unless `holds`, saying what it must be and what it is.
  void expect(bool holds, std::string_view wanted) const;
  /// The position in `names` of this string.
  [[nodiscard]] std::size_t choose(std::span<const std::string_view> names) const;
  void require_version(int version) const;
  /// For whole numbers that a float cannot hold.
  [[nodiscard]] std::int64_t integer(double low, double high, std::string_view wanted) const;

  void read(bool& value) const;
  void read(std::string& value) const;
  /// An index, which may be past what a float holds exactly.
  void read(std::uint32_t& value) const;
  void read(int& value, Limits limits) const;
  void read(float& value, Limits limits) const;
  void read(Vec2f& value, Limits limits) const;
  void read(Vec3f& value, Limits limits) const;
  void read(Rgba<float>& value, Limits limits) const;
  void read(Mat4f& value, Limits limits) const;
  void read(Curve& value, Limits limits) const;
  void read(TextureSlot& value, const TextureUse& use) const;

  template <class Enum>
  requires std::is_enum_v<Enum>
  void read(Enum& value) const { value = static_cast<Enum>(choose(names_of(value))); }

  template <class Parameters>
  requires std::is_class_v<Parameters>
  void read(Parameters& value) const;

  template <class Value, class... Details>
  void read(std::optional<Value>& value, Details... details) const {
    read(value ? *value : value.emplace(), details...);
  }

  /// Numbers and vectors must all be given. Structs at the end may be left out.
  template <class Value, std::size_t Count, class... Details>
  void read(std::array<Value, Count>& values, Details... details) const {
    const bool whole = sizeof...(details) > 0;
    expect(json_.is_array() && (whole ? json_.size() == Count : json_.size() <= Count),
           fmt::format("an array of {}{}", whole ? "" : "at most ", Count));
    read_elements(values.data(), details...);
  }

  template <class Value, class... Details>
  void read(std::vector<Value>& values, Details... details) const {
    expect(json_.is_array(), "an array");
    forget_tracks();
    values.clear();
    values.resize(json_.size());
    read_elements(values.data(), details...);
  }

 private:
  /// A value that is read over another, as a shot's or an heir's is, ends that one's animation.
  void forget_tracks() const;

  template <class Value, class... Details>
  void read_elements(Value* values, Details... details) const {
    for (std::size_t i = 0; i < json_.size(); ++i) {
      // An override that reaches into an array leaves nulls before it.
      if (json_[i].is_null() && !std::is_arithmetic_v<Value> && !context_.null_is_absent) continue;
      child(json_[i], std::to_string(i)).read(values[i], details...);
    }
  }

  /// From 1 to 4 numbers, or the first key of a track of them.
  [[nodiscard]] std::array<float, 4> numbers(std::size_t count, Limits limits,
                                             bool whole = false) const;
  [[nodiscard]] std::array<float, 4> constants(std::size_t count, Limits limits, bool whole) const;

  const Json& json_;
  const ReadContext& context_;
  std::string path_;
};

/// Of an array or an object. An absent one has none.
std::vector<KeyValue> elements_of(const std::optional<KeyValue>& array);
std::vector<std::pair<std::string, KeyValue>> members_of(const std::optional<KeyValue>& object);

/// The `key` that reads.
class KeyReader {
 public:
  explicit KeyReader(KeyValue object);

  /// Notes that the key exists. `name` must outlive the reader.
  std::optional<KeyValue> find(std::string_view name);

  template <class Value, class... Details>
  void operator()(std::string_view name, Value& value, Details... details) {
    if (const std::optional<KeyValue> found = find(name)) found->read(value, details...);
  }

  /// Reads further keys of the same object, where nothing can be animated.
  template <class Parameters>
  void read_fixed(Parameters& value) {
    ReadContext fixed = object_.context();
    fixed.root = object_.pointer();
    fixed.tracks = nullptr;
    KeyReader key({object_.json(), fixed});
    value.declare(key);
    known_.insert(known_.end(), key.known_.begin(), key.known_.end());
  }

  /// Refuses the object if one of these is missing.
  void require(std::initializer_list<const char*> names) const;
  /// Refuses any key that nothing asked for, and suggests the nearest.
  void finish() const;

 private:
  KeyValue object_;
  std::vector<std::string_view> known_;
};

template <class Parameters>
requires std::is_class_v<Parameters>
void KeyValue::read(Parameters& value) const {
  KeyReader key(*this);
  value.declare(key);
  key.finish();
}

}  // namespace assay
