// Shots, includes, inheritance, and the outputs for compositing.
#include "animation/animator.hpp"
#include "core/names.hpp"
#include "tests/support/scenes.hpp"

namespace assay::test {
namespace {

using Film = Scenes;

TEST_F(Film, ACutCarriesNoHistoryOver) {
  const auto after = [&](const char* floor_before, const char* second_shot) {
    return hashes(last_frame(scene(fmt::format(R"("frames": 5, "taa": {{"jitter": true}}, {},
        "objects": [{{"mesh": "wall.obj", "scale": 0.3, "material": {{"type": "body"}}}},
          {{"mesh": "wall.obj", "position": {{"keys": [[2, [0, 0, -1]], [3, [0, 0, -0.5]]]}}, "material":
            {{"type": "scenery", "color": {{"keys": [[2, {}], [3, [0.5, 0.5, 0.5]]]}}}}}}])",
                                               second_shot, floor_before))));
  };
  const char* const cut = R"("shots": [{"start": 3}])";
  EXPECT_EQ(after("[1, 0, 0]", cut), after("[0, 0, 1]", cut));
  EXPECT_NE(after("[1, 0, 0]", R"("shots": [])").at("sensor.state"),
            after("[0, 0, 1]", R"("shots": [])").at("sensor.state"));
}

TEST_F(Film, ABundleKeepsItsCuts) {
  const fs::path input = source_file("scenes/shots.json");
  options.size = {48, 27};
  options.frames = {5, 5};
  export_bundle(input, files / "bundle", options);
  EXPECT_EQ(hashes(last_frame(files / "bundle")), hashes(last_frame(input)));
}

TEST_F(Film, AShotChangesOnlyItsOwnKeysAndEndsTheirAnimation) {
  const Animator animator(read_scene(scene(R"("frames": 9, "objects": [],
      "camera": {"position": {"keys": [[0, [0, 0, 1]], [8, [0, 0, 9]]]}},
      "final": {"exposure": {"keys": [[0, 0], [8, 8]]}},
      "shots": [{"start": 2, "camera": {"position": [5, 0, 0]}}, {"start": 4}])"),
                                     {}, options.warn));
  EXPECT_EQ(animator.frame(1).camera.position.z, 2);
  EXPECT_EQ(animator.frame(3).camera.position.x, 5);
  EXPECT_EQ(animator.frame(3).final.exposure, 3);
  const Frame cut = animator.frame(4);
  EXPECT_EQ(cut.camera.position.z, 5);
  EXPECT_EQ(cut.previous_camera.position, cut.camera.position);
  EXPECT_EQ(cut.history_weight, 0);
  EXPECT_THAT(error_in(scene(R"("objects": [], "shots": [{"start": 2}, {"start": 2}])")),
              HasSubstr("/shots/1: must start later"));
}

TEST_F(Film, AShotMayGiveItsCameraInAnotherFormAndKeepsTheRestOfAnOptionalBlock) {
  const Animator animator(read_scene(scene(R"("frames": 3, "objects": [],
      "camera": {"position": {"keys": [[0, [0, 0, 1]], [8, [0, 0, 9]]]}},
      "stages": {"clouds": {"right_half": {"mantissa_bits": 3}}},
      "shots": [{"start": 1, "stages": {"clouds": {"right_half": {"depth_bits": 8}}},
        "camera": {"view": [[1, 0, 0, -7], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]}}])"),
                                     {}, options.warn));
  const Frame frame = animator.frame(2);
  EXPECT_EQ(frame.camera.position.x, 7);
  const CloudPrecision half = std::get<Clouds>(frame.stages.all).right_half.value();
  EXPECT_EQ(half.mantissa_bits, 3);
  EXPECT_EQ(half.depth_bits, 8);
}

TEST_F(Film, IncludesAreReadOnceInOrderWithPathsOfTheirOwn) {
  files.write("parts/set.json", R"({"sun": {"color": [2, 2, 2], "direction": [0, 1, 0]},
      "materials": {"paint": {"type": "body", "fade": 0.5, "flags": 3}},
      "objects": [{"name": "set", "mesh": "../wall.obj", "material": "paint"}]})");
  files.write("parts/rig.json", R"({"include": "set.json", "sun": {"color": [3, 3, 3]}})");
  options.overrides = {"/materials/paint/fade=0.25"};
  const Scene read = read_scene(scene(R"("include": ["parts/rig.json", "parts/set.json"],
      "objects": [{"name": "own", "mesh": "wall.obj"}])"),
                                options.overrides, options.warn);
  EXPECT_THAT(names_in(read.objects), ElementsAre("set", "own"));
  EXPECT_EQ(read.settings.value.lighting.sun.color.x, 3);
  EXPECT_EQ(read.settings.value.lighting.sun.direction.y, 1);
  EXPECT_EQ(common(read.materials.front().material.value).fade, 0.25F);
  EXPECT_EQ(common(read.materials.front().material.value).flags, 3);
  EXPECT_EQ(read.files.size(), 4);
}

