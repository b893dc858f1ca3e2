#include "golden/manifest.hpp"

#include <nlohmann/json.hpp>

#include "core/files.hpp"
#include "core/hash.hpp"
#include "core/image_file.hpp"
#include "core/json.hpp"
#include "core/limits.hpp"
#include "core/names.hpp"
#include "pipeline/targets.hpp"

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr int format_version = 1;

/// The library would convert any number, however large.
int manifest_int(const Json& json) {
  if (!json.is_number_unsigned() || json.get<std::uint64_t>() > INT32_MAX) {
    fail("has {:.40} where a whole number is needed", json.dump(-1, ' ', true));
  }
  return json;
}

Size read_size(const Json& json) {
  return checked_size(manifest_int(json.at(0)), manifest_int(json.at(1)));
}

Manifest from_json(const Json& json) {
  if (json.at("version") != format_version) {
    fail("has format version {}, and this assay reads {}", json["version"].dump(), format_version);
  }
  for (const Json& version : json.at("stages")) manifest_int(version);
  const Json& input = json.at("input");
  Manifest manifest{json.at("stages"),          json.at("profile"),
                    read_size(json.at("size")), input.at("path").get<std::string>(),
                    input.at("overrides"),      input.value("until", ""),
                    input.at("hashes"),         {}};
  for (const Json& frame : json.at("frames")) {
    const int number = manifest_int(frame.at("frame"));
    if (number >= limits::frames) fail("the frame number {} is out of range", number);
    for (const auto& entry : frame.at("targets").items()) {
      const Json& target = entry.value();
      const Format format = find_target(entry.key()).format;
      if (target.at("format") != name_of(format)) {
        fail("{} must have the format {}", entry.key(), name_of(format));
      }
      manifest.frames[number][entry.key()] = {format, read_size(target.at("size")),
                                              target.at("hash")};
    }
    const Json watched = frame.value("watched", Json::object());
    for (const auto& entry : watched.items()) {
      manifest.frames[number].try_emplace(
          entry.key(), StoredTarget{watched_format, manifest.size, entry.value().at("hash")});
    }
  }
  if (manifest.frames.empty()) fail("lists no targets");
  return manifest;
}

}  // namespace

fs::path target_file(int frame, std::string_view name, Format format) {
  return fmt::format("{:04}/{}{}", frame, name, file_extension(format));
}

std::map<std::string, int> current_stage_versions() {
  std::map<std::string, int> versions;
  for (const StageVersion& stage : stage_versions()) versions.emplace(stage.name, stage.version);
  return versions;
}

std::string format_manifest(const Manifest& manifest) {
  using Ordered = nlohmann::ordered_json;
  Ordered json{{"version", format_version},
               {"stages", manifest.stage_versions},
               {"profile", manifest.profile},
               {"size", {manifest.size.width, manifest.size.height}},
               {"input",
                {{"path", manifest.input.generic_string()},
                 {"overrides", manifest.overrides},
                 {"hashes", manifest.files}}}};
  if (!manifest.until.empty()) json["input"]["until"] = manifest.until;
  for (const auto& [number, targets] : manifest.frames) {
    Ordered frame{{"frame", number}};
    for (const auto& [name, target] : targets) {
      frame[target.format == watched_format ? "watched" : "targets"][name] = {
          {"format", name_of(target.format)},
          {"size", {target.size.width, target.size.height}},
          {"file", target_file(number, name, target.format).generic_string()},
          {"hash", target.hash}};
    }
    json["frames"].push_back(std::move(frame));
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Manifest read_manifest(const fs::path& set) {
  const fs::path path = set / manifest_name;
  const std::string text = read_file(path);
  return within(path, [&] {
    try {
      return from_json(parse_json(text));
    } catch (const Json::exception& error) {
      fail("not the manifest of a golden set: {}", json_problem(error));
    }
  });
}

void verify_reference(const fs::path& set, const Manifest& manifest, const Warn& warn) {
  const std::map<std::string, int> current = current_stage_versions();
  for (const auto& [stage, version] : manifest.stage_versions) {
    const auto now = current.find(stage);
    if (now == current.end() || now->second != version) {
      fail(
          "{}: the reference has changed: the set was made with version {} of the stage \"{}\", "
          "which this assay does not have. Render the set again",
          set.string(), version, stage);
    }
  }
  for (const StageVersion& stage : stage_versions()) {
    if (stage.alters && !manifest.stage_versions.contains(stage.name)) {
      fail("{}: the reference has changed: the set was made without \"{}\". Render the set again",
           set.string(), stage.name);
    }
  }
  std::error_code absent;
  const fs::path input = fs::weakly_canonical(set / manifest.input, absent);
  if (!fs::exists(input, absent)) {
    return warn(fmt::format("{}: its input {} is not there, so it cannot be verified", set.string(),
                            input.string()));
  }
  for (const auto& [name, hash] : manifest.files) {
    const fs::path path = input.parent_path() / name;
    const bool there = fs::exists(path, absent);
    if (!there || hash_file(path) != hash) {
      fail("{}: the reference has changed: its input {} {}. Render the set again", set.string(),
           path.string(), there ? "differs from when the set was made" : "is gone");
    }
  }
}

}  // namespace assay
