// Dynamic bones and VRM spring bones.
#include "tests/support/deforming.hpp"
#include "tests/support/gltf.hpp"

namespace assay::test {
namespace {

Vec3d joint_of(const Animator& animator, int frame, std::size_t node) {
  const PosedObject posed = animator.pose_objects(frame).front();
  return origin_of(posed.to_world * posed.matrices.at(node));
}

/// Bone "a" is at the origin, and "b", "c" and "d" go on along x in steps of 0.5, 0.3 and 0.2.
class Chains : public Deforming {
 protected:
  Chains() {
    change(
        R"({"bones": [{"name": "a", "parent": 4}, {"name": "b", "parent": 0, "position": [0.5, 0, 0]},
        {"name": "c", "parent": 1, "position": [0.3, 0, 0]},
        {"name": "d", "parent": 2, "position": [0.2, 0, 0]}, {"name": "root"}]})");
  }

  Animator chain(std::string_view keys, std::string_view object = "", std::string_view more = "") {
    Json all = parse_json(R"({"roots": ["a"], "elasticity": 0, "stiffness": 0})");
    all.update(parse_json(fmt::format("{{{}}}", keys)));
    return open(rigged(fmt::format(R"({} "dynamic_bones": [{}])", object, all.dump()), more));
  }

  static constexpr std::string_view jerked =
      R"("position": {"keys": [[0, [0, 0, 0]], [6, [0, 0.4, 0.2]]]},)";
};

TEST_F(Chains, KeepTheirLengthsAndComeToHangStill) {
  const Animator animator = chain(R"("force": [0, -9.8, 0])", jerked);
  for (int frame = 0; frame < 120; ++frame) {
    for (const auto& [bone, span] : {std::pair(0, 0.5F), {1, 0.3F}, {2, 0.2F}}) {
      EXPECT_NEAR(length(joint_of(animator, frame, bone + 1) - joint_of(animator, frame, bone)),
                  wide(span), 1e-12);
    }
  }
  EXPECT_GT(joint_of(animator, 10, 3).x, 0.5);
  EXPECT_THAT(joint_of(animator, 1200, 3), is_at({0, 0.4 - 1, 0.2}));
}

TEST_F(Chains, AnUndampedPendulumHasItsTextbookPeriod) {
  change(R"({"bones": [{"name": "a"}, {"name": "b", "parent": 0, "position": [0.01, -1, 0]}]})");
  const Animator animator = chain(R"("force": [0, -9.8, 0], "damping": 0)");
  std::vector<int> crossings;
  for (int frame = 1; frame < 700; ++frame) {
    if (joint_of(animator, frame - 1, 1).x > 0 && joint_of(animator, frame, 1).x <= 0) {
      crossings.push_back(frame);
    }
  }
  EXPECT_NEAR((crossings.at(5) - crossings[0]) / (5 * 60.0),
              2 * std::numbers::pi * std::sqrt(1 / 9.8), 0.01);
}

TEST_F(Chains, TrailTheirParentByTheirInertiaAndSpringBack) {
  const Animator trailing = chain(R"("elasticity": 0.05)", jerked);
  EXPECT_LT(joint_of(trailing, 3, 3).y, 0.15);
  EXPECT_THAT(joint_of(trailing, 600, 3), is_at({1, 0.4, 0.2}));
  EXPECT_THAT(joint_of(chain(R"("inertia": 0)", jerked), 3, 3), is_at({1, 0.2, 0.1}));
}

TEST_F(Chains, StiffnessIsARangeOfMotionAndACurveAlongTheChain) {
  const Animator animator = chain(R"("force": [0, -50, 0], "stiffness": [1, 1, 0.9])");
  EXPECT_THAT(joint_of(animator, 300, 1), is_at({0.5, 0, 0}));
  // At 0.8 of the way the stiffness is 0.94, which allows 0.12 of the bone's length.
  EXPECT_NEAR(joint_of(animator, 300, 2).y, -0.12 * 0.3, 0.001);
}

TEST_F(Chains, RestOnSpheresAndCapsules) {
  change(
      R"({"bones": [{"name": "a", "parent": 2}, {"name": "b", "parent": 0, "position": [1, 0, 0]},
      {"name": "root"}]})");
  for (const char* const shape :
       {R"("offset": [0, -1, 0])", R"("offset": [0, -1, -3], "tail": [0, -1, 5])"}) {
    const Animator animator = chain(fmt::format(R"("force": [0, -9.8, 0], "radius": 0.25,
        "colliders": [{{"bone": "root", "radius": 0.75, {}}}])",
                                                shape));
    // The bone, the clearance and the way to the centre are all 1 long.
    EXPECT_THAT(joint_of(animator, 300, 1), is_at({std::sqrt(0.75), -0.5, 0}, 0.002));
  }
}

TEST_F(Chains, ARandomForceFollowsTheSeed) {
  const auto tip = [&](std::string_view seed) {
    return joint_of(
        chain(R"("random_force": {"direction": [0, 0, 1], "amplitude": [1, 2]})", "", seed), 40, 3);
  };
  EXPECT_EQ(tip(R"("seed": 1)").z, tip(R"("seed": 1)").z);
  EXPECT_NE(tip(R"("seed": 1)").z, tip(R"("seed": 2)").z);
  EXPECT_EQ(tip(R"("seed": 1)").y, 0);
}

