// The wind field, what it turns, and vegetation.
#include "tests/support/deforming.hpp"

namespace assay::test {
namespace {

using testing::Each;

WindField calm_field() {
  WindField field;
  field.extent = {0, 16};
  field.gust_strength = {0, 0};
  return field;
}

TEST(WindFields, ASwipeAddsItsVelocityTimesItsFactorAndMovesNothingUpwind) {
  for (const float side : {1.0F, -1.0F}) {
    WindField field = calm_field();
    field.swipes = {{{0, 8 + 0.5F * side}, {0.5F, 8 + 2.5F * side}, 0.25F}};
    WindCells cells = step_wind({}, field, 0, 1);
    EXPECT_DOUBLE_EQ(wind_at(cells, field, 8 + 0.5 * wide(side)), 4 * 0.25 * wide(side));
    double far_downwind = 0;
    for (int step = 2; step < 2000; ++step) {
      cells = step_wind(cells, field, 0, step);
      ASSERT_THAT(std::span(cells).subspan(side > 0 ? 0 : 8, 8), Each(0.0));
      far_downwind = std::max(far_downwind, wide(side) * cells[side > 0 ? 15 : 0]);
    }
    EXPECT_GT(far_downwind, 0.5);
    EXPECT_THAT(cells, Each(testing::DoubleNear(0, 1e-9)));
  }
}

TEST(WindFields, GustsStartAtBothEndsAndTravelInwardsLaterAndWeaker) {
  WindField field;
  field.gust_interval = 100;
  WindCells cells{};
  // For each cell, the strongest wind of each sign, and its step.
  std::array<std::array<std::pair<double, int>, 16>, 2> peaks{};
  for (int step = 1; step < 6000; ++step) {
    cells = step_wind(cells, field, 3, step);
    for (std::size_t i = 0; i < 16; ++i) {
      peaks[0][i] = std::max(peaks[0][i], {cells[i], step});
      peaks[1][i] = std::max(peaks[1][i], {-cells[15 - i], step});
    }
  }
  for (const auto& inwards : peaks) {
    EXPECT_GT(inwards[15].first, 0.01);
    for (std::size_t i = 1; i < 16; ++i) {
      EXPECT_LT(inwards[i].first, inwards[i - 1].first);
      EXPECT_GT(inwards[i].second, inwards[i - 1].second);
    }
  }
}

using Breezes = Deforming;

TEST_F(Breezes, ASwipeMovesTheChainAndCardDownwindAndNotThoseUpwind) {
  change(R"({"bones": [{"name": "a"}, {"name": "b", "parent": 0, "position": [0, -1, 0]}]})");
  change_mesh(R"({"bone": "b"})");
  const auto moved = [&](double x, std::string_view keys) {
    const Animator animator = open(rigged(
        fmt::format(R"("position": [{}, 0, 0], {})", x, keys),
        R"("wind_field": {"gust_strength": [0, 0], "swipes": [{"from": [0, 0.01], "to": [0.2, 0.4]}]})"));
    return greatest_gap(shape_of(animator, 30), shape_of(animator, 0));
  };
  for (const char* const keys :
       {R"("dynamic_bones": [{"roots": ["a"], "wind": 9}])", R"("cards": [{}])"}) {
    EXPECT_GT(moved(0.5, keys), 0.01) << keys;
    EXPECT_EQ(moved(-0.1, keys), 0) << keys;
  }
}

TEST_F(Breezes, ACardEndsFacingTheCameraAndItsSpringGrowsWithTheAngle) {
  const auto normal = [&](int degrees, int frame) {
    const fs::path input = rigged(fmt::format(R"("cards": [{{"angle": {}}}])", degrees),
                                  R"("camera": {"position": [3, 1, 4]})");
    return as<double>(shape_of(open(input), frame).normals[0].xyz());
  };
  EXPECT_THAT(normal(90, 0), is_at({0.8, 0, -0.6}));
  EXPECT_THAT(normal(170, 1200), is_at({0.6, 0, 0.8}));
  const auto share_left = [&](int degrees) {
    return std::acos(dot(normal(degrees, 10), Vec3d{0.6, 0, 0.8})) * 180 / std::numbers::pi /
           degrees;
  };
  // A damped oscillator with a rate of 12 and a drag of 2, after a sixth of a second.
  const double turn = std::sqrt(11.0) / 6;
  EXPECT_NEAR(share_left(5),
              std::exp(-1.0 / 6) * (std::cos(turn) + std::sin(turn) / std::sqrt(11.0)), 0.015);
  EXPECT_LT(share_left(150), share_left(5) - 0.2);
}

TEST_F(Breezes, EntriesEaseOutAndStartOneAfterAnother) {
  const std::string object =
      R"({"mesh": "wall.obj", "entry": {"from": [0, 0, 8], "duration": 1, "stagger": 0.5}})";
  const Animator animator =
      open(scene(fmt::format(R"("frame_rate": 2, "objects": [{0}, {0}])", object)));
  const std::array<float, 5> depths{8, 8, 1, 0, 0};
  for (int frame = 0; frame < 4; ++frame) {
    EXPECT_EQ(shape_of(animator, frame, 0).positions[0].z, depths[frame + 1]);
    EXPECT_EQ(shape_of(animator, frame, 1).positions[0].z, depths[frame]);
  }
}

class Plants : public Deforming {
 protected:
  Plants() { change_mesh(R"({"positions": [0, 0, 0, 0, 1, 0, 0, 3, 0]})"); }

