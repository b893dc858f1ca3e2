// The program itself, short of memory, disk or rights.
#include "tests/cli/shell.hpp"
#include "tests/support/dds.hpp"
#include "tests/support/gltf.hpp"
#include "tests/support/png.hpp"

namespace assay::test {
namespace {

class UnderMemoryCap : public Cli {
 protected:
  void SetUp() override {
    if (capped("--version") != 0) GTEST_SKIP() << "this build cannot start under a cap";
  }

  /// At 250 MB.
  int capped(const std::string& arguments) { return shell("ulimit -v 250000; assay " + arguments); }

  void expect_refusal(const std::string& arguments, const std::string& cause) {
    EXPECT_EQ(capped("render -o set --threads 1 " + arguments), 2) << arguments;
    EXPECT_THAT(err, HasSubstr(cause));
    EXPECT_FALSE(fs::exists(files / "set"));
  }
};

TEST_F(UnderMemoryCap, WhatIsPastALimitIsRefusedAsThat) {
  expect_refusal("scene.json --size 16384x16384", "at most 67108864 pixels");
  expect_refusal("scene.json --set /frames=10001", "from 1 to 10000");
  files.write("deep.gltf", std::string(1'000'000, '['));
  expect_refusal("deep.gltf", "deep.gltf: nested more than 64 deep");

  // 5001 nodes share a strip of 10000 triangles.
  Gltf model;
  model.primitive()["mode"] = 5;
  model.primitive()["indices"] = model.shorts("SCALAR", std::vector<std::uint16_t>(10'002));
  model.json["nodes"] = Json(5001, {{"mesh", 0}});
  model.json.erase("scenes");
  model.write(files);
  expect_refusal("model.gltf", "more than the limit of 50000000 triangles");
}

TEST_F(UnderMemoryCap, AHeaderThatLiesIsRefusedBeforeItsMemoryIsAskedFor) {
  const std::string textured = "scene.json --set /objects/0/material/color_texture=";
  files.write("wide.png", png({16384, 16384}, 8, 6, {0}));
  expect_refusal(textured + "wide.png", "wide.png: the size 16384x16384 is out of range");
  files.write("wide.dds", dds("DXT1", {1 << 30, 1 << 30}, flat_bc1(0)));
  expect_refusal(textured + "wide.dds", "wide.dds: the size 1073741824x1073741824 is out of range");
  files.write("empty.dds", dds(95, {8192, 8192}, std::string(16, 0), 14));
  expect_refusal(textured + "empty.dds", "empty.dds: is cut short, inside level 0");

  // Draco 2.2, a mesh by Edgebreaker, with 4 vertices and 2^25 - 1 triangles.
  Gltf model;
  const std::size_t view =
      model.view(std::string("DRACO\2\2\1\1\0\0\0\4\xFF\xFF\xFF\x0F\0\2\0", 20));
  model.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
      {"bufferView", view}, {"attributes", {{"POSITION", 0}}}};
  model.write(files);
  expect_refusal("model.gltf", "Draco data: claims 33554431 triangles");
  model.primitive().erase("extensions");
  model.json["accessors"][0]["count"] = 100'000'000;
  model.write(files);
  expect_refusal("model.gltf", "accessor 0: it runs past the end");
}

TEST_F(UnderMemoryCap, RunningOutIsExitTwo) {
  expect_refusal("scene.json --size 8192x8192", "error: out of memory\n");
  // Their stacks alone take 1 GB, but TBB starts only those that it finds work for.
  const int status =
      capped("render scene.json -o set --threads 256 --size 512x512 --targets 'final*'");
  EXPECT_TRUE(status == 0 || (status == 2 && err.starts_with("error: out of memory"))) << err;
}

class Outputs : public Cli {
 protected:
  /// Those of the workspace that assay has made for its own use.
  int partial_files() {
    shell("find . -name '*assay-partial'");
    return static_cast<int>(std::ranges::count(out, '\n'));
  }
};

TEST_F(Outputs, AReadOnlyFolderIsNamedAndLeftAsItWas) {
  // Root writes anywhere, unless it gives that up.
  const std::string user =
      shell("[ $(id -u) = 0 ]") == 0 ? "setpriv --bounding-set=-dac_override " : "";
  ASSERT_EQ(shell("assay render scene.json -o set --targets 'final*' && mkdir shut && chmod 555 "
                  "shut set/0001"),
            0);
  if (shell(user + "sh -c '! mkdir shut/probe'") != 0) GTEST_SKIP() << "every folder is writable";
  const auto before = files_under(files / "set");
  for (const auto& [arguments, place] : std::map<std::string, std::string>{
           {"render scene.json -o shut/set", "shut/set"},
           {"render scene.json -o shut", "shut"},
           {"render scene.json -o set", "set/0001"},
           {"export scene.json -o shut/bundle", "shut/bundle"},
           {"bake face-sdf wall.obj --size 8x8 -o shut/a.png", "shut/a.png"},
           {"check --exact set set --junit shut/a.xml", "shut/a.xml"}}) {
    EXPECT_EQ(shell(fmt::format("{}assay {}", user, arguments)), 2) << arguments;
    EXPECT_THAT(err, AllOf(HasSubstr("error: " + place), HasSubstr("Permission denied")));
  }
  EXPECT_EQ(files_under(files / "set"), before);
  EXPECT_EQ(partial_files(), 0);
  shell("chmod 755 set/0001");
}

TEST_F(Outputs, AFullDiskIsExitTwoAndLeavesNothingHalfWritten) {
  files.write("old.png", "mine");
  // A limit on the size of files stands in for it.
  for (const std::string command :
       {"export scene.json -o new", "bake face-sdf wall.obj -o old.png"}) {
    EXPECT_EQ(shell("trap '' XFSZ; ulimit -f 1; assay " + command), 2) << command;
    EXPECT_THAT(err, HasSubstr("cannot write: File too large"));
  }
  EXPECT_EQ(read_file(files / "old.png"), "mine");
  EXPECT_FALSE(fs::exists(files / "new"));
  EXPECT_EQ(partial_files(), 0);
  for (const std::string output : {">/dev/full", "--trace /dev/full"}) {
    EXPECT_EQ(shell("assay bench scene.json --repeats 1 " + output), 2);
    EXPECT_THAT(err, HasSubstr("No space left on device"));
  }
}

TEST_F(Outputs, NoFileOfTheUsersIsDeleted) {
  for (const std::string command : {"render scene.json --targets 'final*'", "export scene.json"}) {
    const std::string folder = command.substr(0, 6);
    const std::array<std::string, 4> names{"notes.txt", "0001/mine.png", "textures/mine.dds",
                                           ".git/HEAD"};
    for (const std::string& name : names) files.write(fs::path(folder) / name, name);
    EXPECT_EQ(shell(fmt::format("assay {0} -o {1} && assay {0} -o {1} --frame 0", command, folder)),
              0)
        << err;
    for (const std::string& name : names) EXPECT_EQ(read_file(files / folder / name), name);
  }
  files.write("mine.txt", "A long text of my own. " + std::string(9000, '!'));
  const std::string mine = read_file(files / "mine.txt");
  for (const std::string command : {"check gone . --junit", "check gone . --report",
                                    "bench gone.obj --trace", "export scene.json -o"}) {
    EXPECT_EQ(shell("assay " + command + " mine.txt"), 2);
    EXPECT_EQ(read_file(files / "mine.txt"), mine) << command;
  }
  EXPECT_EQ(shell("assay check --exact render render --junit mine.txt"), 0);
  EXPECT_THAT(read_file(files / "mine.txt"),
              AllOf(testing::StartsWith("<?xml"), testing::EndsWith("</testsuites>\n")));
}

}  // namespace
}  // namespace assay::test