TEST_F(Chains, AMomentIsTheSameAtAnyFrameRateAndAfterAnyOtherFrame) {
  const std::string_view keys = R"("force": [0, -9.8, 0], "damping": 0.001)";
  const Animator used = chain(keys);
  for (const int frame : {2100, 7, 1030, 1025, 0, 2099}) {
    EXPECT_THAT(joint_of(used, frame, 3), is_at(joint_of(chain(keys), frame, 3), 0));
  }
  options.overrides = {"/frame_rate=24"};
  EXPECT_THAT(joint_of(chain(keys), 10, 3), is_at(joint_of(used, 25, 3), 0));
}

TEST_F(Chains, BadSetUpsAreRefused) {
  const auto error = [&](std::string_view keys) { return error_of([&] { chain(keys); }); };
  EXPECT_THAT(error(R"("roots": ["d"])"), HasSubstr(R"(needs a "tip")"));
  EXPECT_THAT(error(R"("roots": ["a", "b"])"), HasSubstr("is in two chains"));
  EXPECT_THAT(error(R"("roots": ["e"])"), HasSubstr("/objects/0/dynamic_bones/0"));
  EXPECT_THAT(error(R"("wind": 1)"), HasSubstr(R"(no "wind_field")"));
  EXPECT_THAT(error_in(rigged(R"("springs": true)")), HasSubstr("has no spring bones"));
}

/// Node 1 points at node 2, which is 1 along the file's x.
class VrmSprings : public Models {
 protected:
  VrmSprings() {
    patch(
        R"({"nodes": [{"mesh": 0, "children": [1]}, {"children": [2]}, {"translation": [1, 0, 0]}]})");
  }

  Vec3d tail_at(int frame) {
    options.overrides.insert(options.overrides.end(),
                             {"/frame_rate=60", "/objects/0/springs=true"});
    return joint_of(Animator(read_scene(placed(), options.overrides, options.warn)), frame, 2);
  }

  Json& version1() {
    patch(R"({"extensions": {"VRMC_vrm": {"specVersion": "1.0"}, "VRMC_springBone": {"springs": [
        {"joints": [{"node": 1, "stiffness": 3, "gravityPower": 4, "dragForce": 0.25},
                    {"node": 2}]}]}}})");
    return model.json["extensions"]["VRMC_springBone"];
  }
};

TEST_F(VrmSprings, FollowTheStandardsStepAndSettleBetweenStiffnessAndGravity) {
  version1();
  const Vec3d pull = Vec3d{3, -4, 0} * (1.0 / 60);
  const Vec3d first = normalize(Vec3d{1, 0, 0} + pull);
  EXPECT_THAT(tail_at(1), is_at(first, 1e-9));
  EXPECT_THAT(tail_at(2), is_at(normalize(first + (first - Vec3d{1, 0, 0}) * 0.75 + pull), 1e-9));
  EXPECT_THAT(tail_at(600), is_at({0.6, -0.8, 0}));
}

TEST_F(VrmSprings, Version1HasCapsulesAndACentreWhoseMotionIsNotFelt) {
  Json& springs = version1();
  const Vec3d still = tail_at(3);
  options.overrides = {R"(/objects/0/position={"keys": [[0, [0, 0, 0]], [3, [0, 0, 1]]]})"};
  EXPECT_LT(tail_at(3).z, 0.8);
  springs["springs"][0]["center"] = 0;
  EXPECT_THAT(tail_at(3), is_at(still + Vec3d{0, 0, 1}));

  springs.merge_patch(
      parse_json(R"({"colliderGroups": [{"colliders": [0]}], "colliders": [{"node": 0,
      "shape": {"capsule": {"offset": [0, -1, -2], "tail": [0, -1, 2], "radius": 1}}}]})"));
  springs["springs"][0]["colliderGroups"] = {0};
  EXPECT_THAT(tail_at(600), is_at({std::sqrt(0.75), -0.5, 1}, 0.02));
  springs["springs"][0]["colliderGroups"] = {1};
  EXPECT_THAT(error_of([&] { tail_at(0); }), HasSubstr("collider group"));
}

TEST_F(VrmSprings, Version0HasItsVectorsInUnitysAxes) {
  patch(
      R"({"extensions": {"VRM": {"secondaryAnimation": {"boneGroups": [{"bones": [1], "hitRadius": 0,
      "stiffiness": 3, "gravityPower": 4, "gravityDir": {"x": 0, "y": 0, "z": 1}}]}}}})");
  // The avatar is turned to face +Z, which is Unity's forward too.
  EXPECT_THAT(tail_at(600), is_at({-0.6, 0, 0.8}));
  Json& springs = model.json["extensions"]["VRM"]["secondaryAnimation"];
  springs["colliderGroups"] = parse_json(
      R"([{"node": 0, "colliders": [{"offset": {"x": 0, "y": 0, "z": 1}, "radius": 1}]}])");
  springs["boneGroups"][0]["colliderGroups"] = {0};
  EXPECT_THAT(tail_at(600), is_at({-std::sqrt(0.75), 0, 0.5}, 0.02));
}

TEST_F(Corpus, GodettesSpringsSwingWhenSheMovesAndThenSettle) {
  const Animator animator(
      read_scene(scene(fmt::format(R"("objects": [{{"mesh": "{}", "springs": true,
          "position": {{"keys": [[60, [0.5, 0, 0]], [66, [0, 0, 0]]]}}}}])",
                                   data("corpus/characters/Godette_vrm_v4.vrm").string())),
                 {}, options.warn));
  const Mesh settled = shape_of(animator, 400);
  EXPECT_GT(greatest_gap(shape_of(animator, 66), settled), 0.03);
  EXPECT_LT(greatest_gap(shape_of(animator, 401), settled), 1e-4);
}

}  // namespace
}  // namespace assay::test
