// The realistic eye and the mouth.
#include <numbers>

#include "animation/animator.hpp"
#include "tests/materials/fixtures.hpp"
#include "tests/support/scenes.hpp"

namespace assay::test {
namespace {

constexpr double half_turn = std::numbers::pi;

template <std::size_t Count>
double solid_angle_of(const std::array<Vec3f, Count>& points) {
  std::array<Vec3<Traced>, Count> corners;
  std::ranges::transform(points, corners.begin(),
                         [](const Vec3f& p) { return as<Traced>(normalize(p)); });
  return value(solid_angle(corners));
}

TEST(Mouth, AnOctantIsHalfOfPiAndTheOtherOrderIsTheRestOfTheSphere) {
  const Vec3f x{1, 0, 0};
  const Vec3f y{0, 1, 0};
  const Vec3f z{0, 0, 1};
  EXPECT_NEAR(solid_angle_of(std::array{x, z, y}), half_turn / 2, 1e-6);
  EXPECT_NEAR(solid_angle_of(std::array{x, y, z}), 3.5 * half_turn, 2e-6);
}

TEST(Mouth, ConcaveLipsAgreeWithAFanOfTriangles) {
  Random random(6);
  for (int trial = 0; trial < 200; ++trial) {
    std::array<Vec3f, 6> lips{};
    for (int i = 0; i < 6; ++i) {
      const float reach = random.between(0.2F, 1.5F);
      lips[i] = {reach * sin(to_float(i) * pi / 3), reach * cos(to_float(i) * pi / 3), 1};
    }
    // Van Oosterom and Strackee's formula, for each triangle with the axis.
    double exact = 0;
    for (int i = 0; i < 6; ++i) {
      const Vec3d a = normalize(as<double>(lips[i]));
      const Vec3d b = normalize(as<double>(lips[(i + 1) % 6]));
      exact -= 2 * std::atan2(cross(a, b).z, 1 + dot(a, b) + a.z + b.z);
    }
    EXPECT_NEAR(solid_angle_of(lips), exact, 1e-3);
  }
}

TEST(HumanEye, ARayIsBentBySnellsLawInTheCorneaAndThenInTheHumour) {
  HumanEye eye;
  eye.cornea = {0.15F, 0.05F, 1.6F, 1.3F};
  const double incidence = 0.7;
  const Vec3d ray{std::sin(incidence), 0, -std::cos(incidence)};
  const auto slope = [&](double index) { return std::tan(std::asin(ray.x / index)); };
  Tracer<Traced> trace;
  const Vec2<Traced> uv = iris_place(eye, Vec2<Traced>{0.0F, 0.0F}, as<Traced>(as<float>(ray)),
                                     Vec3<Traced>{0.0F, 0.0F, 1.0F}, trace);
  const double hit = 0.05 * slope(1.6) + 0.1 * slope(1.3);
  EXPECT_NEAR(traced(trace, "iris_hit"), hit, 1e-6);
  EXPECT_NEAR(value(uv.x), 0.5 + 0.5 * hit / 0.25, 1e-6);
  EXPECT_NEAR(value(uv.y), 0.5, 1e-6);
}

TEST(HumanEye, ThePupilsRimAndMiddleMoveAndTheIrissRimStays) {
  const auto u = [](const Pupil& pupil, float x) {
    return value(painted_place(pupil, Vec2<Traced>{x, 0.0F}).x);
  };
  EXPECT_NEAR(u({0.6F, 0.3F, {0, 0}}, 0.6F), 0.65, 1e-6);
  EXPECT_NEAR(u({0.6F, 0.3F, {0.25F, 0}}, 0.2F), 0.5, 1e-6);
  EXPECT_NEAR(u({0.6F, 0.3F, {0.25F, 0}}, 1), 1, 1e-6);
}

TEST(Eyelids, AreASuperGaussianThatFallsToOneOverEAtTheirMargins) {
  const Eyelids lids{0.9F, {2, 7}, 1.5F};
  Random random(2);
  for (int trial = 0; trial < 100; ++trial) {
    const Vec3f direction = random.direction();
    const auto [x, y, z] = as<double>(direction);
    EXPECT_NEAR(value(past_eyelids(lids, as<Traced>(direction))),
                0.9 * std::max(z, 0.0) * std::exp(-std::pow(2 * x * x + 7 * y * y, 1.5)), 1e-5);
  }
  Eyelids fitted;
  fitted.fit({{{-0.8F, 0, 0.6F}, {0.8F, 0, 0.6F}, {0, 0.28F, 0.96F}, {0, -0.28F, 0.96F}}});
  EXPECT_NEAR(value(past_eyelids(fitted, Vec3<Traced>{0.8F, 0.0F, 0.6F})), 0.6 / std::numbers::e,
              1e-5);
  EXPECT_NEAR(value(past_eyelids(fitted, Vec3<Traced>{0.0F, 0.28F, 0.96F})), 0.96 / std::numbers::e,
              1e-5);
}

template <class Kind>
Kind first_material(const Frame& frame) {
  return std::get<Kind>(
      *std::ranges::find(frame.materials, material_index(Kind::type), &Material::index));
}

TEST_F(Scenes, AnchorsFollowTheTakesJawAndTheBlink) {
  const Animator animator(read_scene(source_file("scenes/digital-human.json"), {}, options.warn));
  const auto gape = [&](int frame) {
    const std::array<Vec3f, 6> lips = first_material<Mouth>(animator.frame(frame)).lips.value();
    return lips[1].y - lips[5].y;
  };
  EXPECT_NEAR(gape(0), 0.003, 1e-5);
  EXPECT_GT(gape(12), 0.018);
  const auto narrowness = [&](int frame) {
    return first_material<HumanEye>(animator.frame(frame)).eyelids.sharpness.y;
  };
  EXPECT_GT(narrowness(4), 10 * narrowness(0));
}

TEST_F(Scenes, MirroredLipsStillGoClockwise) {
  const auto lips = [&](const std::vector<std::string>& overrides) {
    const Animator animator(
        read_scene(source_file("scenes/digital-human.json"), overrides, options.warn));
    const std::array<Vec3f, 6> own = first_material<Mouth>(animator.frame(12)).lips.value();
    return cross(own[2] - own[0], own[4] - own[0]).z;
  };
  EXPECT_LT(lips({}), 0);
  EXPECT_LT(lips({"/objects/0/scale=[-1, 1, 1]", "/objects/2/position/0=-0.031",
                  "/objects/3/position/0=0.031"}),
            0);
}

TEST_F(Scenes, AnEyesAnchorsThatGoAroundItsRimAreRefused) {
  EXPECT_THAT(error_in(scene(R"("objects": [{"mesh": "wall.obj", "material": {"type": "human_eye"},
      "anchors": {"points": [[-0.8, 0, 0.6], [0, 0.3, 0.9], [0.8, 0, 0.6], [0, -0.3, 0.9]]}}])")),
              HasSubstr("the eye's corners"));
}

TEST_F(Scenes, AnchorsOfTheWrongCountOrForNoMaterialAreRefused) {
  const auto error_with = [&](const char* type) {
    return error_in(
        scene(fmt::format(R"("objects": [{{"mesh": "wall.obj", "material": {{"type": "{}"}},
        "anchors": {{"points": [[0, 0, 0]]}}}}])",
                          type)));
  };
  EXPECT_THAT(error_with("mouth"), AllOf(HasSubstr("\"wall\""), HasSubstr("6 anchors")));
  EXPECT_THAT(error_with("human_eye"), HasSubstr("4 anchors"));
  EXPECT_THAT(error_with("body"), HasSubstr("none of its materials follows"));
}

}  // namespace
}  // namespace assay::test
