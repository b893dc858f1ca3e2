#include "tests/cli/shell.hpp"

namespace assay::test {
namespace {

class SuiteCommand : public Cli {
 protected:
  SuiteCommand() {
    write_suite(R"({"name": "plain"}, {"name": "both", "frames": [0, 1]},
                   {"name": "red", "overrides": ["/objects/0/material/color=[1,0,0]"]})");
  }

  void write_suite(std::string_view cases) {
    fs::create_directories(files / "ci");
    files.write("ci/suite.json", fmt::format(R"({{"version": 1, // A comment.
        "defaults": {{"input": "../scene.json", "size": [16, 16]}}, "cases": [{}]}})",
                                             cases));
  }

  int suite(const std::string& flags = "") { return shell("assay suite ci/suite.json " + flags); }

  /// Each case of the JSON that was printed, as "name=status ".
  std::string statuses() {
    const Json result = parse_json(out);
    std::string text;
    for (const Json& test : result.at("cases")) {
      text += test.at("name").get<std::string>() + "=" + test.at("status").get<std::string>() + " ";
    }
    return text;
  }

  auto stored() { return files_under(files / "ci/suite.hashes"); }
};

TEST_F(SuiteCommand, OnlyAnUpdateWritesHashes) {
  EXPECT_EQ(suite(), 2);
  EXPECT_THAT(out, HasSubstr("plain: CHANGED: the reference has no hashes"));
  EXPECT_EQ(suite("--update --dry-run"), 0);
  EXPECT_THAT(out, HasSubstr("plain: would be added"));
  EXPECT_FALSE(fs::exists(files / "ci/suite.hashes"));
  ASSERT_EQ(suite("--update"), 0) << out;
  EXPECT_THAT(stored(), ElementsAre(testing::Key("both.json"), testing::Key("plain.json"),
                                    testing::Key("red.json")));
  EXPECT_EQ(suite("--json"), 0);
  EXPECT_EQ(statuses(), "plain=passed both=passed red=passed ");
}

TEST_F(SuiteCommand, HashesAreThoseOfASetAndHoldInAnotherCheckout) {
  write_suite(R"({"name": "plain"})");
  ASSERT_EQ(suite("--update --threads 3"), 0);
  ASSERT_EQ(shell("assay render scene.json -o set --size 16x16 --targets final.color"), 0);
  const Json manifest = parse_json(read_file(files / "set/manifest.json"));
  const Json kept = parse_json(read_file(files / "ci/suite.hashes/plain.json"));
  EXPECT_EQ(kept.at("frames").at("0001").at("final.color"),
            manifest["frames"][0]["targets"]["final.color"]["hash"]);
  EXPECT_EQ(kept.at("files"), manifest["input"]["hashes"]);
  EXPECT_EQ(shell("mkdir moved && mv ci scene.json wall.obj moved && cd moved/ci && "
                  "assay suite suite.json --threads 1"),
            0)
      << out;
}

TEST_F(SuiteCommand, ShardsShareOutTheCasesAndKeepEachOthersHashes) {
  ASSERT_EQ(suite("--update --shard 1/2 --json"), 0);
  EXPECT_EQ(statuses(), "plain=updated red=updated ");
  ASSERT_EQ(suite("--update --shard 2/2 --json"), 0);
  EXPECT_EQ(statuses(), "both=updated ");
  EXPECT_EQ(suite("--shard 4/4 --json"), 0);
  EXPECT_EQ(statuses(), "");
  EXPECT_EQ(suite(), 0);
}

TEST_F(SuiteCommand, AChangedInputIsNamedWithItsStagesAndNoCandidateIsBlamed) {
  write_suite(R"({"name": "plain", "candidate": "../set"})");
  ASSERT_EQ(suite("--update && assay render scene.json -o set --size 16x16 --targets 'final*'"), 0);
  const auto before = stored();
  scene(R"("frames": 2, "objects": [{"mesh": "wall.obj", "scale": 0.5,
                                     "material": {"color": [0, 1, 0]}}])");
  EXPECT_EQ(suite("--json --junit out.xml"), 2);
  const Json result = parse_json(out).at("cases").at(0);
  EXPECT_EQ(result.at("status"), "changed");
  EXPECT_TRUE(result.at("check").is_null());
  EXPECT_EQ(result.at("change").at("inputs"), parse_json(R"(["scene.json"])"));
  EXPECT_EQ(result.at("change").at("stages").at(0), "gbuffer");
  EXPECT_THAT(read_file(files / "out.xml"), HasSubstr(R"(failures="0" errors="1")"));
  EXPECT_EQ(suite("--update --dry-run"), 0);
  EXPECT_THAT(out, testing::ContainsRegex("stages +gbuffer, "));
  EXPECT_EQ(stored(), before);
}

TEST_F(SuiteCommand, AStagesVersionAndACasesSettingsAreChangesToo) {
  write_suite(R"({"name": "plain"})");
  ASSERT_EQ(suite("--update"), 0);
  Json kept = parse_json(read_file(files / "ci/suite.hashes/plain.json"));
  kept["stages"]["taa"] = 0;
  files.write("ci/suite.hashes/plain.json", kept.dump());
  write_suite(R"({"name": "plain", "frames": [0, 1]})");
  EXPECT_EQ(suite("--json"), 2);
  EXPECT_EQ(parse_json(out)["cases"][0]["change"], parse_json(R"({"missing": false, "inputs": [],
      "settings": ["frames"], "versions": ["taa"], "stages": [], "targets": []})"));
}

