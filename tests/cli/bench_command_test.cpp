#include "api/bench.hpp"
#include "core/image_file.hpp"
#include "core/json.hpp"
#include "tests/cli/shell.hpp"

namespace assay::test {
namespace {

class Bench : public Cli {
 protected:
  /// A textured square of 16x16 pixels, in the right one of two tiles.
  Bench() {
    files.write_image("white.png", paint(Format::rgba8, {4, 4}, [](int, int) {
                        return Rgba<float>{1, 1, 1, 1};
                      }));
    scene(R"("size": [128, 32], "frames": 2,
             "materials": {"tiles": {"type": "scenery", "color_texture": "white.png"}},
             "objects": [{"mesh": "wall.obj", "material": "tiles", "scale": [0.125, 0.5, 1],
                          "position": [0.5, 0, 0]}])");
  }

  Json json_of(const std::string& flags) {
    EXPECT_EQ(shell("assay bench scene.json --json " + flags), 0) << err;
    return parse_json(out);
  }
};

TEST_F(Bench, OneRunsStagesAddUpToItsFrameAndHaveNoKnownNoise) {
  const Json result = json_of("--repeats 1");
  double sum = 0;
  for (const OwnStage& stage : own_stages) {
    sum += result["stages"].at(std::string(stage.name)).at("ms").get<double>();
  }
  EXPECT_NEAR(result["frame_ms"].get<double>(), sum, 1e-6);
  EXPECT_TRUE(result.at("frame_noise_ms").is_null());
  EXPECT_TRUE(json_of("--repeats 3").at("frame_noise_ms").is_number());
}

TEST_F(Bench, CountsAMaterialsTrianglesQuadsLanesAndReads) {
  const Json stages = json_of("--repeats 1 --isa scalar --threads 3")["stages"];
  const Json& tiles = stages["gbuffer"]["materials"].at("tiles");
  // Both triangles shade the eight quads on the diagonal.
  constexpr int quads = 8 * 8 + 8;
  EXPECT_EQ(tiles["triangles"], 2);
  EXPECT_EQ(tiles["pixels"], 16 * 16);
  EXPECT_EQ(tiles["quads"], quads);
  EXPECT_EQ(tiles["texture_reads"], 4 * quads);
  EXPECT_DOUBLE_EQ(tiles["lane_use"].get<double>(), 16.0 * 16 / (4 * quads));
  EXPECT_EQ(stages["shadow"]["triangles"], 2 * 4);
  EXPECT_EQ(stages["lighting"]["texture_reads"], 4 * 16 * 16);
  EXPECT_EQ(stages["motion"]["quads"], quads);
  ASSERT_EQ(shell("assay bench scene.json --repeats 1"), 0);
  EXPECT_THAT(out, AllOf(HasSubstr("ns/pixel"), HasSubstr("  tiles\n")));
}

TEST_F(Bench, TheTimelineHasEveryJobInsideItsStage) {
  json_of("--repeats 1 --threads 2 --trace trace.json");
  const Json trace = parse_json(read_file(files / "trace.json"));
  std::map<std::string, std::array<double, 2>> stages;
  int tiles = 0;
  for (const Json& event : trace["traceEvents"]) {
    if (event["ph"] != "X") continue;
    const std::string name = event["name"];
    const double start = event["ts"];
    const double end = start + event["dur"].get<double>();
    if (event["tid"] == 1) stages[name] = {start, end};
    const auto [first, last] = stages.at(name.substr(0, name.find(':')));
    EXPECT_TRUE(start >= first && end <= last + 1e-3 && event["tid"] <= 3) << event;
    tiles += name == "gbuffer: tile" ? 1 : 0;
  }
  EXPECT_EQ(stages.size(), own_stages.size());
  EXPECT_EQ(tiles, 2);
}

TEST_F(Bench, TheHeatMapIsYellowAtTheDearestTile) {
  const Json tiles = json_of("--repeats 1 --heat-map heat.png")["tiles"];
  ASSERT_EQ(tiles["count"], parse_json("[2, 1]"));
  const Image map = decode_image(read_file(files / "heat.png"), Format::rgba8);
  ASSERT_EQ(map.size(), (Size{128, 32}));
  const Rgba<float> dearest = map.load(tiles["ms"][0] > tiles["ms"][1] ? 0 : 64, 0);
  EXPECT_NEAR(dearest.g / dearest.r, 0.97, 0.01);
}

TEST_F(Bench, AComparisonTellsChangesFromNoiseAndWarnsOfOtherSettings) {
  BenchResult now{};
  now.stages = {{"shadow", {10, 0.3}, {}, {}},
                {"gbuffer", {10, 0.3}, {}, {}},
                {"edge", {10, 0.3}, {}, {}},
                {"taa", {10, 0.3}, {}, {}}};
  const SavedRun saved = read_saved_run(files.write("saved.json", R"({"frame_ms": 1, "stages": {
      "shadow": {"ms": 12, "noise_ms": 0.4}, "gbuffer": {"ms": 11, "noise_ms": 0.4},
      "edge": {"ms": 8, "noise_ms": 0.4}, "taa": {"ms": 99}}, "threads": 77})"));
  std::vector<std::string> verdicts;
  for (const auto& change : compare(saved, now).changes) verdicts.push_back(change.verdict);
  EXPECT_THAT(verdicts,
              ElementsAre("faster", "within noise", "slower", "noise unknown", "noise unknown"));

  EXPECT_EQ(json_of("--compare saved.json")["comparison"]["taa"]["saved_ms"], 99);
  EXPECT_THAT(err, HasSubstr("saved.json: threads was 77"));
  EXPECT_EQ(shell("assay bench scene.json --json >own.json && "
                  "assay bench scene.json --compare own.json"),
            0);
  EXPECT_THAT(out, HasSubstr("saved ms"));
  EXPECT_EQ(err, "");
}

TEST_F(Bench, AFileThatIsNoSavedRunIsRefusedByName) {
  for (const char* const text :
       {"", "[]", "{}", R"({"frame_ms": 1})", R"({"frame_ms": 1, "stages": {"taa": 3}})",
        R"({"frame_ms": 1, "stages": {"taa": {"ms": "3"}}})"}) {
    files.write("bad.json", text);
    EXPECT_EQ(shell("assay bench scene.json --compare bad.json"), 2) << text;
    EXPECT_THAT(err, HasSubstr("bad.json: ")) << text;
  }
  EXPECT_EQ(shell("assay bench scene.json --trace missing/trace.json"), 2);
  EXPECT_THAT(err, HasSubstr("missing/trace.json: cannot write"));
}

}  // namespace
}  // namespace assay::test
