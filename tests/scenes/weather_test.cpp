#include "animation/weather.hpp"

#include "animation/animator.hpp"
#include "api/bench.hpp"
#include "core/hash.hpp"
#include "tests/trace/traces.hpp"

namespace assay::test {
namespace {

class Weathers : public Traces {
 protected:
  /// A white character before a wall, with these keys too.
  fs::path street(std::string_view keys) {
    return scene(fmt::format(
        R"("frames": 20, "camera": {{"position": [0, 0.3, 3]}}, "taa": {{"jitter": true}},
        "objects": [{{"mesh": "wall.obj", "scale": 0.3, "material": {{"type": "body"}}}},
        {{"mesh": "wall.obj", "position": [0, 0, -3], "scale": 4, "sway": {{"height": 4}},
          "material": {{"type": "scenery", "color": [0.2, 0.3, 0.4]}}}}], {})",
        keys));
  }

  Frame frame_of(std::string_view keys, int number) {
    return Animator(read_scene(street(keys), options.overrides, options.warn)).frame(number);
  }

  /// How many values this takes, down the top of a column.
  std::size_t distinct_rows(int frame, int x, const char* name) {
    options.size = {8, 240};
    options.frames = {frame, frame};
    Debugger debugger(source_file("scenes/weather-faults.json"), options);
    std::set<float> seen;
    for (int y = 0; y < 24; ++y) {
      seen.insert(value_in(debugger.trace(frame, {{x, y}}).front().stages, name).back());
    }
    return seen.size();
  }
};

TEST(WeatherMix, BlendsFromEachStateToTheNextAndRemembersWhenItCameOn) {
  using enum WeatherState;
  const std::array<WeatherChange, 3> timeline{{{2, rain, 4}, {7, rain, 1}, {10, snow, 0}}};
  EXPECT_EQ(weather_at(timeline, 2)[clear].share, 1);
  EXPECT_EQ(weather_at(timeline, 3)[clear].share, 0.75F);
  EXPECT_EQ(weather_at(timeline, 3)[rain].share, 0.25F);
  EXPECT_EQ(weather_at(timeline, 9)[rain].since, 2);
  EXPECT_EQ(weather_at(timeline, 10)[rain].share, 0);
  EXPECT_EQ(weather_at(timeline, 10)[snow].share, 1);
}

TEST_F(Weathers, ReturningToClearLeavesTheBitsOfASceneThatWasAlwaysClear) {
  options.frames = {9, 9};
  const std::string cut = R"("shots": [{"start": 8}])";
  const auto always = hashes(last_frame(street(cut)));
  for (const char* const state : {"cloudy", "overcast", "rain", "rain_sheet", "snow"}) {
    const fs::path input =
        street(fmt::format(R"({}, "stages": {{"clouds": {{"coverage": 1}}}}, "weather": {{
        "timeline": [{{"state": "{}"}}, {{"frame": 5, "state": "clear", "blend": 3}}]}})",
                           cut, state));
    options.frames = {9, 9};
    EXPECT_EQ(hashes(last_frame(input)), always) << state;
    options.frames = {4, 4};
    const std::string during = hash_texels(last_frame(input).final);
    EXPECT_NE(during, hash_texels(last_frame(street(cut)).final)) << state;
  }
}

TEST_F(Weathers, OvercastMultipliesTheFinalPassAndTheSheetIsAdded) {
  options.frames = {1, 1};
  const auto value_at = [&](const std::string& keys, const char* name) {
    return value_in(trace_pixel(street(keys), {{2, 2}}, options).front().stages, name);
  };
  const std::vector<float> clear = value_at(R"("seed": 0)", "exposed");
  const std::vector<float> dull = value_at(R"("weather": {"tint": [0.5, 0, 1], "sway": 0,
      "timeline": [{"state": "overcast", "blend": 2}]})",
                                           "exposed");
  EXPECT_THAT(dull, ElementsAre(clear[0] * 0.75F, clear[1] * 0.5F, clear[2]));

  files.write_image("sheet.exr", paint(Format::rgba32f, {1, 1}, [](int, int) {
                      return Rgba<float>{1, 0.5F, 0, 0.5F};
                    }));
  const std::vector<float> wet =
      value_at(R"("weather": {"sway": 0, "timeline": [{"state": "rain_sheet"}]},
      "stages": {"rain_sheet": {"texture": "sheet.exr", "intensity": {"keys": [[0, 0], [2, 1]]},
      "thunder": [0, 0, 0.125]}})",
               "exposed");
  EXPECT_NEAR(wet[0], clear[0] + 0.25F, 5e-4);
  EXPECT_NEAR(wet[1], clear[1] + 0.125F, 5e-4);
  EXPECT_NEAR(wet[2], clear[2] + 0.125F, 5e-4);
}

