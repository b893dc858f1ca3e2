#include "core/range.hpp"
#include "core/traced.hpp"
#include "tests/support/support.hpp"

namespace assay::test {
namespace {

template <Number T>
T mixed_formula(const T& a, const T& b) {
  const T wave = sin(a * 3.0F) * cos(b) + exp2(a) - log2(abs(b) + 0.1F);
  return select(a < b, wave / (b * b + 0.5F), sqrt(abs(wave)) - floor(b)) + min(a, -b);
}

TEST(Range, HoldsEveryResultForInputsInsideIt) {
  Random random(6);
  for (int i = 0; i < 20000; ++i) {
    const Vec2f low{random.between(-3, 3), random.between(-3, 3)};
    const float width = exp2(random.between(-20, 1));
    const Interval bounds =
        mixed_formula<Range>(Interval{low.x, low.x + width}, Interval{low.y, low.y + width})[0];
    const auto inside =
        mixed_formula<Traced>(low.x + random.between(0, width), low.y + random.between(0, width));
    ASSERT_TRUE(bounds.contains(inside[0].value)) << i;
  }
}

TEST(Range, ExactInputsGiveANarrowResult) {
  const Interval bounds = mixed_formula<Range>(0.3F, 1.7F)[0];
  // Nearly all of it is what the APIs allow `sin` and `cos`.
  EXPECT_LT(bounds.high - bounds.low, wave_error);
}

TEST(Range, AnUndecidedBranchHoldsBothSides) {
  const Interval bounds = select(Range(Interval{0, 2}) < 1.0F, Range(5.0F), Range(-7.0F))[0];
  EXPECT_EQ(bounds.low, -7);
  EXPECT_EQ(bounds.high, 5);
}

TEST(Traced, RemembersWhichOperationFirstLeftTheFiniteNumbers) {
  const Traced zero = 0.0F;
  EXPECT_STREQ((sqrt(zero - 1.0F) * 2.0F + 1.0F)[0].origin.operation, "sqrt");
  EXPECT_STREQ((1.0F / zero - 1.0F / zero)[0].origin.operation, "divide");
  EXPECT_STREQ(saturate(zero / zero)[0].origin.operation, "divide");
  EXPECT_EQ((1.0F / (1.0F / zero))[0].origin.operation, nullptr);
}

TEST(Traced, KnowsHowNearABranchWasToFlipping) {
  const Traced x = 1.0F;
  EXPECT_EQ((x < 1.25F)[0].margin, 0.25F);
  EXPECT_EQ(((x < 1.25F) & (x < 3.0F))[0].margin, 0.25F);
  EXPECT_EQ(((x < 1.25F) | (x < 3.0F))[0].margin, 2);
}

TEST(Derivatives, FineOnesFollowTheRowAndCoarseOnesTheCorner) {
  const Quad<float> values{1, 2, 4, 8};
  EXPECT_THAT(ddx(values, Derivatives::fine).lanes, ElementsAre(1, 1, 4, 4));
  EXPECT_THAT(ddy(values, Derivatives::fine).lanes, ElementsAre(3, 6, 3, 6));
  EXPECT_THAT(ddx(values, Derivatives::coarse).lanes, ElementsAre(1, 1, 1, 1));
  EXPECT_THAT(ddy(values, Derivatives::coarse).lanes, ElementsAre(3, 3, 3, 3));
}

}  // namespace
}  // namespace assay::test
