// What carries over from frame to frame: the sensor, motion and TAA.
#include <cmath>

#include "core/hash.hpp"
#include "tests/support/gltf.hpp"
#include "tests/support/scenes.hpp"

namespace assay::test {
namespace {

class SensorRun : public Scenes {
 protected:
  /// A small figure, object 1, in front of a white wall. The wall has a sensor slot of its own.
  fs::path figure_before(std::string_view wall, std::string_view figure, int frames) {
    options.frames = {0, frames - 1};
    return scene(fmt::format(
        R"("frames": {}, "sun": {{"direction": [0, 0, 1]}}, "objects": [
           {{"mesh": "wall.obj", "material": {{"type": "{}"}}, "sensor": {{"slot": 9}}}},
           {{"mesh": "wall.obj", "scale": 0.4, "position": [0, 0, 1], "sensor": {{"slot": 0}},
             "material": {{"type": "{}", "color": [0.5, 0.5, 0.5]}}}}])",
        frames, wall, figure));
  }

  std::vector<float> over_time(const fs::path& input, Image Targets::*image, int x, int y) {
    std::vector<float> reds;
    play(input, [&](const Frame&, const Targets& targets) {
      reds.push_back((targets.*image).load(x, y).r);
    });
    return reds;
  }
};

TEST_F(SensorRun, ColourClosesHalfAStepInSevenUpdatesNineTenthsIn22AndThenStalls) {
  const std::vector<float> state =
      over_time(figure_before("scenery", "body", 80), &Targets::sensor_state, 0, 0);
  const auto updates_to = [&](float level) {
    return std::ranges::lower_bound(state, level) - state.begin() + 1;
  };
  EXPECT_EQ(updates_to(0.5F), 7);
  EXPECT_EQ(updates_to(0.9F), 22);
  EXPECT_NEAR(state[70], 0.99805, 5e-6);
  EXPECT_EQ(state.back(), state[70]);
}

TEST_F(SensorRun, ProbesThatLandOnCharactersAreIgnoredWhateverTheirTemporalBits) {
  options.overrides = {"/objects/0/material/temporal=off"};
  for (const char* const wall : {"face", "eye", "cloth", "socks"}) {
    EXPECT_THAT(over_time(figure_before(wall, "body", 2), &Targets::sensor_state, 0, 0),
                ElementsAre(0, 0));
  }
}

TEST_F(SensorRun, ItReachesTheCharacterOneFrameLateAndSocksNever) {
  options.overrides = {R"(/objects/0/material/color={"keys": [[1, [0, 0, 0]], [2, [1, 0, 0]]]})"};
  for (const std::string figure : {"body", "face", "cloth", "eye", "socks"}) {
    const fs::path input = figure_before("scenery", figure, 4);
    EXPECT_THAT(over_time(input, &Targets::sensor_samples, 0, 0), ElementsAre(0, 0, 1, 1));
    const std::vector<float> albedo = over_time(input, &Targets::albedo, 16, 16);
    EXPECT_EQ(albedo[2], albedo[0]) << figure;
    EXPECT_EQ(albedo[3] > albedo[2], figure != "socks") << figure;
  }
}

TEST_F(SensorRun, ShadeEasesInAndAForcedControlSwitchesAtOnce) {
  // From frame 2 a roof that the camera cannot see is between the figure and the sun.
  options.overrides = {R"(/objects/-={"mesh": "wall.obj",
      "position": {"keys": [[1, [5, 0, 4]], [2, [0, 0, 4]]]}})"};
  const fs::path input = figure_before("scenery", "body", 60);
  const std::vector<float> eased = over_time(input, &Targets::sensor_state, color_columns, 0);
  EXPECT_TRUE(std::ranges::is_sorted(eased));
  EXPECT_EQ(eased[2], 0);
  EXPECT_EQ(eased.back(), 1);
  options.overrides.emplace_back("/objects/1/sensor/control=1000");
  options.frames = {0, 3};
  EXPECT_THAT(over_time(input, &Targets::sensor_state, color_columns, 0), ElementsAre(0, 0, 1, 1));
  EXPECT_THAT(over_time(input, &Targets::scalar, 16, 16), ElementsAre(1, 1, 1, 0));
}

/// Whether the stored code is the nearest to this motion, give or take the snapping of vertices.
void expect_motion(const Targets& targets, int x, int y, Vec2<double> motion) {
  const auto encoded = [](double m) {
    return (std::copysign(std::sqrt(std::abs(m)), m) * 0.5 + 0.498039216) * 1023;
  };
  const Int word = stored<Int>(targets.motion, x, y);
  EXPECT_NEAR(word & 1023, encoded(motion.x), 0.55) << x << ", " << y;
  EXPECT_NEAR(word >> 10 & 1023, encoded(motion.y), 0.55) << x << ", " << y;
}