TEST_F(Weathers, CloudsLieInTheWorldAndDriftFromWhenTheyCameOn) {
  options.frames = {6, 6};
  const std::vector<float> uv =
      value_in(trace_of(R"("frames": 7, "frame_rate": 2, "sun": {"direction": [0, 1, 0]},
      "weather": {"wind": [1, -0.5], "timeline": [{"frame": 4, "state": "cloudy"}]}, "stages": {"clouds": {"size": 4}},
      "objects": [{"mesh": "wall.obj", "position": [0, 0, 1]}])",
                        24, 3)
                   .stages,
               "cloud_uv");
  EXPECT_NEAR(uv[0], (0.53125 - 1) / 4, 1e-5);
  EXPECT_NEAR(fraction(uv[1]), (1 + 0.5) / 4, 1e-5);
}

TEST_F(Weathers, RainFillsABoxBeforeTheCameraAndKeepsItsPathsWhenThatMoves) {
  const auto drops = [&](const char* camera_x) {
    options.overrides = {
        fmt::format(R"(/camera={{"position": [{0}, 0, 3], "target": [{0}, 0, 0]}})", camera_x)};
    const Frame frame = frame_of(R"("weather": {"timeline": [{"state": "rain"}]})", 3);
    EXPECT_EQ(frame.draws.back().name(), "weather/rain");
    const std::vector<Vec4f>& corners = frame.draws.back().mesh->positions;
    std::vector<Vec3f> centres;
    for (std::size_t i = 0; i < corners.size(); i += 4) {
      centres.push_back((corners[i].xyz() + corners[i + 2].xyz()) * 0.5F);
    }
    return centres;
  };
  const std::vector<Vec3f> here = drops("0");
  const std::vector<Vec3f> there = drops("101");
  ASSERT_EQ(here.size(), 500);
  for (std::size_t i = 0; i < here.size(); ++i) {
    EXPECT_LE(abs(there[i].x - 101), 2.501F);
    EXPECT_LE(here[i].z, 3);
    EXPECT_NEAR(std::remainder(there[i].x - here[i].x, 5), 0, 1e-4);
    EXPECT_NEAR(there[i].y, here[i].y, 1e-5);
  }
}

TEST_F(Weathers, RipplesLieOnTheGroundAroundTheCharacter) {
  options.overrides = {"/objects/0/position=[7, 0, 2]"};
  const Frame frame =
      frame_of(R"("weather": {"timeline": [{"state": "rain"}], "ripples": {"ground": -1}})", 3);
  const Mesh& ripples = *std::ranges::find(frame.draws, "ripples", &Draw::material_name)->mesh;
  EXPECT_GT(ripples.triangles.size(), 60);
  for (const Vec4f& corner : ripples.positions) {
    EXPECT_EQ(corner.y, -1);
    EXPECT_LT(std::hypot(corner.x - 7, corner.z - 2), 1.5 + 0.22);
  }
}

