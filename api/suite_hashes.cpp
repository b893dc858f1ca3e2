#include "api/suite_hashes.hpp"

#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "api/run.hpp"
#include "core/files.hpp"
#include "core/hash.hpp"
#include "core/json.hpp"
#include "core/platform.hpp"

namespace assay {
namespace {

constexpr int hashes_version = 1;

/// Sorted, and with a hash to a line, so that a diff shows what has changed.
std::string format_hashes(const CaseHashes& hashes) {
  const Json json{
      {"version", hashes_version},     {"input", hashes.input},           {"size", hashes.size},
      {"overrides", hashes.overrides}, {"stages", hashes.stage_versions}, {"files", hashes.files},
      {"frames", hashes.frames}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

CaseHashes parse_hashes(std::string_view text) {
  try {
    const Json json = parse_json(text);
    if (json.at("version") != hashes_version) {
      fail("has format version {}, and this assay reads {}", json["version"].dump(),
           hashes_version);
    }
    return {json.at("input"),  json.at("size"),  json.at("overrides"),
            json.at("stages"), json.at("files"), json.at("frames")};
  } catch (const Json::exception& error) {
    fail("not the hashes of a case: {}", json_problem(error));
  }
}

/// Also those that only one of the two has.
template <class Value>
std::set<std::string> differing_keys(const std::map<std::string, Value>& before,
                                     const std::map<std::string, Value>& now) {
  std::vector<std::pair<std::string, Value>> entries;
  std::ranges::set_symmetric_difference(before, now, std::back_inserter(entries));
  std::set<std::string> keys;
  for (const auto& entry : entries) keys.insert(entry.first);
  return keys;
}

}  // namespace

CaseHashes hash_reference(const std::filesystem::path& input, const std::filesystem::path& folder,
                          const Options& options) {
  Run run(input, options);
  CaseHashes hashes;
  run.for_each_frame([&](const Frame& frame, const Renderer& renderer) {
    auto& targets = hashes.frames[fmt::format("{:04}", frame.number)];
    for (const TargetInfo& target : run.targets(frame)) {
      targets.emplace(target.name, hash_texels(renderer.targets().*target.image));
    }
  });
  // Links are not followed, since they may lead elsewhere on each machine.
  hashes.input = absolute(input)
                     .lexically_normal()
                     .lexically_relative(folder.lexically_normal())
                     .generic_string();
  hashes.size = {run.size().width, run.size().height};
  hashes.overrides = options.overrides;
  hashes.stage_versions = run.stage_versions();
  const std::filesystem::path source = std::filesystem::canonical(run.input()).parent_path();
  for (const auto& [file, hash] : run.files()) {
    hashes.files[file.lexically_relative(source).generic_string()] = hash;
  }
  // Names that are not UTF-8 must compare as they will be read back.
  return parse_hashes(format_hashes(hashes));
}

CaseHashes read_hashes(const std::filesystem::path& file) {
  const std::string text = read_file(file);
  return within(file, [&] { return parse_hashes(text); });
}

void write_hashes(const std::filesystem::path& file, const CaseHashes& hashes) {
  // Two runs that update the same case each need their own.
  const std::string partial = fmt::format("{}.{:x}.partial", file.string(), std::random_device()());
  std::error_code error;
  std::filesystem::create_directories(file.parent_path(), error);
  if (error) fail("{}: cannot create: {}", file.parent_path().string(), error.message());
  try {
    write_file(partial, format_hashes(hashes));
    std::filesystem::rename(partial, file, error);
    if (error) fail("{}: cannot replace: {}", file.string(), error.message());
  } catch (const Error&) {
    std::filesystem::remove(partial, error);
    throw;
  }
}

ReferenceChange compare_hashes(const CaseHashes& before, const CaseHashes& now) {
  ReferenceChange change;
  std::set<std::string> targets;
  std::size_t shared_frames = 0;
  for (const auto& [frame, hashes] : now.frames) {
    if (!before.frames.contains(frame)) continue;
    ++shared_frames;
    targets.merge(differing_keys(before.frames.at(frame), hashes));
  }
  for (const TargetInfo& target : all_targets) {
    if (targets.erase(std::string(target.name)) == 0) continue;
    change.targets.emplace_back(target.name);
    const std::string stage(name_of(target.stage));
    if (change.stages.empty() || change.stages.back() != stage) change.stages.push_back(stage);
  }
  change.targets.insert(change.targets.end(), targets.begin(), targets.end());

  if (before.input != now.input) change.settings.emplace_back("input");
  if (before.size != now.size) change.settings.emplace_back("size");
  if (shared_frames < std::max(before.frames.size(), now.frames.size())) {
    change.settings.emplace_back("frames");
  }
  if (before.overrides != now.overrides) change.settings.emplace_back("overrides");
  std::ranges::copy(differing_keys(before.files, now.files), std::back_inserter(change.inputs));
  std::ranges::copy(differing_keys(before.stage_versions, now.stage_versions),
                    std::back_inserter(change.versions));
  return change;
}

}  // namespace assay
