#include "assets/key_reader.hpp"

#include <algorithm>
#include <cmath>

#include "assets/texture_keys.hpp"

namespace assay {
namespace {

/// In 16 bits a channel, as the texels of an RGB565 file are held.
std::vector<Image> as_rgb565(std::vector<Image> levels) {
  Image texel(Format::rgb565, {1, 1});
  for (Image& level : levels) {
    Image coarse(Format::rgba16, level.size());
    for (int y = 0; y < level.size().height; ++y) {
      for (int x = 0; x < level.size().width; ++x) {
        texel.store(0, 0, level.load(x, y));
        coarse.store(x, y, texel.load(0, 0));
      }
    }
    level = std::move(coarse);
  }
  return levels;
}

}  // namespace

void KeyValue::refuse(std::string_view problem) const {
  fail("{}{}{}", pointer(), pointer().empty() ? "" : ": ", problem);
}

void KeyValue::expect(bool holds, std::string_view wanted) const {
  if (holds) return;
  const std::string found = json_.dump(-1, ' ', true, Json::error_handler_t::replace);
  refuse(fmt::format("must be {}, not {}{}", wanted, found.substr(0, 60),
                     found.size() > 60 ? "..." : ""));
}

std::size_t KeyValue::choose(std::span<const std::string_view> names) const {
  std::string word;
  read(word);
  return within(pointer(), [&] { return index_of_name(word, names); });
}

std::array<float, 4> KeyValue::constants(std::size_t count, Limits limits, bool whole) const {
  const std::string wanted = fmt::format(
      "{} from {} to {}",
      count > 1 ? fmt::format("{} numbers", count) : (whole ? "a whole number" : "a number"),
      limits.low, limits.high);
  expect(count == 1 || (json_.is_array() && json_.size() == count), wanted);
  std::array<float, 4> values{};
  for (std::size_t i = 0; i < count; ++i) {
    const Json& number = count == 1 ? json_ : json_[i];
    expect(number.is_number(), wanted);
    values[i] = static_cast<float>(std::clamp(number.get<double>(), -3.4e38, 3.4e38));
    expect(values[i] >= limits.low && values[i] <= limits.high &&
               (!whole || values[i] == floor(values[i])),
           wanted);
  }
  return values;
}

void KeyValue::forget_tracks() const {
  if (context_.tracks == nullptr) return;
  std::erase_if(*context_.tracks, [&](const Track& track) {
    return track.path.starts_with(path_) &&
           (track.path.size() == path_.size() || track.path[path_.size()] == '/');
  });
}

std::array<float, 4> KeyValue::numbers(std::size_t count, Limits limits, bool whole) const {
  forget_tracks();
  if (!json_.is_object() || !json_.contains("keys")) return constants(count, limits, whole);
  if (context_.tracks == nullptr) refuse("cannot be animated");
  Track track{path_, whole ? Easing::step : Easing::linear, {}};
  KeyReader key(*this);
  key.find("keys");
  if (!whole) key("easing", track.easing);
  key.finish();

  const KeyValue list = child(json_["keys"], "keys");
  list.expect(list.json_.is_array() && !list.json_.empty(), "an array of [frame, value] pairs");
  for (const Json& json : list.json_) {
    const KeyValue entry = list.child(json, std::to_string(track.keys.size()));
    entry.expect(json.is_array() && json.size() == 2, "a [frame, value] pair");
    const float frame = entry.child(json[0], "0").constants(1, any_number, false)[0];
    entry.expect(track.keys.empty() || frame > track.keys.back().frame,
                 "later than the key before it");
    track.keys.push_back({frame, entry.child(json[1], "1").constants(count, limits, whole)});
  }
  context_.tracks->push_back(track);
  return track.keys.front().value;
}

void KeyValue::require_version(int version) const {
  expect(json_ == version, fmt::format("{}, the only version that this assay reads", version));
}

void KeyValue::read(bool& value) const {
  expect(json_.is_boolean(), "true or false");
  value = json_.get<bool>();
}

void KeyValue::read(std::string& value) const {
  expect(json_.is_string(), "a string");
  value = json_.get<std::string>();
}

std::int64_t KeyValue::integer(double low, double high, std::string_view wanted) const {
  const double number = json_.is_number() ? json_.get<double>() : 0.5;
  expect(number >= low && number <= high && number == std::floor(number), wanted);
  return static_cast<std::int64_t>(number);
}

void KeyValue::read(std::uint32_t& value) const {
  value = static_cast<std::uint32_t>(integer(0, INT32_MAX, "a whole number from 0 to 2147483647"));
}

void KeyValue::read(int& value, Limits limits) const {
  value = to_int(numbers(1, limits, true)[0]);
}
void KeyValue::read(float& value, Limits limits) const { value = numbers(1, limits)[0]; }

void KeyValue::read(Vec2f& value, Limits limits) const {
  const std::array<float, 4> v = numbers(2, limits);
  value = {v[0], v[1]};
}

void KeyValue::read(Vec3f& value, Limits limits) const {
  value = std::bit_cast<Vec4f>(numbers(3, limits)).xyz();
}

void KeyValue::read(Rgba<float>& value, Limits limits) const {
  value = std::bit_cast<Rgba<float>>(numbers(4, limits));
}

void KeyValue::read(Mat4f& value, Limits limits) const {
  expect(json_.is_array() && json_.size() == 4, "four rows of four numbers");
  for (std::size_t row = 0; row < 4; ++row) {
    value[row] = std::bit_cast<Vec4f>(child(json_[row], std::to_string(row)).numbers(4, limits));
  }
}

void KeyValue::read(Curve& value, Limits limits) const {
  if (!json_.is_array()) {
    value.values = {constants(1, limits, false)[0]};
    return;
  }
  expect(!json_.empty(), "a number, or an array of at least one");
  read(value.values, limits);
}

void KeyValue::read(TextureSlot& value, const TextureUse& use) const {
  if (json_.is_null()) {
    value = {};
    return;
  }
  if (context_.read_texture) {
    value = context_.read_texture(*this, value, use);
    return;
  }
  TextureKeys keys{"", use.srgb ? ColorSpace::srgb : ColorSpace::linear, default_sampler(use),
                   value.uv_set};
  const ReadContext still{context_.loader, context_.folder, pointer()};
  json_.is_object() ? KeyValue(json_, still).read(keys) : read(keys.file);
  expect(!keys.file.empty(), "a file name, or an object with a \"file\"");
  value = {within(pointer(),
                  [&] {
                    return context_.loader.texture(context_.folder / keys.file,
                                                   keys.color_space == ColorSpace::srgb,
                                                   keys.sampler, keys.part);
                  }),
           keys.uv_set};
  if (keys.format == StoredFormat::rgb565) {
    if (keys.color_space == ColorSpace::srgb) refuse(R"(rgb565 needs the "color_space" linear)");
    value.texture =
        std::make_shared<const Texture>(as_rgb565(value.texture->images()), keys.sampler);
  }
  if (json_.contains("offset") || json_.contains("scale") || json_.contains("rotation")) {
    value.transform = uv_transform(keys.offset, keys.rotation * (pi / 180), keys.scale);
  }
}

std::vector<KeyValue> elements_of(const std::optional<KeyValue>& array) {
  std::vector<KeyValue> all;
  if (!array) return all;
  array->expect(array->json().is_array(), "an array");
  for (const Json& json : array->json()) {
    all.push_back(array->child(json, std::to_string(all.size())));
  }
  return all;
}

std::vector<std::pair<std::string, KeyValue>> members_of(const std::optional<KeyValue>& object) {
  std::vector<std::pair<std::string, KeyValue>> all;
  if (!object) return all;
  object->expect(object->json().is_object(), "an object");
  for (const auto& entry : object->json().items()) {
    all.emplace_back(entry.key(), object->child(entry.value(), entry.key()));
  }
  return all;
}

KeyReader::KeyReader(KeyValue object) : object_(std::move(object)) {
  object_.expect(object_.json().is_object(), "an object");
}

std::optional<KeyValue> KeyReader::find(std::string_view name) {
  known_.push_back(name);
  const auto found = object_.json().find(std::string(name));
  if (found == object_.json().end() || (found->is_null() && object_.context().null_is_absent)) {
    return std::nullopt;
  }
  return object_.child(*found, name);
}

void KeyReader::require(std::initializer_list<const char*> names) const {
  for (const char* const name : names) {
    if (!object_.json().contains(name) || object_.json()[name].is_null()) {
      object_.refuse(fmt::format("needs the key \"{}\"", name));
    }
  }
}

void KeyReader::finish() const {
  for (const auto& entry : object_.json().items()) {
    if (std::ranges::count(known_, entry.key()) == 0) {
      object_.refuse(
          fmt::format("unknown key \"{}\"; {}", entry.key(), suggest(entry.key(), known_)));
    }
  }
}

}  // namespace assay