TEST_F(Film, CyclesAndDeepNestingOfIncludesAreRefused) {
  files.write("a.json", R"({"include": "parts/b.json"})");
  files.write("parts/b.json", R"({"include": "../a.json"})");
  EXPECT_THAT(error_in(scene(R"("include": "a.json")")),
              HasSubstr("cycle: scene.json includes a.json includes b.json includes a.json"));

  for (int i = 0; i < 16; ++i) {
    files.write(fmt::format("{}.json", i), fmt::format(R"({{"include": "{}.json"}})", i + 1));
  }
  files.write("16.json", R"({"objects": []})");
  EXPECT_EQ(error_in(scene(R"("include": "1.json")")), "no error");
  EXPECT_THAT(error_in(scene(R"("include": "0.json")")), HasSubstr("past the limit of 16"));

  files.write("typo.json", R"({"objects": [{"mesh": "wall.obj", "scael": 2}]})");
  EXPECT_THAT(error_in(scene(R"("include": "typo.json")")),
              HasSubstr("typo.json: /objects/0: unknown key"));
  EXPECT_THAT(error_in(scene(R"("include": "absent.json")")), HasSubstr("absent.json"));
  EXPECT_THAT(error_in(scene(R"("include": ["16.json", "16.json"])")), HasSubstr("twice"));
}

TEST_F(Film, AMaterialInheritsValuesAndAnimationAndOverridesEither) {
  const Frame frame = Animator(read_scene(scene(R"("frames": 3, "materials": {
      "a_child": {"inherits": "parent", "fade": 0.25, "rim": {"lift": 0.5}},
      "parent": {"type": "body", "rim": {"power": 3}, "fade": {"keys": [[0, 1], [4, 0]]},
                 "alpha": {"keys": [[0, 1], [4, 0]]}}},
      "objects": [{"mesh": "wall.obj", "material": {"inherits": "a_child", "flags": 2}}])"),
                                          {}, options.warn))
                          .frame(2);
  const auto& body = std::get<Body>(frame.materials.front());
  EXPECT_EQ(body.fade, 0.25F);
  EXPECT_EQ(body.alpha, 0.5F);
  EXPECT_EQ(body.rim.power, 3);
  EXPECT_EQ(body.rim.lift, 0.5F);
  EXPECT_EQ(body.flags, 2);
}

TEST_F(Film, InheritanceRefusesCyclesStrangersAndOtherTypes) {
  const auto error_with = [&](const char* materials) {
    return error_in(scene(fmt::format(R"("objects": [], "materials": {{{}}})", materials)));
  };
  EXPECT_THAT(error_with(R"("a": {"inherits": "b"}, "b": {"inherits": "a"})"),
              HasSubstr("cycle: a inherits b inherits a"));
  EXPECT_THAT(error_with(R"("skin": {"type": "body"}, "b": {"inherits": "skinn"})"),
              AllOf(HasSubstr("/materials/b/inherits"), HasSubstr("\"skin\"")));
  EXPECT_THAT(error_with(R"("a": {"type": "body"}, "b": {"inherits": "a", "type": "eye"})"),
              HasSubstr("must be \"body\""));
}

TEST_F(Film, DepthIsInMetresAlongTheCamerasAxisAndObjectsHaveTheirIds) {
  for (const char* const reversed : {"false", "true"}) {
    const Targets targets =
        render_keys(fmt::format(R"("camera": {{"position": [0, 0, 3], "fov_y": 60}},
        "conventions": {{"reversed_z": {}}}, "stages": {{"linear_depth": {{"enabled": true}}, "object_id": {{"enabled": true}}}},
        "objects": [{{"mesh": "wall.obj", "position": [0, 0, 1], "scale": 0.2, "id": 700}}, {{"mesh": "wall.obj"}}])",
                                reversed));
    const Image& depth = targets.named("linear_depth.value");
    const Image& ids = targets.named("object_id.value");
    EXPECT_NEAR(depth.load(16, 16).r, 2, 1e-4);
    EXPECT_NEAR(depth.load(8, 23).r, 3, 1e-4);
    EXPECT_EQ(depth.load(0, 0).r, 1e10F);
    EXPECT_THAT((std::array{ids.load(16, 16).r, ids.load(8, 23).r, ids.load(0, 0).r}),
                ElementsAre(700, 2, 0));
  }
  EXPECT_THAT(
      error_of([&] { std::ignore = render_keys(R"("objects": [])").named("object_id.value"); }),
      HasSubstr("does not run"));
}

}  // namespace
}  // namespace assay::test