TEST_F(SuiteCommand, CandidatesAreJudgedAndOnlyThoseThatFailGetAPage) {
  ASSERT_EQ(suite("--update"), 0);
  ASSERT_EQ(shell("assay render scene.json -o dumps/plain --size 16x16 --targets 'gbuffer.*' && "
                  "cp -r dumps/plain dumps/red"),
            0);
  // The page of a case that has been mended since.
  ASSERT_EQ(suite("--candidates dumps --shard 1/2 --report pages"), 1);
  fs::rename(files / "pages/red.html", files / "pages/plain.html");
  EXPECT_EQ(suite("--candidates dumps --shard 1/2 --json --report pages --junit out.xml"), 1);
  EXPECT_EQ(statuses(), "plain=passed red=failed ");
  EXPECT_EQ(parse_json(out)["cases"][1]["check"]["first_failure"]["stage"], "gbuffer");
  EXPECT_THAT(files_under(files / "pages"), ElementsAre(testing::Key("red.html")));
  EXPECT_THAT(read_file(files / "out.xml"), HasSubstr("<failure"));
  EXPECT_EQ(suite("--candidates dumps --shard 3/3 --external gbuffer.albedo"), 0) << out;
  EXPECT_EQ(suite("--candidates dumps --shard 2/2"), 2);
  EXPECT_THAT(out, HasSubstr("dumps/both: the candidate is missing"));
}

TEST_F(SuiteCommand, ABadCaseDoesNotStopTheOthers) {
  write_suite(R"({"input": "gone.json"}, {"name": "plain"})");
  EXPECT_EQ(suite("--update --json"), 2);
  EXPECT_EQ(statuses(), "gone=error plain=updated ");
  EXPECT_THAT(out, HasSubstr("ci/gone.json: cannot read"));
}

TEST_F(SuiteCommand, BrokenHashesAreAnErrorThatAnUpdateMends) {
  write_suite(R"({"name": "plain"})");
  ASSERT_EQ(suite("--update"), 0);
  const auto before = stored();
  files.write("ci/suite.hashes/plain.json", "<<<<<<< HEAD");
  EXPECT_EQ(suite(), 2);
  EXPECT_THAT(out, HasSubstr("ERROR: ci/suite.hashes/plain.json: "));
  EXPECT_EQ(suite("--update"), 0);
  EXPECT_EQ(stored(), before);
  write_suite(R"({"name": "renamed"})");
  EXPECT_EQ(suite(), 2);
  EXPECT_THAT(err, HasSubstr("plain.json: belongs to no case"));
}

TEST_F(SuiteCommand, AnUpdateThatCannotWriteLeavesTheOldHashes) {
  write_suite(R"({"name": "plain"})");
  ASSERT_EQ(suite("--update"), 0);
  const auto before = stored();
  write_suite(R"({"name": "plain", "frames": [0, 1]})");
  EXPECT_EQ(shell("trap '' XFSZ; ulimit -f 1; assay suite ci/suite.json --update"), 2);
  EXPECT_THAT(out, HasSubstr("File too large"));
  EXPECT_EQ(stored(), before);
}

TEST_F(SuiteCommand, ABadFileIsRefusedWithItsKey) {
  for (const auto& [cases, message] : std::map<std::string, std::string>{
           {"", "/cases: must be an array of one case or more"},
           {R"({"overides": []})",
            R"(/cases/0: unknown key "overides"; did you mean "overrides"?)"},
           {R"({"name": "a/b"})", R"(/cases/0: the name "a/b" must be)"},
           {R"({"name": "a"}, {"name": "A"})", "/cases/1: an earlier case has the name"},
           {R"({"frames": [1, 0]})", "/cases/0/frames: must be a first frame and then a last"},
           {R"({"size": [0, 1]})", "/cases/0/size/0: must be"},
           {R"({"candidate": ""})", "/cases/0/candidate: must be a path"},
           {R"({"profile": "nvidea"})", "/cases/0/profile: "},
           {R"({"profile": "nvidia", "api": "metal"})", "/cases/0/api: cannot be given with"}}) {
    write_suite(cases);
    EXPECT_EQ(suite("--update"), 2) << cases;
    EXPECT_THAT(err, HasSubstr("ci/suite.json: " + message));
  }
}

TEST_F(SuiteCommand, BadUsageIsRefusedBeforeAnyCaseRuns) {
  for (const auto& [flags, message] :
       std::map<std::string, std::string>{{"--shard 0/2", "from 1 to N"},
                                          {"--shard 3/2", "from 1 to N"},
                                          {"--shard 1", "expected I/N"},
                                          {"--dry-run", "requires --update"},
                                          {"--profile nvidea", "--profile: "},
                                          {"--update --candidates dumps", "excludes"},
                                          {"--candidates ''", "the path is empty"},
                                          {"--junit gone/out.xml", "cannot write"},
                                          {"--report scene.json", "scene.json: cannot create"}}) {
    EXPECT_EQ(suite(flags), 2) << flags;
    EXPECT_THAT(err, HasSubstr(message));
    EXPECT_EQ(out, "");
  }
}

}  // namespace
}  // namespace assay::test
