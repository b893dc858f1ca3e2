#include "tests/cli/shell.hpp"

namespace assay::test {
namespace {

TEST_F(Cli, RenderWritesTheChosenFramesAndTargets) {
  ASSERT_EQ(shell("assay render scene.json -o set --frame 0-1 --size 9x7 --targets 'final.*' "
                  "--threads 3 --isa scalar --profile neutral --json"),
            0);
  EXPECT_EQ(parse_json(out)["size"], parse_json("[9, 7]"));
  EXPECT_EQ(err, "");
  EXPECT_THAT(files_under(files / "set"),
              ElementsAre(testing::Key("0000/final.color.png"),
                          testing::Key("0001/final.color.png"), testing::Key("manifest.json")));
}

TEST_F(Cli, CheckExitsWithZeroOrOneAndItsJsonNamesTheFirstFailure) {
  ASSERT_EQ(shell("assay render scene.json -o a --targets 'gbuffer.*' && assay render scene.json "
                  "-o b --targets 'gbuffer.*' --set /objects/0/material/color=[1,0,0]"),
            0);
  EXPECT_EQ(shell("assay check --exact a a --json"), 0);
  EXPECT_EQ(parse_json(out)["passed"], true);
  EXPECT_EQ(shell("assay check --exact a b --json"), 1);
  const Json result = parse_json(out);
  EXPECT_EQ(result["passed"], false);
  EXPECT_EQ(result["first_failure"]["frame"], 1);
  EXPECT_EQ(result["first_failure"]["target"], "gbuffer.albedo");
  EXPECT_EQ(result["first_failure"]["pixel"], parse_json("[8, 8]"));
}

TEST_F(Cli, BadInputOrUsageExitsWithTwoAndWritesNothing) {
  files.write("broken.glb", "glTF");
  for (const auto& [arguments, message] : std::map<std::string, std::string>{
           {"render gone.vrm -o set", "gone.vrm: cannot read: No such file"},
           {"render broken.glb -o set", "broken.glb: is cut short"},
           {"render . -o set", "./bundle.json: cannot read"},
           {"render scene.json", "--output"},
           {"render scene.json -o set --size 12", "expected WxH"},
           {"render scene.json -o set --size 0x5", "--size: "},
           {"render scene.json -o set --frame 2", "has the frames 0 to 1"},
           {"render scene.json -o set --targets final.colour", R"(did you mean "final.color"?)"},
           {"render scene.json -o set --isa mmx", "--isa: "},
           {"render scene.json -o set --profile none", "--profile: "},
           {"render scene.json -o set --threads 0", "--threads"},
           {"check --exact scene.json gone", "gone: there is no such folder"},
           {"paint", "subcommand"}}) {
    EXPECT_EQ(shell("assay " + arguments), 2) << arguments;
    EXPECT_THAT(err, HasSubstr(message));
    EXPECT_EQ(out, "");
    EXPECT_FALSE(fs::exists(files / "set"));
  }
}

TEST_F(Cli, WarningsGoToStderrAndLeaveTheJsonWhole) {
  files.write("lines.obj", read_file(files / "wall.obj") + "l 1 2\n");
  ASSERT_EQ(shell("assay render lines.obj -o set --size 8x8 --targets 'final*' --json"), 0);
  EXPECT_THAT(err, HasSubstr("warning: lines.obj: lines are not supported"));
  EXPECT_EQ(parse_json(out)["folder"], "set");
}

TEST_F(Cli, ALongRunShowsProgressOnATerminalAndNowhereElse) {
  for (const std::string command : {"render -o set", "view"}) {
    const std::string run = "assay " + command + " scene.json --set /frames=10000 --threads 1";
    shell(fmt::format(R"(rm -f terminal; script -qfc 'echo $$ >pid; exec {}' terminal </dev/null &
        while kill -0 $! && ! grep -qs 'json.*7h\|http' terminal; do sleep 0.01; done
        kill $(cat pid); wait)",
                      run));
    EXPECT_THAT(out, testing::ContainsRegex("frame [0-9]+, up to 9999: scene.json")) << command;
    shell("timeout 2 " + run);
    EXPECT_EQ(out + err, "") << command;
  }
}

TEST_F(Cli, AKilledRunLeavesTheOldSetAndTheNextRunClearsUp) {
  const std::string quick = "assay render scene.json -o set --targets 'final*'";
  ASSERT_EQ(shell(quick), 0);
  const auto before = files_under(files / "set");
  const std::string killed = R"(assay render wall.obj --size 8x8 --frame 0-9999 -o $to &
      while kill -0 $! && [ ! -d .$to.assay-partial/new/0001 ]; do sleep 0.01; done
      kill -KILL $!; wait $!)";
  EXPECT_EQ(shell("to=set; " + killed), 128 + SIGKILL);
  EXPECT_EQ(files_under(files / "set"), before);
  EXPECT_EQ(shell("to=fresh; " + killed), 128 + SIGKILL);
  EXPECT_FALSE(fs::exists(files / "fresh"));
  EXPECT_EQ(shell(quick), 0);
  EXPECT_FALSE(fs::exists(files / ".set.assay-partial"));
}

TEST_F(Cli, AWriteThatFailsExitsWithTwoAndLeavesTheOldSet) {
  ASSERT_EQ(shell("assay render scene.json -o set --targets 'final*'"), 0);
  const auto before = files_under(files / "set");
  // A limit on the size of files stands in for a full disk.
  EXPECT_EQ(shell("trap '' XFSZ; ulimit -f 8; assay render scene.json -o set"), 2);
  EXPECT_THAT(err, HasSubstr("File too large"));
  EXPECT_EQ(files_under(files / "set"), before);
}

}  // namespace
}  // namespace assay::test
