// The formulas of the stages that run across the screen.
#include "core/codes.hpp"
#include "materials/final.hpp"
#include "materials/taa.hpp"
#include "tests/materials/fixtures.hpp"

namespace assay::test {
namespace {

TEST(Motion, EveryCodeDecodesAsTheOracleDoesAndEncodesBack) {
  for (int code = 0; code < 1024; ++code) {
    const double q = code / 1023.0 - 0.498039216;
    const auto motion = decode_motion<Traced>(decode_unorm<10>(code));
    ASSERT_NEAR(value(motion), std::copysign(4 * q * q, q), 3e-7);
    ASSERT_EQ(encode_unorm<10>(encode_motion(motion)[0].value, neutral_profile), code);
  }
}

TEST(Motion, StandingStillIsCode509WhichIsNotQuiteStill) {
  EXPECT_EQ(encode_unorm<10>(encode_motion<Traced>(0.0F)[0].value, neutral_profile), 509);
  EXPECT_NEAR(value(decode_motion<Traced>(decode_unorm<10>(509))),
              -4 * std::pow(127 / 255.0 - 509 / 1023.0, 2), 1e-10);
}

/// Red is the column's number, and green the square of the row's.
struct Parabola {
  static auto block(const Traced& x, const Traced& y, Tracer<Traced>& /*trace*/) {
    return [x, y](int i, int j) {
      return Vec3<Traced>{x + to_float(i), (y + to_float(j)) * (y + to_float(j)), 0.0F};
    };
  }
};

TEST(Taa, CatmullRomReproducesAParabola) {
  Tracer<Traced> trace;
  expect_near(value(sample_catmull_rom<Traced>(Parabola{}, {0.3F, 0.45F}, {16, 16}, trace)[0]),
              {4.3, 6.7 * 6.7, 0}, 2e-5);
}

class TaaResolve : public ::testing::Test {
 protected:
  TaaResolve() {
    // The corners make a box wide enough for any history.
    around.fill({to_ycocg(grey(Traced(1.0F))), 0.5F, {0.0F, 0.0F}});
    around[0].ycocg = grey(Traced(-500.0F));
    around[8].ycocg = grey(Traced(500.0F));
  }

  Vec3d resolve(Temporal temporal = Temporal::normal) {
    const TaaInput<Traced> input{
        grey(Traced(1.0F)), {0.5F, 0.5F}, to_float(static_cast<int>(temporal))};
    return value(resolve_taa(0.75F, input, around, Parabola{}, {16, 16}, trace));
  }

  Neighbourhood<TaaPixel<Traced>> around;
  Tracer<Traced> trace;
};

TEST_F(TaaResolve, HistoryIsReadAtUvMinusTheNearestNeighboursMotion) {
  around[2] = {around[2].ycocg, 0.25F, {0.125F, -0.25F}};
  expect_near(resolve(), {0.25 + 0.75 * 5.5, 0.25 + 0.75 * 11.5 * 11.5, 0.25}, 1e-4);
}

TEST_F(TaaResolve, TheCategorysHighBitsAndTheScreensSidesLimitTheHistory) {
  EXPECT_NEAR(resolve(Temporal::responsive).x, 1 + 0.375 * 6.5, 1e-5);
  EXPECT_EQ(resolve(Temporal::off).x, 1);
  around[4] = {around[4].ycocg, 0.0F, {0.51F, 0.0F}};
  EXPECT_EQ(resolve().x, 1);
}

TEST_F(TaaResolve, HistoryUnlikeAnyNeighbourIsClippedAway) {
  around.fill(around[4]);
  expect_near(resolve(), {1, 1, 1}, 0.005);
}

TEST(Edge, ALonePixelIsBlendedByItsCategorysStrength) {
  const auto filtered = [](int own, int others) {
    Neighbourhood<EdgePixel<Traced>> around;
    around.fill({grey(Traced(0.0F)), 0.0F, decode_unorm<8>(others)});
    around[4] = {grey(Traced(1.0F)), 1.0F, decode_unorm<8>(own)};
    Tracer<Traced> trace;
    return value(filter_edge({0.5F, 1}, around, trace).x);
  };
  EXPECT_THAT((std::array{filtered(5, 5), filtered(1, 1), filtered(4, 1), filtered(4, 4)}),
              ElementsAre(0.5, 0.75, 0.75, 1));
}

TEST(Edge, AStraightRunStaysCrispAndItsStepIsBlended) {
  const auto filtered = [](const Neighbourhood<float>& greys) {
    Neighbourhood<EdgePixel<Traced>> around;
    std::ranges::transform(greys, around.begin(), [](float level) {
      return EdgePixel<Traced>{grey(Traced(level)), level, decode_unorm<8>(5)};
    });
    Tracer<Traced> trace;
    return value(filter_edge({}, around, trace).x);
  };
  EXPECT_NEAR(filtered({0, 0, 0, 1, 1, 1, 1, 1, 1}), 1, 1e-6);
  EXPECT_NEAR(filtered({0, 0, 0, 1, 1, 1, 0, 0, 0}), 1, 1e-6);
  EXPECT_NEAR(filtered({0, 0, 0, 1, 1, 0, 1, 1, 1}), 0.75, 1e-6);
}

TEST(Final, TheCurveIsStraightToTheShoulderAndThenBendsTowardsOne) {
  Tracer<Traced> trace;
  expect_near(value(tone_map<Traced>({2, 0.5F}, {0.2F, 0.5F, 1e4F}, trace)), {0.4, 0.75, 1}, 2e-5);
}

}  // namespace
}  // namespace assay::test
