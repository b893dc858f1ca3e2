#include "core/math.hpp"

#include <cmath>

#include "core/matrix.hpp"
#include "tests/support/support.hpp"

namespace assay::test {
namespace {

double ulps_off(float found, double exact) {
  const int exponent = std::max(std::ilogb(exact), -126);
  return std::abs(wide(found) - exact) / std::ldexp(1.0, exponent - 23);
}

/// The worst of `error` over a million seeded points.
double worst(float low, float high, const std::function<double(float)>& error) {
  Random random(1);
  double most = 0;
  for (int i = 0; i < 1'000'000; ++i) {
    const double next = error(random.between(low, high));
    most = std::isnan(next) || next > most ? next : most;
  }
  return most;
}

void expect_at_most(const std::string& name, double found, double limit) {
  report(name, found);
  EXPECT_LE(found, limit) << name;
}

TEST(Math, Exp2AndLog2AreWithinTheirStatedUlps) {
  const auto exp2_error = [](float x) { return ulps_off(exp2(x), std::exp2(wide(x))); };
  const auto log2_error = [](float x) { return ulps_off(log2(x), std::log2(wide(x))); };
  expect_at_most("exp2_ulp", std::max(worst(-150, 127, exp2_error), worst(-1, 1, exp2_error)), 1.5);
  expect_at_most("log2_ulp",
                 std::max(worst(0.5F, 2, log2_error),
                          worst(-148, 127, [&](float x) { return log2_error(exp2(x)); })),
                 4);
}

TEST(Math, PowIsAsGoodAsItsProductAllows) {
  const auto error = [](float y) {
    return worst(0.5F, 1, [y](float x) { return ulps_off(pow(x, y), std::pow(wide(x), wide(y))); });
  };
  expect_at_most("pow_5_ulp", error(5), 12);
  expect_at_most("pow_100_ulp", error(100), 200);
}

TEST(Math, TrigonometryIsWithinItsStatedError) {
  const auto both = [](float x) {
    return std::max(ulps_off(sin(x), std::sin(wide(x))), ulps_off(cos(x), std::cos(wide(x))));
  };
  expect_at_most("sin_cos_ulp", std::max(worst(-4, 4, both), worst(-8192, 8192, both)), 3);
  expect_at_most("tan_ulp",
                 worst(-4, 4, [](float x) { return ulps_off(tan(x), std::tan(wide(x))); }), 4);
  expect_at_most("atan2_ulp",
                 worst(-4, 4,
                       [](float angle) {
                         const Vec2f at{cos(angle), sin(angle)};
                         return ulps_off(atan2(at.y, at.x), std::atan2(wide(at.y), wide(at.x)));
                       }),
                 4);
  expect_at_most("quick_acos_ulp",
                 worst(-1, 1, [](float x) { return ulps_off(quick_acos(x), std::acos(wide(x))); }),
                 5);
  expect_at_most("asin_acos_ulp",
                 worst(-1, 1,
                       [](float x) {
                         return std::max(ulps_off(asin(x), std::asin(wide(x))),
                                         ulps_off(acos(x), std::acos(wide(x))));
                       }),
                 5);
}

TEST(Math, PowersOfTwoAreExact) {
  for (int power = -149; power <= 127; ++power) {
    EXPECT_EQ(exp2(to_float(power)), std::ldexp(1.0F, power));
    EXPECT_EQ(log2(std::ldexp(1.0F, power)), to_float(power));
  }
}

TEST(Math, TheEndsOfEachDomainGiveWhatAGpuWould) {
  EXPECT_EQ(exp2(-5000.0F), 0);
  EXPECT_EQ(exp2(-infinity), 0);
  EXPECT_EQ(exp2(128.0F), infinity);
  EXPECT_EQ(log2(0.0F), -infinity);
  EXPECT_EQ(log2(infinity), infinity);
  EXPECT_EQ(pow(0.0F, 2.0F), 0);
  EXPECT_EQ(pow(0.0F, 0.0F), 1);
  EXPECT_EQ(atan2(0.0F, 0.0F), 0);
  for (const float x : {log2(-1.0F), pow(-1.0F, 2.0F), exp2(std::nanf("")), sin(9000.0F)}) {
    EXPECT_TRUE(std::isnan(x));
  }
}

TEST(Matrix, AnglesInDegreesAreGoodToDoublePrecision) {
  for (int step = -2000; step <= 2000; ++step) {
    const double degrees = step * 0.37;
    const auto [sine, cosine] = sin_cos_degrees(degrees);
    EXPECT_NEAR(sine, std::sin(degrees * std::numbers::pi / 180), 1e-14);
    EXPECT_NEAR(cosine, std::cos(degrees * std::numbers::pi / 180), 1e-14);
  }
  const Vec3d turned = transform_direction(euler_rotation({0, 90, 0}), {0, 0, 1});
  EXPECT_THAT((std::array{turned.x, turned.y, turned.z}), ElementsAre(1, 0, 0));
}

TEST(Matrix, NormalsStayAtRightAnglesToAStretchedSurface) {
  const Matrix m = euler_rotation({10, 20, 30}) * compose({1, 2, 3}, {0, 0, 0, 1}, {2, -0.5, 7});
  const Vec3d normal = transform_direction(normal_matrix(m), {1, 1, 1});
  EXPECT_NEAR(dot(normal, transform_direction(m, {1, -1, 0})), 0, 1e-12);
  EXPECT_NEAR(dot(normal, transform_direction(m, {0, 1, -1})), 0, 1e-12);
  EXPECT_GT(dot(normal, transform_direction(m, {1, 1, 1})), 0);
}

}  // namespace
}  // namespace assay::test
