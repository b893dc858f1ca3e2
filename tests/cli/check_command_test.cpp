#include "tests/cli/shell.hpp"

namespace assay::test {
namespace {

using testing::Not;

class CheckCommand : public Cli {
 protected:
  /// Of what is quick to write.
  void render_set(const std::string& folder, const std::string& flags = "") {
    ASSERT_EQ(shell(fmt::format("assay render scene.json -o {} --targets 'gbuffer.*,final.*' {}",
                                folder, flags)),
              0)
        << err;
  }

  void render_red(const std::string& folder, const std::string& flags = "") {
    render_set(folder, "--set /objects/0/material/color=[1,0,0] " + flags);
  }
};

TEST_F(CheckCommand, ASetOfTheSameScenePasses) {
  ASSERT_EQ(shell("assay render scene.json -o set"), 0);
  ASSERT_EQ(shell("assay check set set --json"), 0) << err;
  const Json result = parse_json(out);
  EXPECT_EQ(result.at("passed"), true);
  EXPECT_TRUE(result.at("first_failure").is_null());
  EXPECT_EQ(result.at("failures"), Json::array());
  EXPECT_EQ(result.at("stages").at("gbuffer").at("outcome"), "passed");
  EXPECT_EQ(result.at("frames").at(0).at("frame"), 1);
}

TEST_F(CheckCommand, AnotherColourFailsAtTheGbuffer) {
  render_red("red");
  ASSERT_EQ(shell("assay check scene.json red --json"), 1) << err;
  const Json result = parse_json(out);
  const Json& first = result.at("first_failure");
  EXPECT_EQ(result.at("passed"), false);
  EXPECT_EQ(result.at("stages").at("gbuffer").at("outcome"), "failed");
  EXPECT_EQ(first.at("frame"), 1);
  EXPECT_EQ(first.at("stage"), "gbuffer");
  EXPECT_EQ(first.at("target"), "gbuffer.albedo");
  EXPECT_TRUE(first.at("found") < first.at("legal").at(0) ||
              first.at("found") > first.at("legal").at(1));

  ASSERT_EQ(shell("assay check scene.json red"), 1);
  EXPECT_THAT(out, HasSubstr("frame 1, stage gbuffer, gbuffer.albedo"));
  EXPECT_THAT(out, HasSubstr(fmt::format("worst pixel   ({}, {})", first["pixel"][0].dump(),
                                         first["pixel"][1].dump())));
  EXPECT_THAT(out, HasSubstr("FAILED: first at gbuffer in frame 1"));
}

TEST_F(CheckCommand, TheReplayCommandRunsInAShellAndFailsAtThatPixel) {
  render_red(R"("it's \$red")");
  ASSERT_EQ(shell("assay check scene.json it*red --json"), 1) << err;
  const Json first = parse_json(out).at("first_failure");
  const std::string replay = first.at("replay");
  ASSERT_EQ(shell(replay + " --json"), 1) << replay << err;
  const Json result = parse_json(out);
  EXPECT_EQ(result.at("pixel"), first.at("pixel"));
  EXPECT_TRUE(result.at("stages").is_array());
  EXPECT_EQ(result.at("candidate").at("passed"), false);
  EXPECT_EQ(result.at("candidate").at("failures").at(0).at("target"), "gbuffer.albedo");
  EXPECT_EQ(shell(replay), 1);
  EXPECT_THAT(out, HasSubstr("gbuffer.albedo: FAILED"));
  EXPECT_THAT(out, HasSubstr("out of range"));
}

TEST_F(CheckCommand, APixelThatIsLegalShowsItsTraceAndPasses) {
  render_set("set");
  ASSERT_EQ(shell("assay pixel scene.json 12 14 --candidate set"), 0) << err;
  EXPECT_THAT(out, HasSubstr("pixel (12, 14) of frame 1"));
  EXPECT_THAT(out, HasSubstr("gbuffer.albedo: passed"));
}

TEST_F(CheckCommand, WhatIsNotDumpedIsListedAndSkipped) {
  ASSERT_EQ(shell("assay render scene.json -o set --targets final.color"), 0);
  ASSERT_EQ(shell("assay check scene.json set --junit out.xml"), 0) << err;
  EXPECT_THAT(out, testing::ContainsRegex("NOT checked:\n.*gbuffer.albedo"));
  const std::string xml = read_file(files / "out.xml");
  EXPECT_THAT(xml, HasSubstr("name=\"0001/final.color\"/>"));
  EXPECT_THAT(xml, HasSubstr("name=\"0001/gbuffer.albedo\">\n      <skipped"));
  ASSERT_EQ(shell("assay check scene.json set --json"), 0);
  EXPECT_EQ(parse_json(out).at("stages").at("gbuffer").at("outcome"), "unchecked");
  EXPECT_EQ(parse_json(out).at("unchecked").at(0).at("frames"), parse_json("[1]"));
}

TEST_F(CheckCommand, ExternalTakesListsAndRepeats) {
  ASSERT_EQ(shell("assay render scene.json -o red --set /objects/0/material/color=[1,0,0]"), 0);
  ASSERT_EQ(shell("assay check scene.json red --external taa,gbuffer --external edge --json"), 0)
      << out << err;
  EXPECT_EQ(parse_json(out).at("stages").at("gbuffer").at("outcome"), "external");
  EXPECT_EQ(parse_json(out).at("stages").at("edge").at("outcome"), "external");
}

TEST_F(CheckCommand, TheSummaryNamesItsBounds) {
  render_set("set");
  shell("assay check scene.json set --api metal");
  EXPECT_THAT(out, HasSubstr("metal: these bounds are looser, and unmeasured"));
  shell("assay check scene.json set --profile lavapipe");
  EXPECT_THAT(out, HasSubstr("the profile lavapipe"));
  EXPECT_THAT(out, Not(HasSubstr("looser")));
}

TEST_F(CheckCommand, ManyFailuresAreCountedAndNotAllPrinted) {
  const std::string frames = "--set /frames=8 --frame 0-7";
  render_red("red", frames);
  ASSERT_EQ(shell("assay check scene.json red " + frames), 1) << err;
  EXPECT_THAT(out, testing::ContainsRegex("and [0-9]+ more failures"));
  EXPECT_LT(std::ranges::count(out, '\n'), 90);
}

TEST_F(CheckCommand, AnExactCheckWritesJunitToo) {
  render_red("red");
  EXPECT_EQ(shell("assay check --exact scene.json red --targets 'gbuffer.*' --junit out.xml"), 1);
  EXPECT_THAT(read_file(files / "out.xml"), HasSubstr("0001/gbuffer.albedo\">\n      <failure"));
}

TEST_F(CheckCommand, BadInputLeavesNoOlderReport) {
  files.write("out.xml", R"(<testsuites name="assay"/>)");
  EXPECT_EQ(shell("assay check gone.json . --junit out.xml"), 2);
  EXPECT_FALSE(fs::exists(files / "out.xml"));
}

TEST_F(CheckCommand, BadUsageIsRefusedBeforeTheInputIsRead) {
  for (const auto& [arguments, message] : std::map<std::string, std::string>{
           {"check a b --exact --api metal", "excludes"},
           {"check a b --exact --mapping map.json", "excludes"},
           {"check a b --exact --external taa", "excludes"},
           {"check a b --exact --survey", "excludes"},
           {"check a b --exact --report out.html", "excludes"},
           {"check a b --api metal --profile nvidia", "excludes"},
           {"check a b --api glide", "--api"},
           {"check a b --report gone/out.html", "gone/out.html: cannot write: No such file"},
           {"check a b --junit .", ".: cannot write"},
           {"check a b --junit ''", "--junit: the path is empty"},
           {"pixel a 0 0 --api metal", "requires --candidate"},
           {"pixel a 0 0 --target final.color", "requires --candidate"},
           {"pixel a 0 0 --candidate b --against nvidia", "excludes"}}) {
    EXPECT_EQ(shell("assay " + arguments), 2) << arguments;
    EXPECT_THAT(err, HasSubstr(message)) << arguments;
    EXPECT_EQ(out, "");
  }
}

}  // namespace
}  // namespace assay::test