TEST_F(Models, MotionIsTheTrueDisplacementOfASkinnedAndMorphedSurface) {
  // The top edge follows a joint that moves right, and a morph lifts the whole square.
  patch(R"({"nodes": [{"mesh": 0, "skin": 0}, {}, {}],
      "scenes": [{"nodes": [0, 1, 2]}], "skins": [{"joints": [1, 2]}]})");
  model.primitive()["attributes"]["JOINTS_0"] =
      model.shorts("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
  model.primitive()["attributes"]["WEIGHTS_0"] =
      model.floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
  model.primitive()["targets"][0]["POSITION"] =
      model.floats("VEC3", {0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0});
  model.animate(2, "translation", "VEC3", {0, 1}, {0, 0, 0, 0.3F, 0, 0});
  model.animate(0, "weights", "SCALAR", {0, 1}, {0, 0.1F});
  const fs::path input = placed();
  options.overrides = {"/frames=2", "/frame_rate=1"};
  const Targets targets = last_frame(input);
  for (int y = 0; y < 28; ++y) {
    const double rest_y = 1 - (y + 0.5) / 16 - 0.1;
    expect_motion(targets, 16, y, {0.3 * (rest_y + 1) / 2 / 2, -0.1 / 2});
  }
  expect_motion(targets, 16, 31, {0, 0});
  // Blue and alpha are still the normal's.
  EXPECT_EQ(stored<Int>(targets.motion, 16, 16) >> 20, stored<Int>(targets.normal, 16, 16) >> 20);
  options.overrides.emplace_back("/conventions/motion_y=up");
  expect_motion(last_frame(input), 16, 16, {0.3 * (1 - 0.5 / 16 - 0.1) / 4, 0.1 / 2});
}

TEST_F(Scenes, MotionFollowsTheCameraButNotItsJitterOrItsCuts) {
  const fs::path input = scene(R"("frames": 2, "taa": {"jitter": true}, "camera": {"fov_y": 90,
      "position": {"keys": [[0, [0.2, 0, 2]], [1, [0, 0, 2]]]},
      "target": {"keys": [[0, [0.2, 0, 0]], [1, [0, 0, 0]]]}}, "objects": [{"mesh": "wall.obj"}])");
  const Targets moved = last_frame(input);
  expect_motion(moved, 16, 16, {0.2 / 4, 0});
  expect_motion(moved, 1, 1, {0, 0});
  options.overrides = {"/camera/cuts=[1]"};
  const Targets cut = last_frame(input);
  expect_motion(cut, 16, 16, {0, 0});
  EXPECT_EQ(hash_texels(cut.taa), hash_texels(cut.edge));
}

TEST_F(Scenes, OnAStillSceneTaaComesCloserToSixteenSamplesThanOneFrameDoes) {
  const fs::path input = scene(fmt::format(
      R"("size": [96, 96], "frames": 32, "taa": {{"jitter": true}},
         "camera": {{"position": [1, 1.2, 3]}}, "objects": [
         {{"mesh": "{}", "material": {{"type": "body", "color": [0.9, 0.3, 0.2],
                                       "outline": {{"width": 0.012}}}}}},
         {{"mesh": "wall.obj", "rotation": [-90, 25, 0], "position": [0, -0.5, 0], "scale": 0.7}}])",
      source_file("scenes/assets/ball.glb").string()));
  const Image resolved = last_frame(input).taa;
  options.overrides = {"/frames=1", "/taa/jitter=false"};
  const Targets single = last_frame(input);
  options.size = {4 * 96, 4 * 96};
  const Image fine = last_frame(input).effects;
  const auto rms_error = [&](const Image& image) {
    double sum = 0;
    for (int i = 0; i < 96 * 96; ++i) {
      const auto [y, x] = std::div(i, 96);
      Vec3d error = as<double>(image.load(x, y).rgb());
      for (int j = 0; j < 16; ++j) {
        error = error - as<double>(fine.load(4 * x + j % 4, 4 * y + j / 4).rgb()) * (1.0 / 16);
      }
      sum += dot(error, error);
    }
    return std::sqrt(sum / (3 * 96 * 96));
  };
  report("rms_one_frame", rms_error(single.effects));
  report("rms_one_frame_with_edge", rms_error(single.taa));
  report("rms_taa", rms_error(resolved));
  EXPECT_LT(rms_error(resolved), 0.8 * rms_error(single.effects));
  EXPECT_LT(rms_error(resolved), rms_error(single.taa));
}

TEST_F(Scenes, StoppingEachFrameEarlyLeavesTheHistoryWhole) {
  options.size = {96, 54};
  options.frames = {0, 2};
  const auto whole = hashes(last_frame(source_file("scenes/doll.json")));
  options.until = "taa";
  EXPECT_EQ(hashes(last_frame(source_file("scenes/doll.json"))).at("taa.color"),
            whole.at("taa.color"));
}

}  // namespace
}  // namespace assay::test
