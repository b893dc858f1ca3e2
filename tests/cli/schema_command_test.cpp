#include "tests/cli/shell.hpp"

namespace assay::test {
namespace {

class Schema : public Cli {
 protected:
  void SetUp() override {
    if (shell("command -v jsonschema") != 0) GTEST_SKIP() << "jsonschema is not installed";
  }

  /// Validators take no comments.
  bool accepts(const std::vector<Json>& scenes) {
    std::string command = "assay schema >schema.json && jsonschema schema.json";
    for (std::size_t i = 0; i < scenes.size(); ++i) {
      files.write(fmt::format("{}.json", i), scenes[i].dump());
      command += fmt::format(" -i {}.json", i);
    }
    return shell(command) == 0;
  }
};

TEST_F(Cli, TheSchemaInTheDocsIsCurrent) {
  ASSERT_EQ(shell("assay schema"), 0);
  EXPECT_TRUE(out == read_file(source_file("docs/scene.schema.json")))
      << "run: assay schema >docs/scene.schema.json";
}

TEST_F(Schema, AcceptsEveryScene) {
  std::vector<Json> scenes{parse_json(read_file(source_file("tests/formats/v1/scene/scene.json")))};
  for (const fs::path& path : fs::directory_iterator(source_file("scenes"))) {
    if (path.extension() == ".json") scenes.push_back(parse_json(read_file(path)));
  }
  EXPECT_GT(scenes.size(), 10);
  EXPECT_TRUE(accepts(scenes)) << err;
}

TEST_F(Schema, RefusesWhatTheReaderRefuses) {
  const Json good = parse_json(R"({"$schema": "schema.json", "size": [8, 8], "objects": [
      {"mesh": "wall.obj", "material": {"type": "body", "fade": {"keys": [[0, 1], [3, 0]]}}}]})");
  EXPECT_TRUE(accepts({good})) << err;
  EXPECT_EQ(shell("assay pixel 0.json 0 0"), 0) << err;
  for (const auto& [pointer, value] : std::map<std::string, Json>{
           {"/sise", 1},
           {"/size/0", 0},
           {"/objects/0/material/fade/keys/1/1", 2},
           {"/objects/0/material/steepness", 10},
           {"/objects/0/material/color_texture", {{"file", "a.png"}, {"wrap", "round"}}}}) {
    Json bad = good;
    bad[Json::json_pointer(pointer)] = value;
    EXPECT_FALSE(accepts({bad})) << pointer;
    EXPECT_EQ(shell("assay pixel 0.json 0 0"), 2) << pointer;
  }
}

}  // namespace
}  // namespace assay::test
