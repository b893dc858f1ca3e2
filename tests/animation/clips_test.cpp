#include <cmath>

#include "pipeline/deformers.hpp"
#include "tests/support/gltf.hpp"

namespace assay::test {
namespace {

class Clips : public Models {
 protected:
  /// Where the corner that starts at (1, -1, 0) is, at four frames a second.
  Vec3f corner_at(int number) {
    options.overrides.emplace_back("/frame_rate=4");
    const Frame frame = frame_of(placed(), number);
    return deform_alone(frame.draws.at(0)).positions.at(1).xyz();
  }
};

TEST_F(Clips, LinearKeysAreFollowedAndTheClipLoopsAfterItsLastMoment) {
  model.animate(0, "translation", "VEC3", {0.5F, 1, 2}, {0, 0, 1, 0, 0, 3, 0, 0, 7});
  const std::array<float, 11> expected{1, 1, 1, 2, 3, 4, 5, 6, 7, 1, 1};
  for (int frame = 0; frame < 11; ++frame) EXPECT_EQ(corner_at(frame).z, expected[frame]) << frame;
  options.overrides = {"/objects/0/loop=false", "/objects/0/clip_start=1",
                       "/objects/0/clip_speed=2"};
  EXPECT_EQ(corner_at(1).z, 5);
  EXPECT_EQ(corner_at(9).z, 7);
  options.overrides = {"/objects/0/clip=false"};
  EXPECT_EQ(corner_at(4).z, 0);
}

TEST_F(Clips, AStepHoldsUntilTheNextKey) {
  model.animate(0, "scale", "VEC3", {0, 0.5F, 1}, {1, 1, 1, 2, 1, 1, 3, 1, 1}, "STEP");
  EXPECT_EQ(corner_at(1).x, 1);
  EXPECT_EQ(corner_at(2).x, 2);
}

TEST_F(Clips, ACubicSplineReproducesACubic) {
  // z = t^3, whose slope is 0 at 0 and 12 at 2.
  model.animate(0, "translation", "VEC3", {0, 2},
                {0, 0, 9, 0, 0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 9}, "CUBICSPLINE");
  for (int frame = 0; frame <= 8; ++frame) EXPECT_EQ(corner_at(frame).z, std::pow(frame / 4.0, 3));
}

TEST_F(Clips, ARotationTakesTheShorterArcAtAnEvenPace) {
  // The second key is 120 degrees about z, negated.
  model.animate(0, "rotation", "VEC4", {0, 1}, {0, 0, 0, 1, 0, 0, -0.8660254F, -0.5F});
  for (int frame = 0; frame <= 4; ++frame) {
    const double angle = (30.0 * frame - 45) * std::numbers::pi / 180;
    EXPECT_NEAR(corner_at(frame).x, std::numbers::sqrt2 * std::cos(angle), 2e-6);
    EXPECT_NEAR(corner_at(frame).y, std::numbers::sqrt2 * std::sin(angle), 2e-6);
  }
}

TEST_F(Clips, ASkinBlendsItsJointsAfterTheMorphAndIgnoresTheMeshsOwnNode) {
  patch(R"({"nodes": [{"mesh": 0, "skin": 0, "translation": [9, 9, 9], "weights": [0.5]},
      {"children": [2]}, {"translation": [0, 2, 0], "scale": [3, 1, 1]}],
      "scenes": [{"nodes": [0, 1]}], "skins": [{"joints": [1, 2]}]})");
  Json& attributes = model.primitive()["attributes"];
  attributes["JOINTS_0"] = model.shorts("VEC4", {0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  attributes["WEIGHTS_0"] =
      model.floats("VEC4", {1, 0, 0, 0, 0.75F, 0.25F, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
  model.primitive()["targets"][0]["POSITION"] =
      model.floats("VEC3", {0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0});
  // Morphed to (2, -1), which the second joint takes to (6, 1).
  EXPECT_EQ(corner_at(0).x, 0.75F * 2 + 0.25F * 6);
  EXPECT_EQ(corner_at(0).y, 0.75F * -1 + 0.25F * 1);
}

TEST_F(Clips, TheHeadsAxesFollowItsBoneFromWhereverItRests) {
  patch(R"({"nodes": [{"mesh": 0}, {"name": "skull", "rotation": [0, 1, 0, 0]}]})");
  // From 180 to 270 degrees about y.
  model.animate(1, "rotation", "VEC4", {0, 1}, {0, 1, 0, 0, 0, 0.70710678F, 0, -0.70710678F});
  options.overrides = {"/objects/0/head=skull"};
  EXPECT_NEAR(frame_of(placed(), 0).draws.at(0).head.forward.z, 1, 1e-6);
  EXPECT_NEAR(frame_of(placed(), 30).draws.at(0).head.forward.x, 1, 1e-6);
}

TEST_F(Clips, AnUnknownClipOrKeysOutOfOrderAreNamed) {
  model.animate(0, "scale", "VEC3", {0}, {1, 1, 1});
  model.json["animations"][0]["name"] = "Walk";
  options.overrides = {"/objects/0/clip=walk"};
  EXPECT_THAT(error_in(placed()), HasSubstr(R"(did you mean "Walk"?)"));
  model.animate(0, "translation", "VEC3", {1, 0}, {0, 0, 0, 0, 0, 0});
  EXPECT_THAT(error_in(placed()), HasSubstr(R"(animation "Walk": its key times)"));
}

}  // namespace
}  // namespace assay::test
