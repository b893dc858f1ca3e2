#include "materials/face.hpp"

#include "materials/discard.hpp"
#include "tests/materials/fixtures.hpp"

namespace assay::test {
namespace {

double sdf_threshold_oracle(const Rgba<float>& sdf) {
  return wide(sdf.a) > 0.0001 ? 0.5 * (wide(sdf.a) + 1) : 0.5 * wide(sdf.r);
}

/// `slack` is added to the difference of the thresholds.
double face_light_oracle(const Face& face, const Rgba<float>& sdf, double facing,
                         double slack = 0) {
  const double light_threshold = std::clamp(0.5 - 0.5 * facing + wide(face.threshold_offset),
                                            wide(face.threshold_min), wide(face.threshold_max));
  const double delta = (sdf_threshold_oracle(sdf) - light_threshold + slack) * wide(face.steepness);
  const double falloff = std::exp2(-49.828922 * std::abs(delta));
  const double lit_side = delta >= 0 ? 1 / (1 + falloff) : falloff / (1 + falloff);
  return std::lerp(wide(face.dark_end), wide(face.bright_end), lit_side);
}

Tracer<Traced> trace_sdf(const Face& face, const Rgba<float>& sdf, float facing) {
  Tracer<Traced> trace;
  main_sdf(face, as<Traced>(sdf), face_light_threshold<Traced>(face, facing), trace);
  return trace;
}

Tracer<Traced> trace_face(const Face& face, Vec2f uv, Vec3f sun, const Axes& head = {}) {
  Uniforms uniforms;
  uniforms.sun_direction = normalize(sun);
  uniforms.head = head;
  Tracer<Traced> trace;
  trace("albedo", shade(face, on_wall(uv), uniforms, trace).albedo);
  return trace;
}

TEST(Face, TheDefaultsAreTheCapturedValues) {
  const Face face;
  EXPECT_THAT((std::array{to_float(face.mirror), face.threshold_offset, face.steepness,
                          face.threshold_min, face.threshold_max, face.dark_end, face.bright_end}),
              ElementsAre(-1, 0, 100, 0.03F, 0.97F, 0, 1));
  EXPECT_TRUE(face.secondary.enabled);
}

TEST(Face, TheMainSdfAgreesWithTheOracle) {
  Random random(7);
  int on_the_slope = 0;
  for (int i = 0; i < 20000; ++i) {
    Face face;
    if (i % 2 == 1) {
      face.steepness = random.between(0, 10);
      face.threshold_offset = random.between(-0.1F, 0.1F);
      face.dark_end = random.between(0, 0.4F);
      face.bright_end = random.between(0.6F, 1);
    }
    const Rgba<float> sdf{random.between(0, 1), 0, 0, max(random.between(-1, 1), 0.0F)};
    const float facing =
        static_cast<float>(1 - 2 * sdf_threshold_oracle(sdf)) + random.between(-0.01F, 0.01F);
    const double found = traced(trace_sdf(face, sdf, facing), "face_light");
    // The slope reaches 864, so the rounding of the two thresholds is what counts.
    ASSERT_GE(found, face_light_oracle(face, sdf, wide(facing), -1e-7) - 3e-7);
    ASSERT_LE(found, face_light_oracle(face, sdf, wide(facing), 1e-7) + 3e-7);
    on_the_slope += static_cast<int>(found > 0.41 && found < 0.59);
  }
  EXPECT_GT(on_the_slope, 100);
}

TEST(Face, AlphaCountsOnlyAboveATenThousandth) {
  for (const float alpha : {0.0F, next_down(0.0001F), 0.0001F, next_up(0.0001F), 1.0F}) {
    const Rgba<float> sdf{0.4F, 0, 0, alpha};
    EXPECT_NEAR(traced(trace_sdf({}, sdf, 0), "sdf_threshold"), sdf_threshold_oracle(sdf), 1e-7);
  }
  EXPECT_LT(sdf_threshold_oracle({0.4F, 0, 0, 0.0001F}), 0.5);
  EXPECT_GT(sdf_threshold_oracle({0.4F, 0, 0, next_up(0.0001F)}), 0.5);
}

TEST(Face, AnExponentOfMinusThousandsGivesZeroAndATieGivesAHalf) {
  EXPECT_EQ(traced(trace_sdf({}, {0, 0, 0, 0}, -1), "face_light"), 0);
  EXPECT_EQ(traced(trace_sdf({}, {0, 0, 0, 1}, 1), "falloff"), 0);
  EXPECT_EQ(traced(trace_sdf({}, {0, 0, 0, 1}, 1), "face_light"), 1);
  EXPECT_EQ(traced(trace_sdf({}, {1, 0, 0, 0}, 0), "face_light"), 0.5);
}

TEST(Face, TheLightIsNormalisedInTwoPlanesOfTheHead) {
  Uniforms uniforms;
  uniforms.head = {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}};
  for (const Vec3f& sun : {normalize(Vec3f{1, 2, 3}), Vec3f{0, 1, 0}, Vec3f{3e-5F, 1, 4e-5F}}) {
    uniforms.sun_direction = sun;
    const auto [across, upright] = local_light<Traced>(uniforms);
    const double level = std::max(std::hypot(wide(sun.z), wide(sun.x)), 0.0001);
    EXPECT_NEAR(value(across.x), -wide(sun.z) / level, 1e-6);
    EXPECT_NEAR(value(across.y), wide(sun.x) / level, 1e-6);
    EXPECT_NEAR(value(upright.y), wide(sun.x) / std::hypot(wide(sun.y), wide(sun.x)), 1e-6);
  }
}

TEST(Face, MirrorFollowsTheLightOrIsForced) {
  const auto u_read = [](int mirror, float sun_x) {
    Face face;
    face.sdf = uv_texture();
    face.mirror = mirror;
    return traced(trace_face(face, {0.25F, 0.5F}, {sun_x, 0, 0.1F}), "sdf");
  };
  EXPECT_THAT((std::array{u_read(0, 1), u_read(0, -1), u_read(-1, -1), u_read(1, 1)}),
              ElementsAre(0.25, 0.75, 0.25, 0.75));
}

TEST(Face, TheSecondaryBandOpensBetweenBlueAndGreenWithAPhaseForEachSide) {
  const SecondarySdf params{.scale = {1, 2}, .offset = {0, 0.5F}};
  const auto band = [&](float u, float light_threshold) {
    Tracer<Traced> trace;
    return value(
        secondary_sdf<Traced>(params, {0.0F, 0.7F, 0.3F, 0.0F}, u, light_threshold, trace));
  };
  EXPECT_THAT((std::array{band(0.4F, 0.2F), band(0.4F, 0.4F), band(0.4F, 0.8F)}),
              ElementsAre(0, 1, 0));
  EXPECT_NEAR(band(0.4F, 0.305F), 0.5, 1e-4);
  EXPECT_THAT((std::array{band(0.5F, 0.35F), band(0.5F, 0.5F), band(0.5F, 1)}),
              ElementsAre(0, 1, 1));
}

Vec2<double> atlas_oracle(const Expression& e, Vec2f uv, double time) {
  const ExpressionHalf& half = uv.x < 0.5F ? e.left : e.right;
  const double x = (wide(uv.x) - 0.5 - wide(half.offset.x)) * wide(half.scale.x);
  const double y = (wide(uv.y) - 0.5 - wide(half.offset.y)) * wide(half.scale.y);
  const double turned = std::atan2(y, half.mirror ? -x : x) +
                        (wide(e.angle) + wide(e.speed) * time) * std::numbers::pi / 180;
  const double u = std::clamp(0.5 + std::hypot(x, y) * std::cos(turned), 0.0, 1.0);
  const double v = std::clamp(0.5 + std::hypot(x, y) * std::sin(turned), 0.0, 1.0);
  const auto [row, column] = std::div(e.index, e.columns);
  return {(column + u) / e.columns, 1 - (row + 1 - v) / e.rows};
}

TEST(Expression, TheAtlasLookupAgreesWithTheOracle) {
  Random random(8);
  const auto pair = [&](float low, float high) {
    return Vec2f{random.between(low, high), random.between(low, high)};
  };
  for (int i = 0; i < 2000; ++i) {
    Expression e;
    e.columns = 1 + random.below(5);
    e.rows = 1 + random.below(5);
    e.index = random.below(e.columns * e.rows);
    e.left = {pair(-0.3F, 0.3F), pair(0.5F, 3), random.below(2) == 0};
    e.right = {pair(-0.3F, 0.3F), pair(0.5F, 3), random.below(2) == 0};
    e.angle = random.between(-180, 180);
    e.speed = random.between(-90, 90);
    const Vec2f uv = i == 0 ? Vec2f{0.5F, 0.5F} : pair(0, 1);
    Tracer<Traced> halves;
    const Vec2<Traced> found = atlas_uv(e, e.index, expression_uv(e, as<Traced>(uv), 1.5F, halves));
    ASSERT_NEAR(value(found.x), atlas_oracle(e, uv, 1.5).x, 3e-6);
    ASSERT_NEAR(value(found.y), atlas_oracle(e, uv, 1.5).y, 3e-6);
  }
}

TEST(Expression, TheSecondCellGoesOverTheFirstAndBothOverTheFace) {
  Face face;
  face.color = {0, 0, 1};
  face.expression.columns = 2;
  face.expression.second_index = 1;
  face.expression.atlas = float_texture({2, 1}, [](int x, int) {
    return x == 0 ? Rgba<float>{1, 0, 0, 0.5F} : Rgba<float>{0, 1, 0, 0.25F};
  });
  const Tracer<Traced> trace = trace_face(face, {0.5F, 0.5F}, {0, 0, 1});
  const double alpha = 0.5 + 0.25 * 0.5;
  expect_near({traced(trace, "albedo", 0), traced(trace, "albedo", 1), traced(trace, "albedo", 2)},
              {0.75 * alpha, 0.25 * alpha, 1 - alpha});
}

TEST(Dither, EachOfTheSixteenCellsDiscardsBelowItsOwnFade) {
  constexpr std::array matrix{1, 13, 4, 16, 9, 5, 12, 8, 3, 15, 2, 14, 11, 7, 10, 6};
  for (int pixel = 0; pixel < 64; ++pixel) {
    const int x = 4000 + pixel % 8;
    const int y = 2000 + pixel / 8;
    const int m = matrix[y % 4 * 4 + x % 4];
    for (const double step : {-0.3, -1e-6, 1e-6, 0.3}) {
      const auto fade = static_cast<float>((m + 0.01) / 17 + step);
      Tracer<Traced> trace;
      EXPECT_EQ(any(survives_dither<Traced>(fade, {to_float(x), to_float(y)}, trace)),
                17 * wide(fade) - m - 0.01 >= 0);
      EXPECT_EQ(traced(trace, "m"), m);
    }
  }
}

TEST(Dither, ItStartsBelowAFadeOfNinetyFivePerCent) {
  Common material;
  material.fade = 0.95F;
  EXPECT_FALSE(dithers(material));
  material.fade = next_down(0.95F);
  EXPECT_TRUE(dithers(material));
}

}  // namespace
}  // namespace assay::test
