#include "materials/eye.hpp"

#include "tests/materials/fixtures.hpp"

namespace assay::test {
namespace {

Vec2<double> march_oracle(const Vec2<double>& uv, const Vec3d& view) {
  const int steps = static_cast<int>(std::ceil(16 - 12 * std::abs(view.z)));
  const auto at = [&](double depth) {
    return uv - Vec2<double>{view.x, view.y} * (depth / view.z);
  };
  const auto above_bowl = [&](double depth) {
    const double r = std::hypot(at(depth).x - 0.5, at(depth).y - 0.5);
    return 0.3 * (1 - std::pow(std::min(r / 0.5, 1.0), 2)) - depth;
  };
  double before = 0;
  for (int step = 1; step <= steps && above_bowl(before) > 0; ++step) {
    const double after = 0.3 * step / steps;
    if (above_bowl(after) <= 0) {
      return at(
          std::lerp(before, after, above_bowl(before) / (above_bowl(before) - above_bowl(after))));
    }
    before = after;
  }
  return at(before);
}

Tracer<Traced> march(Vec2f uv, float n_dot_v, float around = 0) {
  const float side = sqrt(1 - n_dot_v * n_dot_v);
  const Vec3<Traced> view{side * cos(around), side * sin(around), n_dot_v};
  Tracer<Traced> trace;
  trace("view", view);
  trace("result", parallax_uv(Parallax{}, as<Traced>(uv), view, trace));
  return trace;
}

TEST(Eye, ItTakesFourStepsHeadOnAndSixteenAtAGrazingAngle) {
  EXPECT_EQ(traced(march({0.5F, 0.5F}, 1), "steps"), 4);
  EXPECT_EQ(traced(march({0.5F, 0.5F}, 0), "steps"), 16);
  for (const float n_dot_v : {-1.0F, 0.01F, 0.25F, 0.2501F, 0.4999F, 0.5F, 0.9999F}) {
    const Tracer<Traced> trace = march({0.5F, 0.5F}, n_dot_v);
    EXPECT_EQ(traced(trace, "steps"), std::ceil(16 - 12 * std::abs(wide(n_dot_v))));
    const auto is_branch = [](const auto& event) {
      return std::holds_alternative<Tracer<Traced>::Branch>(event);
    };
    EXPECT_LE(std::ranges::count_if(trace.events(), is_branch), traced(trace, "steps"));
  }
}

TEST(Eye, TheMarchAgreesWithTheOracle) {
  Random random(9);
  for (int i = 0; i < 20000; ++i) {
    const Vec2f uv{random.between(0, 1), random.between(0, 1)};
    // Below 0.1 the ray's slope is capped.
    const Tracer<Traced> trace =
        march(uv, i % 10 == 0 ? 1 : random.between(0.1F, 1), random.between(-pi, pi));
    const Vec2<double> exact =
        march_oracle(as<double>(uv),
                     {traced(trace, "view"), traced(trace, "view", 1), traced(trace, "view", 2)});
    ASSERT_NEAR(traced(trace, "result", 0), exact.x, 2e-5) << i;
    ASSERT_NEAR(traced(trace, "result", 1), exact.y, 2e-5) << i;
  }
}

TEST(Eye, AGrazingRayEndsOnTheFarSideOfTheBowl) {
  const double u = traced(march({0.5F, 0.5F}, 0), "result");
  // With the slope capped at 10, a step is 0.1875 long. The ray is 0.09375 above the bowl after
  // two steps, and 0.05625 below its rim after three.
  EXPECT_NEAR(0.5 - u, 0.1875 * (2 + 0.09375 / (0.09375 + 0.05625)), 1e-6);
}

TEST(Eye, OnlyFlaggedVerticesSink) {
  const auto pupil_u = [](float flag) {
    Fragment<Traced> fragment = on_wall();
    fragment.position.x = -1.0F;
    fragment.color.r = flag;
    Tracer<Traced> trace;
    shade(Eye(), fragment, {}, trace);
    return traced(trace, "pupil_uv");
  };
  EXPECT_EQ(pupil_u(0), 0.5);
  EXPECT_NEAR(pupil_u(1), march_oracle({0.5, 0.5}, normalize(Vec3d{1, 0, 2})).x, 1e-6);
}

TEST(Eye, LayersScrollTurnAndOscillate) {
  EyeLayer layer;
  layer.scroll = {0.1F, -0.2F};
  layer.angle = 10;
  layer.speed = 40;
  layer.oscillation = {0.03F, 0.05F};
  layer.frequency = 0.3F;
  const Vec2<Traced> found = layer_uv<Traced>(layer, {0.75F, 0.5F}, {0.5F, 0.5F}, 2);
  const double wave = std::sin(2 * std::numbers::pi * 0.6);
  EXPECT_NEAR(value(found.x), 0.5 + 0.2 + 0.03 * wave, 1e-6);
  EXPECT_NEAR(value(found.y), 0.75 - 0.4 + 0.05 * wave, 1e-6);
}

TEST(Eye, EachLayerHasItsOwnRowOfTheRamp) {
  for (const auto& [index, row] : {std::pair{0, 0.875}, {1, 0.625}, {2, 0.375}}) {
    Eye eye;
    eye.layers[index].texture = flat_texture({1, 1, 1, 1});
    eye.ramp = float_texture(
        {1, 4}, [](int, int y) { return with_alpha(grey((to_float(y) + 0.5F) / 4), 1); });
    Tracer<Traced> trace;
    shade(eye, on_wall(), {}, trace);
    EXPECT_EQ(traced(trace, "layer_weight"), row);
  }
}

TEST(Eye, BlendModesAndTheColourCubicAgreeWithTheOracle) {
  const Vec3<Traced> below{0.2F, 0.5F, 0.9F};
  const Vec3<Traced> layer{0.3F, 0.6F, 0.1F};
  expect_near(value(blend_layer(LayerBlend::add, below, layer)), {0.5, 1.1, 1.0});
  expect_near(value(blend_layer(LayerBlend::multiply, below, layer)), {0.06, 0.3, 0.09});
  expect_near(value(blend_layer(LayerBlend::overlay, below, layer)), {0.12, 0.6, 0.82});
  for (int code = 0; code < 256; ++code) {
    const double c = code / 255.0;
    EXPECT_NEAR(value(approximate_linear<Traced>(static_cast<float>(c))),
                0.305306 * c * c * c + 0.682171 * c * c + 0.012523 * c, 2e-7);
  }
}

TEST(Eye, TheMatcapIsReadAlongASphereBlendedWithTheNormal) {
  Eye eye;
  eye.matcap = {flat_texture({0.5F, 0.25F, 0, 1}), 2, 0.3F, 0.5F, {1, 2, 3}, 4};
  const TangentFrame<Traced> frame = eye_frame<Traced>(eye, {0.0F, 0.0F, 1.0F}, {});
  for (const Vec2f uv : {Vec2f{0.5F, 0.5F}, Vec2f{0.7F, 0.4F}, Vec2f{0, 1}}) {
    const double x = 2 * wide(uv.x) - 1;
    const double y = 1 - 2 * wide(uv.y);
    const Vec3d direction = normalize(
        Vec3d{x, y, std::sqrt(std::max(0.0, 1 - x * x - y * y))} * 0.7 + Vec3d{0, 0, 0.3});
    Tracer<Traced> trace;
    expect_near(value(eye_reflection(eye, as<Traced>(uv), frame, {}, trace)), {2, 2, 0});
    EXPECT_NEAR(traced(trace, "matcap_uv", 0), 0.5 + direction.x / 2, 1e-6);
    EXPECT_NEAR(traced(trace, "matcap_uv", 1), 0.5 - direction.y / 2, 1e-6);
  }
  eye.matcap.threshold = next_up(0.5F);
  Tracer<Traced> trace;
  expect_near(value(eye_reflection<Traced>(eye, {0.5F, 0.5F}, frame, {}, trace)), {0, 0, 0});
}

}  // namespace
}  // namespace assay::test
