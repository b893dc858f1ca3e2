#include "materials/sensor.hpp"

#include "tests/materials/fixtures.hpp"

namespace assay::test {
namespace {

using Column = ProbeColumn<float>;

ProbeColumn<Traced> spread_out(const Column& probes) {
  ProbeColumn<Traced> column;
  std::ranges::transform(probes, column.begin(),
                         [](const Rgba<float>& probe) { return as<Traced>(probe); });
  return column;
}

Vec2<double> shadow_oracle(Vec2<double> old, const Column& probes) {
  std::vector<Rgba<float>> valid;
  std::ranges::copy_if(probes, std::back_inserter(valid),
                       [](const Rgba<float>& probe) { return probe.a > 0.001F; });
  if (valid.empty()) return old;
  double mean = 0;
  for (const Rgba<float>& probe : valid) mean += wide(probe.r) / static_cast<double>(valid.size());
  const double control = wide(valid.back().a);
  const double deviation = control * (mean - 0.5);
  const double old_trend = old.y - 0.5;
  const double new_trend =
      old_trend + deviation * (std::pow(1.001 - std::abs(old_trend), 10) + 0.01);
  const auto unit = [](double x) { return std::clamp(x, 0.0, 1.0); };
  if (control > 999) return {unit(deviation), unit(deviation)};
  return {unit(old.x + new_trend), unit(new_trend + 0.5)};
}

void expect_shadow_update(Vec2f old, const Column& probes, double tolerance) {
  Tracer<Traced> trace;
  const Rgba<Traced> found =
      update_shadow<Traced>({old.x, old.y, 0.0F, 0.0F}, spread_out(probes), trace);
  const Vec2<double> exact = shadow_oracle(as<double>(old), probes);
  EXPECT_NEAR(value(found.r), exact.x, tolerance);
  EXPECT_NEAR(value(found.g), exact.y, tolerance);
}

TEST(Sensor, TheShadowUpdateAgreesWithTheOracle) {
  Random random(13);
  for (int i = 0; i < 5000 && !HasFailure(); ++i) {
    Column probes;
    for (Rgba<float>& probe : probes) {
      probe = {random.between(0, 1), 0, 0,
               std::array{0.0F, 0.001F, next_up(0.001F), random.between(0, 2)}[random.below(4)]};
    }
    expect_shadow_update({random.between(0, 1), random.between(0, 1)}, probes, 2e-6);
  }
}

TEST(Sensor, AControlAbove999ForcesBothOutputs) {
  for (const float control : {999.0F, next_up(999), 1000.0F}) {
    // Only the last valid point's control counts.
    const Column probes{{{0.5F, 0, 0, 5000}, {0.5F + 0x1p-11F, 0, 0, control}}};
    expect_shadow_update({0.9F, 0.45F}, probes, 1e-6);
    const Vec2<double> exact = shadow_oracle({0.9, 0.45}, probes);
    EXPECT_EQ(exact.x == exact.y, control > 999);
  }
}

TEST(Sensor, WithNoValidProbeBothStatesStay) {
  const Column none{{{1, 1, 1, 0}, {1, 1, 1, 0.001F}}};
  expect_shadow_update({0.3F, 0.9F}, none, 0);
  Tracer<Traced> trace;
  expect_near(value(update_color<Traced>({0.2F, 0.4F, 0.6F, 0.0F}, spread_out(none), trace).rgb()),
              {0.2, 0.4, 0.6}, 1e-7);
}

TEST(Sensor, ColourMovesATenthOfTheWayToTheMeanOfTheValidProbes) {
  const Column probes{{{1, 0, 0, 1}, {9, 9, 9, 0}, {0, 1, 0, 1}, {0, 0.5F, 0, 1}}};
  Tracer<Traced> trace;
  expect_near(
      value(update_color<Traced>({0.2F, 0.4F, 0.6F, 0.0F}, spread_out(probes), trace).rgb()),
      {0.18 + 0.1 / 3, 0.36 + 0.05, 0.54}, 1e-7);
}

TEST(Sensor, OnlyCategoriesFourAndFiveAreInvalid) {
  for (int category = 0; category < 64; ++category) {
    Tracer<Traced> trace;
    const Rgba<Traced> probe =
        color_probe<Traced>(grey(Traced(0.5F)), to_float(category), TracedBool{true}, trace);
    EXPECT_EQ(value(probe.a), category == 4 || category == 5 ? 0 : 1);
  }
}

TEST(Sensor, AShadowProbeReadsTheFirstCascadeThatCoversIt) {
  ShadowLayout layout;
  for (int i = 0; i < 4; ++i) {
    const Mat4f to_middle{{{0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0.5F}, {0, 0, 0, 1}}};
    layout.cascades[i] = {{to_middle}, {to_float(i), 0, 0}, 0.75F};
  }
  for (int shaded = 0; shaded < 4; ++shaded) {
    const Image atlas = paint(Format::d16, {4, 4}, [&](int x, int y) {
      return Rgba<float>{x / 2 + y / 2 * 2 == shaded ? 0.25F : 0.75F, 0, 0, 0};
    });
    for (const auto& [x, cascade] :
         {std::pair{0.74F, 0}, {0.75F, 1}, {2.0F, 2}, {3.5F, 3}, {3.75F, -1}}) {
      Tracer<Lanes> trace;
      const Rgba<Lanes> probe = shadow_probe<Lanes>({layout, atlas, atlas}, {x, 0.0F, 0.0F}, 7.0F,
                                                    neutral_profile, trace);
      EXPECT_THAT((std::array{probe.r[0], probe.g[0], probe.b[0], probe.a[0]}),
                  ElementsAre(cascade == shaded ? 1 : 0, 0, 0, 7));
    }
  }
}

}  // namespace
}  // namespace assay::test