  Mesh swaying(std::string_view sway, int frame, std::string_view object = "") {
    return shape_of(open(rigged(fmt::format(R"({} "sway": {{{}}})", object, sway),
                                R"("wind": {"direction": [0, 0, 3], "strength": 2})")),
                    frame);
  }

  static Vec3d leaning(double height, double degrees) {
    const double angle = degrees * std::numbers::pi / 180;
    return Vec3d{0, std::cos(angle), std::sin(angle)} * height;
  }
};

TEST_F(Plants, BendDownwindByTheirHeightHoweverTheyAreTurned) {
  const std::string_view keys = R"("height": 2, "bend": 20, "bend_frequency": 1, "flutter": 0)";
  for (const auto& [frame, swell] : {std::pair(0, 0.6), {15, 1.0}, {45, 0.2}}) {
    EXPECT_THAT(swaying(keys, frame, R"("rotation": [0, 70, 0],)").positions,
                ElementsAre(is_at({0, 0, 0}), is_at(leaning(1, 20 * swell)),
                            is_at(leaning(3, 40 * swell))));
  }
  EXPECT_THAT(swaying(keys, 15).normals[2], is_at(leaning(1, 130)));
}

TEST_F(Plants, ASkinnedOneBendsAsItStandsAndNotAsItsVerticesAreStored) {
  change_mesh(
      R"({"positions": [0, 0, 0, 0, 0, -1, 0, 0, -3], "skin": {"bones": [0], "indices": [0, 0, 0],
      "weights": [1, 1, 1], "bind_poses": [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1]}})");
  const std::string_view keys = R"("height": 2, "bend": 20, "bend_frequency": 1, "flutter": 0)";
  EXPECT_THAT(swaying(keys, 15).positions[1], is_at(leaning(1, 20)));
}

TEST_F(Plants, RedBendsAndGreenFluttersOnlyLeaves) {
  EXPECT_THAT(error_of([&] { swaying(R"("amplitude": "color")", 0); }),
              HasSubstr("no vertex colours"));
  change_mesh(R"({"colors": [0, 0.5, 0, 1, 0, 0, 0, 0, 0]})");
  const std::string keys =
      R"("amplitude": "color", "bend": 25, "bend_frequency": 0, "flutter": 0.1, "flutter_frequency": 1)";
  EXPECT_THAT(swaying(keys, 15).positions,
              ElementsAre(is_at({0.1, 0.1, 0.1}), is_at(leaning(1, 30)), is_at({0, 3, 0})));
  EXPECT_THAT(swaying(keys + R"(, "leaves": [])", 15).positions[0], is_at({0, 0, 0}));
}

}  // namespace
}  // namespace assay::test
