// Files of format version 1, which every later assay must open whole. They are never written again:
// a failure here is a break of the format, or new bits without a new version of their stage.
#include "assets/scene.hpp"
#include "bundle/reader.hpp"
#include "core/files.hpp"
#include "core/names.hpp"
#include "golden/exact_check.hpp"
#include "tests/support/scenes.hpp"

namespace assay::test {
namespace {

class Version1 : public Scenes {
 protected:
  /// What holds however the stages shade: each of the seven cards is where the scene puts it.
  void expect_whole(const fs::path& input) {
    play(input, [&](const Frame& frame, const Targets& targets) {
      EXPECT_EQ(frame.number, 1);
      std::set<std::size_t> kinds;
      for (const Material& material : frame.materials) kinds.insert(material.index());
      EXPECT_EQ(kinds.size(), 7);
      for (int card = 0; card < 7; ++card) EXPECT_EQ(pixels_of(targets, card), 4 * 4) << card;
      expect_bits_of_unchanged_stages(targets);
    });
    EXPECT_THAT(warnings, IsEmpty());
  }

  /// Up to the first stage that has a new version, as each feeds those after it.
  void expect_bits_of_unchanged_stages(const Targets& targets) const {
    const std::map<std::string, int> current = current_stage_versions();
    const std::map<std::string, std::string> found = hashes(targets);
    for (const TargetInfo& target : targets_of({})) {
      const std::string stage(name_of(target.stage));
      const std::string name(target.name);
      if (!manifest.stage_versions.contains(stage) ||
          manifest.stage_versions.at(stage) != current.at(stage)) {
        return;
      }
      if (!manifest.frames.at(1).contains(name)) continue;
      EXPECT_EQ(found.at(name), manifest.frames.at(1).at(name).hash) << name;
    }
  }

  fs::path v1 = source_file("tests/formats/v1");
  Manifest manifest = read_manifest(v1 / "set");
};

TEST_F(Version1, TheSceneOpensWithAllItsFiles) {
  expect_whole(v1 / "scene/scene.json");
  EXPECT_EQ(read_scene(v1 / "scene/scene.json", {}, options.warn).files.size(),
            files_under(v1 / "scene").size());
}

TEST_F(Version1, TheBundleOpensWithAllItsFiles) {
  expect_whole(v1 / "bundle");
  BundleReader reader(v1 / "bundle/bundle.json", {}, options.warn);
  for (const int frame : {0, 1}) reader.frame(frame);
  EXPECT_EQ(reader.files().size(), files_under(v1 / "bundle").size());
}

TEST_F(Version1, EveryImageOfTheSetHasItsHash) {
  std::size_t images = 0;
  for (const auto& [name, stored] : manifest.frames.at(1)) {
    EXPECT_EQ(read_golden(v1 / "set", 1, name, stored).size(), stored.size) << name;
    ++images;
  }
  EXPECT_EQ(images, files_under(v1 / "set/0001").size());
}

TEST_F(Version1, TheSetIsAChangedReferenceExactlyWhenAStageHasAnotherVersion) {
  fs::copy(v1, files / "v1", fs::copy_options::recursive);
  const fs::path set = files / "v1/set";
  options.targets = {"gbuffer.*"};
  const auto check_with = [&](const std::map<std::string, int>& stages) {
    Json json = parse_json(read_file(set / "manifest.json"));
    json["stages"] = stages;
    files.write(set / "manifest.json", json.dump());
    return error_of([&] { EXPECT_THAT(check_exact(set, set, options).failures, IsEmpty()); });
  };
  std::map<std::string, int> stages = current_stage_versions();
  const bool unchanged = std::ranges::includes(stages, manifest.stage_versions);
  EXPECT_THAT(check_with(manifest.stage_versions),
              HasSubstr(unchanged ? "no error" : "the reference has changed"));
  EXPECT_EQ(check_with(stages), "no error");
  --stages.at("gbuffer");
  EXPECT_THAT(check_with(stages),
              AllOf(HasSubstr("the reference has changed"), HasSubstr("gbuffer")));
  EXPECT_THAT(warnings, IsEmpty());
}

}  // namespace
}  // namespace assay::test
