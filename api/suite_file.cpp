#include "api/suite_file.hpp"

#include <set>

#include "assets/key_reader.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"
#include "core/profile.hpp"

namespace assay {
namespace {

void read_path(KeyReader& key, std::string_view name, std::filesystem::path& path) {
  const std::optional<KeyValue> value = key.find(name);
  if (!value) return;
  std::string text;
  value->read(text);
  value->expect(!text.empty(), "a path");
  path = value->context().folder / text;
}

void read_more(KeyReader& key, std::string_view name, std::vector<std::string>& list) {
  std::vector<std::string> more;
  key(name, more);
  list.insert(list.end(), more.begin(), more.end());
}

std::array<int, 2> read_frame_range(const KeyValue& value) {
  constexpr Limits numbers{0, limits::frames - 1};
  std::array<int, 2> frames{};
  if (value.json().is_array()) {
    value.read(frames, numbers);
    value.expect(frames[0] <= frames[1], "a first frame and then a last");
  } else {
    value.read(frames[0], numbers);
    frames[1] = frames[0];
  }
  return frames;
}

/// Either key replaces both of the defaults.
void read_bounds(KeyReader& key, CheckOptions& how) {
  constexpr std::array<std::string_view, 3> apis{"vulkan", "d3d12", "metal"};
  const std::optional<KeyValue> profile = key.find("profile");
  const std::optional<KeyValue> api = key.find("api");
  if (!profile && !api) return;
  if (profile && api) api->refuse(R"(cannot be given with "profile")");
  how.profile = profile ? names_of(Device{})[profile->choose(names_of(Device{}))] : "";
  how.api = api ? apis[api->choose(apis)] : "";
}

/// The keys that `defaults` has too.
void read_settings(KeyReader& key, SuiteCase& test) {
  read_path(key, "input", test.input);
  if (const std::optional<KeyValue> value = key.find("size")) {
    std::array<int, 2> size{};
    value->read(size, Limits{1, limits::image_side});
    test.size = {size[0], size[1]};
  }
  if (const std::optional<KeyValue> value = key.find("frames")) {
    test.frames = read_frame_range(*value);
  }
  read_more(key, "overrides", test.overrides);
  read_path(key, "mapping", test.how.mapping);
  read_more(key, "external", test.how.external);
  read_bounds(key, test.how);
}

/// So that names differ as the names of files must, on any system.
std::string folded(std::string name) {
  for (char& letter : name) letter = std::tolower(letter, std::locale::classic());
  return name;
}

SuiteCase read_case(const KeyValue& value, SuiteCase test) {
  KeyReader key(value);
  read_settings(key, test);
  test.name = test.input.stem().string();
  key("name", test.name);
  read_path(key, "candidate", test.candidate);
  key.finish();
  if (test.input.empty()) key.require({"input"});
  if (test.name.empty() || test.name.size() > 100 || test.name.starts_with('.') ||
      folded(test.name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-.") !=
          std::string::npos) {
    value.refuse(
        fmt::format(R"(the name "{}" must be 1 to 100 of A-Z, a-z, 0-9, "_", "-" and ".", )"
                    R"(with no "." first)",
                    test.name));
  }
  return test;
}

std::vector<SuiteCase> read_cases(const KeyValue& root) {
  KeyReader key(root);
  if (const std::optional<KeyValue> version = key.find("version")) {
    version->expect(version->json() == 1, "1");
  }
  SuiteCase defaults;
  if (const std::optional<KeyValue> value = key.find("defaults")) {
    KeyReader inner(*value);
    read_settings(inner, defaults);
    inner.finish();
  }
  const std::optional<KeyValue> list = key.find("cases");
  key.finish();
  key.require({"cases"});
  list->expect(list->json().is_array() && !list->json().empty(), "an array of one case or more");

  std::vector<SuiteCase> cases;
  std::set<std::string> names;
  for (const Json& json : list->json()) {
    const KeyValue value = list->child(json, std::to_string(cases.size()));
    const std::string& name = cases.emplace_back(read_case(value, defaults)).name;
    if (!names.insert(folded(name)).second) {
      value.refuse(fmt::format("an earlier case has the name \"{}\" too", name));
    }
  }
  return cases;
}

}  // namespace

std::vector<SuiteCase> read_suite(const std::filesystem::path& file, const Options& options) {
  const std::string text = read_file(file);
  Loader loader(options.warn);
  const ReadContext context{loader, file.parent_path(), ""};
  return within(file, [&] { return read_cases({parse_json(text), context}); });
}

}  // namespace assay
