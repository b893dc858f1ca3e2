#include "golden/dump_mapping.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/files.hpp"
#include "core/json.hpp"
#include "core/limits.hpp"
#include "core/names.hpp"
#include "core/profile.hpp"

namespace assay {
namespace {

constexpr int mapping_version = 1;
constexpr std::array<std::string_view, 3> dump_apis{"vulkan", "d3d12", "metal"};

void require_object(const Json& json) {
  if (!json.is_object()) fail("must be an object, and not {}", json.type_name());
}

void allow_keys(const Json& object, std::initializer_list<std::string_view> known) {
  require_object(object);
  for (const auto& item : object.items()) {
    if (std::ranges::find(known, item.key()) == known.end()) {
      fail("unknown key \"{}\"; {}", item.key(), suggest(item.key(), known));
    }
  }
}

/// Calls `read(value)` unless the key is absent or null.
void if_given(const Json& object, const char* key, const std::function<void(const Json&)>& read) {
  const auto found = object.find(key);
  if (found != object.end() && !found->is_null()) within(key, [&] { read(*found); });
}

const std::string& as_text(const Json& json) {
  if (!json.is_string()) fail("must be a string, and not {}", json.type_name());
  return json.get_ref<const std::string&>();
}

int as_whole(const Json& json, int least, int most) {
  if (!json.is_number_integer() || json.get<double>() < least || json.get<double>() > most) {
    fail("must be a whole number from {} to {}", least, most);
  }
  return json.get<int>();
}

std::size_t as_bytes(const Json& json, int least) {
  return as_whole(json, least, static_cast<int>(limits::file_bytes));
}

/// A manifest holds more than assay needs, so only a mapping is `strict` about its keys.
void read_device_key(const Json& json, bool strict, DumpDevice& device) {
  require_object(json);
  if (strict) allow_keys(json, {"name", "limits"});
  if_given(json, "name", [&](const Json& name) { device.name = as_text(name); });
  if_given(json, "limits", [&](const Json& given) {
    require_object(given);
    if (strict) allow_keys(given, {"subpixel_bits", "subtexel_bits", "mipmap_bits"});
    const auto read_bits = [&](const char* key, std::optional<int>& bits) {
      // A float has no more than 24 to give.
      if_given(given, key, [&](const Json& value) { bits = as_whole(value, 1, 24); });
    };
    read_bits("subpixel_bits", device.subpixel_bits);
    read_bits("subtexel_bits", device.subtexel_bits);
    read_bits("mipmap_bits", device.mipmap_bits);
  });
}

std::vector<std::string> read_channel_list(const Json& json, std::size_t most) {
  std::vector<std::string> names;
  if (json.is_array()) {
    for (const Json& name : json) names.push_back(name.is_null() ? "" : as_text(name));
  } else if (as_text(json).find_first_not_of("rgbaRGBA_") == std::string::npos) {
    for (const char letter : as_text(json)) names.emplace_back(letter == '_' ? 0 : 1, letter);
  } else {
    names.push_back(as_text(json));
  }
  if (names.size() > most) fail("gives {} channels, and the image has {}", names.size(), most);
  if (std::ranges::all_of(names, &std::string::empty)) fail("must name at least one channel");
  return names;
}

void read_storage_keys(const Json& json, DumpStorage& storage) {
  if_given(json, "encoding",
           [&](const Json& name) { storage.encoding = from_name<DumpEncoding>(as_text(name)); });
  if_given(json, "rows", [&](const Json& name) {
    constexpr std::array<std::string_view, 2> orders{"top_down", "bottom_up"};
    storage.bottom_up = index_of_name(as_text(name), orders) == 1;
  });
  if_given(json, "format", [&](const Json& name) { storage.format = texel_layout(as_text(name)); });
  if (json.contains("pitch") && json.contains("row_alignment")) {
    fail(R"(has both "pitch" and "row_alignment", which are two ways to say one thing)");
  }
  if_given(json, "pitch", [&](const Json& bytes) { storage.rows.pitch = as_bytes(bytes, 1); });
  if_given(json, "row_alignment", [&](const Json& bytes) {
    storage.rows.alignment = as_bytes(bytes, 1);
    storage.rows.pitch = 0;
  });
  if_given(json, "offset", [&](const Json& bytes) { storage.rows.offset = as_bytes(bytes, 0); });
}

MappedImage read_mapped_image(const Json& given, const DumpStorage& defaults,
                              std::size_t channels) {
  const Json json = given.is_string() ? Json::object({{"file", given}}) : given;
  allow_keys(
      json, {"file", "channels", "encoding", "rows", "format", "pitch", "row_alignment", "offset"});
  MappedImage image{std::nullopt, defaults};
  if_given(json, "file", [&](const Json& text) { image.file.emplace(as_text(text)); });
  if_given(json, "channels",
           [&](const Json& list) { image.storage.channels = read_channel_list(list, channels); });
  read_storage_keys(json, image.storage);
  if (!image.file) return image;

  const std::string& file = image.file->text();
  if (is_raw_file(file)) {
    if (!image.storage.format) fail("{} is no PNG, EXR or DDS, so it needs a \"format\"", file);
    return image;
  }
  for (const char* const key : {"format", "pitch", "row_alignment", "offset"}) {
    if (json.contains(key)) fail("\"{}\" is for raw files, and {} has a header", key, file);
  }
  return image;
}

/// `channels_of` throws at a name that does not belong in the section.
DumpMapping::Section read_section(const Json& root, const char* key, const DumpStorage& defaults,
                                  std::size_t (*channels_of)(const std::string&)) {
  DumpMapping::Section section;
  if_given(root, key, [&](const Json& json) {
    require_object(json);
    for (const auto& item : json.items()) {
      const std::size_t channels = channels_of(item.key());
      section[item.key()] =
          within(item.key(), [&] { return read_mapped_image(item.value(), defaults, channels); });
    }
  });
  return section;
}

void read_sections(const Json& json, DumpMapping& mapping) {
  mapping.targets = read_section(json, "targets", mapping.defaults, [](const std::string& name) {
    return texel_layout(name_of(find_target(name).format)).channels.size();
  });
  mapping.history = read_section(json, "history", mapping.defaults, [](const std::string& name) {
    index_of_name(name, history_targets);
    return std::size_t{4};
  });
  for (const auto& [name, image] : mapping.history) {
    if (image.file && image.file->has_frame()) {
      fail("history: {}: there is only one, so its file cannot have {{frame}}", name);
    }
  }
  // The default says how targets were converted. A value never was one.
  DumpStorage for_values = mapping.defaults;
  for_values.encoding.reset();
  mapping.values = read_section(json, "values", for_values, [](const std::string& title) {
    if (!is_value_title(title)) {
      fail("\"{}\" is not the name of a value, such as face_light or n_dot_l@lighting", title);
    }
    return std::size_t{4};
  });
}

DumpMapping mapping_from_json(const Json& json, const DumpDevice& from_manifest) {
  allow_keys(json, {"version", "profile", "api", "device", "external", "frame_offset", "defaults",
                    "targets", "values", "history"});
  if (!json.contains("version")) fail("needs \"version\": {}", mapping_version);
  if (json["version"] != mapping_version) {
    fail("has version {}, and this assay reads {}", json["version"].dump(), mapping_version);
  }
  DumpMapping mapping;
  DumpDevice& device = mapping.device = from_manifest;
  if_given(json, "profile", [&](const Json& name) {
    find_profile(as_text(name));
    device.profile = as_text(name);
  });
  if_given(json, "api", [&](const Json& name) {
    device.api = dump_apis[index_of_name(as_text(name), dump_apis)];
  });
  if_given(json, "device", [&](const Json& given) { read_device_key(given, true, device); });
  if_given(json, "external", [&](const Json& list) {
    if (!list.is_array()) fail("must be an array, and not {}", list.type_name());
    for (const Json& name : list) mapping.external.push_back(as_text(name));
  });
  if_given(json, "frame_offset", [&](const Json& offset) {
    mapping.frame_offset = as_whole(offset, 1 - limits::frames, 999'999'999);
  });
  if_given(json, "defaults", [&](const Json& defaults) {
    allow_keys(defaults, {"encoding", "rows", "format", "pitch", "row_alignment", "offset"});
    read_storage_keys(defaults, mapping.defaults);
  });
  read_sections(json, mapping);
  return mapping;
}

}  // namespace

DumpMapping read_dump_mapping(const std::filesystem::path& path, const DumpDevice& from_manifest) {
  const std::string text = read_file(path);
  return within(path, [&] { return mapping_from_json(parse_json(text), from_manifest); });
}

DumpDevice read_dump_manifest(const std::filesystem::path& path, const Warn& warn) {
  const std::string text = read_file(path);
  DumpDevice device;
  within(path, [&] {
    const Json json = parse_json(text);
    require_object(json);
    if_given(json, "profile", [&](const Json& name) { device.profile = as_text(name); });
    if_given(json, "api", [&](const Json& name) { device.api = as_text(name); });
    if_given(json, "device", [&](const Json& given) { read_device_key(given, false, device); });
  });
  if (!device.api.empty() && std::ranges::count(dump_apis, device.api) == 0) {
    warn(fmt::format("{}: the unknown api \"{}\" is ignored; {}", path.string(), device.api,
                     suggest(device.api, dump_apis)));
    device.api.clear();
  }
  return device;
}

bool is_value_title(std::string_view title) {
  const std::string_view name = title.substr(0, title.find('@'));
  if (name.empty() ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string_view::npos) {
    return false;
  }
  return name == title || std::ranges::count(names_of(Stage{}), title.substr(name.size() + 1)) > 0;
}

bool is_raw_file(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  return extension != ".png" && extension != ".exr" && extension != ".dds";
}

}  // namespace assay