TEST_F(Weathers, SnowBringsFogAndFlakesThatShareSpritesOrTurnPages) {
  const std::string snowing = R"("weather": {"timeline": [{"state": "snow"}]})";
  const Frame plain = frame_of(snowing, 0);
  EXPECT_EQ(plain.lighting.fog.density, 0.07F);
  EXPECT_EQ(plain.draws.back().mesh->triangles.size(), 2 * 300);
  options.overrides = {"/weather/snow/per_sprite=4"};
  EXPECT_EQ(frame_of(snowing, 0).draws.back().mesh->triangles.size(), 2 * 75);

  files.write_image("book.png", Image(Format::rgba8, {4, 1}));
  options.overrides = {R"(/weather/snow={"texture": "book.png", "columns": 4, "flip_rate": 30})"};
  const auto page = [&](int frame) { return frame_of(snowing, frame).draws.back().mesh->uvs[0].x; };
  EXPECT_EQ(fraction(page(1) - page(0)), 0.25F);
}

TEST_F(Weathers, ALongUptimeStuttersAndAClockThatStartsAtZeroDoesNot) {
  options.size = {8, 8};
  options.frames = {11, 11};
  Debugger debugger(source_file("scenes/weather-faults.json"), options);
  std::array<std::set<float>, 2> places;
  for (int frame = 0; frame < 12; ++frame) {
    for (const int half : {0, 1}) {
      places[half].insert(
          value_in(debugger.trace(frame, {{4 * half, 4}}).front().stages, "cloud_uv")[0]);
    }
  }
  EXPECT_LE(places[0].size(), 3);
  EXPECT_EQ(places[1].size(), 12);
  EXPECT_EQ((ScrollClock{9, 10}.after(1.5F)), 0.5F);
}

TEST_F(Weathers, HalfFloatsAndFarPlanesMakeBlocksThatTheirCuresDoNot) {
  for (const auto& [frame, name] : {std::pair(12, "cloud_uv"), {15, "depth_code"}}) {
    EXPECT_LT(3 * distinct_rows(frame, 2, name), 2 * distinct_rows(frame, 6, name)) << frame;
  }
}

TEST_F(Weathers, AnUnknownStateAndChangesThatOverlapAreRefused) {
  EXPECT_THAT(
      error_in(street(R"("weather": {"timeline": [{"state": "snoe"}]})")),
      AllOf(HasSubstr("/weather/timeline/0/state"), HasSubstr("snoe"), HasSubstr("\"snow\"")));
  EXPECT_THAT(
      error_in(street(
          R"("weather": {"timeline": [{"state": "snow", "blend": 5}, {"frame": 4, "state": "rain"}]})")),
      HasSubstr("/weather/timeline/1: must start at frame 5"));
}

TEST_F(Weathers, AStageThatTheLastFrameLacksIsCountedWhereItRunsAndCannotBeTraced) {
  const fs::path input =
      street(R"("weather": {"timeline": [{"state": "cloudy"}, {"frame": 2, "state": "clear"}]})");
  options.frames = {0, 2};
  const std::vector<BenchResult::StageCost> costs = bench(input, 1, false, options).stages;
  EXPECT_GT(std::ranges::find(costs, "clouds", &BenchResult::StageCost::name)->effort.texture_reads,
            0);
  options.frames = {2, 2};
  PixelQuery query{{2, 2}};
  query.stages = {"clouds"};
  EXPECT_THAT(error_of([&] { trace_pixel(input, query, options); }), HasSubstr("does not run"));
}

TEST_F(Weathers, ASetHoldsAStagesTargetAndVersionOnlyWhereItRuns) {
  const fs::path input = street(R"("weather": {"timeline": [{"frame": 1, "state": "cloudy"}]})");
  options.targets = {"*.color"};
  options.frames = {0, 1};
  render(input, files / "set", options);
  const Manifest manifest = read_manifest(files / "set");
  EXPECT_FALSE(manifest.frames.at(0).contains("clouds.color"));
  EXPECT_TRUE(manifest.frames.at(1).contains("clouds.color"));
  EXPECT_TRUE(manifest.stage_versions.contains("clouds"));
  EXPECT_FALSE(manifest.stage_versions.contains("rain_sheet"));
  EXPECT_THAT(check_exact(input, files / "set", options).failures, IsEmpty());
  options.targets = {"rain_sheet.*"};
  EXPECT_THAT(error_in(input), HasSubstr("none of the chosen frames"));
}

}  // namespace
}  // namespace assay::test
