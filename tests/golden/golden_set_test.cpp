#include "core/files.hpp"
#include "core/hash.hpp"
#include "core/image_file.hpp"
#include "golden/set_writer.hpp"
#include "tests/support/scenes.hpp"

namespace assay::test {
namespace {

class GoldenSet : public Scenes {
 protected:
  GoldenSet() { options.targets = {"gbuffer.*", "taa.color"}; }

  std::string check_error() {
    return error_of([&] { check_exact(set, set, {}); });
  }

  fs::path input = scene(R"("frames": 3, "objects": [{"mesh": "wall.obj", "scale": 0.5}])");
  fs::path set = files / "set";
};

TEST_F(GoldenSet, EveryTargetComesBackFromItsFileBitForBit) {
  options.targets.clear();
  options.size = {61, 35};
  options.frames = {1, 1};
  render(source_file("scenes/doll.json"), set, options);
  const auto expected = hashes(last_frame(source_file("scenes/doll.json")));
  const Json listed = parse_json(read_file(set / "manifest.json"))["frames"][0]["targets"];
  ASSERT_EQ(listed.size(), 20);
  for (const TargetInfo& target : targets_of({})) {
    const std::string name(target.name);
    const std::string bytes = read_file(set / listed[name]["file"].get<std::string>());
    EXPECT_EQ(hash_texels(decode_image(bytes, target.format)), expected.at(name));
    EXPECT_EQ(listed[name]["hash"], expected.at(name));
  }
  EXPECT_EQ(listed["gbuffer.albedo"]["file"], "0001/gbuffer.albedo.png");
  EXPECT_EQ(listed["gbuffer.normal"]["file"], "0001/gbuffer.normal.exr");
}

TEST_F(GoldenSet, TheSameCommandGivesTheSameFolderWithNoAbsolutePath) {
  render(input, set, options);
  options.isa = "scalar";
  options.threads = 7;
  render(input, files / "again", options);
  EXPECT_EQ(files_under(set), files_under(files / "again"));
  const std::string manifest = read_file(set / "manifest.json");
  EXPECT_THAT(manifest, HasSubstr(R"("path": "../scene.json")"));
  EXPECT_THAT(manifest, testing::Not(HasSubstr("assay-test")));
}

TEST_F(GoldenSet, OneWrongCodeInADumpIsFoundAndAMissingFileFails) {
  render(input, set, options);
  fs::copy(set, files / "dump", fs::copy_options::recursive);
  fs::remove(files / "dump/manifest.json");
  EXPECT_THAT(check_exact(set, files / "dump", {}).failures, IsEmpty());

  Image albedo = last_frame(input).albedo;
  albedo.texel(12, 20)[2] ^= 1;
  files.write_image("dump/0002/gbuffer.albedo.png", albedo);
  fs::remove(files / "dump/0002/taa.color.exr");
  for (const fs::path& golden : {set, input}) {
    const CheckResult result = check_exact(golden, files / "dump", options);
    ASSERT_EQ(result.failures.size(), 2);
    EXPECT_EQ(result.failures[0].target, "gbuffer.albedo");
    EXPECT_EQ(result.failures[0].pixel, (std::array{12, 20}));
    EXPECT_EQ(result.failures[0].differing_pixels, 1);
    EXPECT_THAT(result.failures[1].description, HasSubstr("taa.color.exr is missing"));
  }
}

TEST_F(GoldenSet, AChangedInputOrStageIsReportedAsThat) {
  render(input, set, options);
  const std::string wall = read_file(files / "wall.obj");
  files.write("wall.obj", wall + "\n");
  EXPECT_THAT(check_error(), AllOf(HasSubstr("reference has changed"), HasSubstr("wall.obj")));
  files.write("wall.obj", wall);
  Json manifest = parse_json(read_file(set / "manifest.json"));
  manifest["stages"]["taa"] = 0;
  files.write("set/manifest.json", manifest.dump());
  EXPECT_THAT(check_error(), AllOf(HasSubstr("reference has changed"), HasSubstr(R"("taa")")));
}

TEST_F(GoldenSet, ADamagedSetIsNotTheCandidatesFault) {
  render(input, set, options);
  files.write_image("set/0002/gbuffer.scalar.png", Image(Format::r8, {32, 32}));
  EXPECT_THAT(check_error(), HasSubstr("gbuffer.scalar.png: the golden set is damaged"));
  files.write("set/manifest.json", "{}");
  EXPECT_THAT(check_error(), HasSubstr("manifest.json: not the manifest of a golden set"));
}

TEST_F(GoldenSet, ARunThatFailsPartWayLeavesEverythingAsItWas) {
  render(input, set, options);
  const auto before = files_under(files / "");
  options.frames = {0, 2};
  options.overrides = {R"(/sun/direction={"keys": [[0, [0, 0, 1]], [2, [0, 0, 0]]]})"};
  for (const fs::path& folder : {set, files / "fresh"}) {
    EXPECT_THAT(error_of([&] { render(input, folder, options); }), HasSubstr("frame 2: /sun"));
  }
  EXPECT_EQ(files_under(files / ""), before);
  EXPECT_FALSE(fs::exists(files / "fresh"));
}

TEST_F(GoldenSet, ReplacingASetDropsItsOldFramesAndKeepsTheUsersFiles) {
  render(input, set, options);
  files.write("set/notes/why.txt", "mine");
  options.frames = {0, 0};
  render(input, set, options);
  EXPECT_FALSE(fs::exists(set / "0002"));
  EXPECT_EQ(read_file(set / "notes/why.txt"), "mine");
}

TEST_F(GoldenSet, AFileThatIsNotOursIsNeverOverwritten) {
  for (const std::string name : {"a/manifest.json", "b/0002/gbuffer.aux.png", "c"}) {
    files.write(name, "mine");
    EXPECT_THAT(error_of([&] { render(input, files / name.substr(0, 1), options); }),
                HasSubstr(name + ": "));
    EXPECT_EQ(read_file(files / name), "mine");
  }
}

TEST_F(GoldenSet, TwoRunsCannotWriteOneSetAtOnce) {
  const SetWriter first(set);
  EXPECT_THAT(error_of([&] { render(input, set, options); }), HasSubstr("another assay"));
}

}  // namespace
}  // namespace assay::test
