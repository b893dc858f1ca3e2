#include "materials/cloth.hpp"

#include "materials/body.hpp"
#include "tests/materials/fixtures.hpp"
#include "tests/support/exact_inputs.hpp"

namespace assay::test {
namespace {

TEST(Cloth, HalfLambertHasTheCapturedConstants) {
  Random random(10);
  for (int i = 0; i < 1000; ++i) {
    Uniforms uniforms;
    uniforms.sun_direction = random.direction();
    const Vec3f normal = random.direction();
    Tracer<Traced> trace;
    ASSERT_NEAR(value(half_lambert(as<Traced>(normal), uniforms, trace)),
                0.4975 * dot(as<double>(normal), as<double>(uniforms.sun_direction)) + 0.5, 2e-7);
  }
}

TEST(Cloth, EachThresholdStartsAGroupWithParametersOfItsOwn) {
  ControlMap map;
  for (int group = 0; group < 5; ++group) map.groups[group].shininess = to_float(100 + group);
  for (const float threshold : {0.0F, 0.2F, 0.4F, 0.6F, 0.8F, 1.0F}) {
    for (const float alpha : {next_down(threshold), threshold, next_up(threshold)}) {
      const auto group = std::ranges::count_if(std::array{0.2F, 0.4F, 0.6F, 0.8F},
                                               [&](float start) { return alpha >= start; });
      map.texture = flat_texture({0, 1, 0, alpha});
      Tracer<Traced> trace;
      EXPECT_EQ(value(read_control(map, on_wall(), {}, trace).shininess), 100 + group);
      EXPECT_EQ(traced(trace, "group"), group) << alpha;
    }
  }
}

TEST(Cloth, EightBitCodesOnAThresholdGoToTheHigherGroup) {
  for (int code = 0; code < 256; ++code) {
    Image texel(Format::rgba8, {1, 1});
    texel.texel(0, 0)[3] = code;
    ControlMap map;
    map.texture = {std::make_shared<const Texture>(texel, Sampler{})};
    Tracer<Traced> trace;
    EXPECT_EQ(value(read_control(map, on_wall(), {}, trace).group), std::min(code / 51, 4));
  }
}

TEST(Cloth, TheDetailNormalGetsItsZFromXAndY) {
  for (const Vec2f rg : {Vec2f{0.5F, 0.5F}, Vec2f{0.8F, 0.3F}, Vec2f{1, 0.5F}, Vec2f{1, 0}}) {
    const double x = 2 * wide(rg.x) - 1;
    const double y = 2 * wide(rg.y) - 1;
    expect_near(value(unpack_normal<Traced>({rg.x, rg.y, 0.0F, 0.0F}, 1.0F)),
                {x, y, std::sqrt(1 - std::min(x * x + y * y, 1.0))});
  }
}

TEST(Cloth, TheTangentFrameIsTheSurfacesOwnWhateverTheView) {
  Random random(11);
  for (int i = 0; i < 500; ++i) {
    const Vec3f normal = random.direction();
    const Vec3f right = normalize(cross(normal, random.direction()));
    // Half of the layouts are mirrored.
    const Vec3f top = cross(normal, right) * (i % 2 == 0 ? 1.0F : -1.0F);
    const float turn = random.between(-pi, pi);
    const Vec2<Traced> uv =
        rotate<Traced>({{0.0F, 0.01F, 0.0F, 0.01F}, {0.0F, 0.0F, 0.03F, 0.03F}}, turn * 180 / pi);
    const Vec3<Traced> position = as<Traced>(right) * (uv.x * 3.0F) - as<Traced>(top) * uv.y;
    const TangentFrame<Traced> frame =
        tangent_frame(position, as<Traced>(normal), uv, Derivatives::fine);
    expect_near(value(frame.tangent), as<double>(right), 1e-4);
    expect_near(value(frame.bitangent), as<double>(top), 1e-4);
  }
}

TEST(Cloth, AGroupsFlagGatesTheDetail) {
  Cloth cloth;
  cloth.detail_texture = flat_texture({0.8F, 0.5F, 0, 1});
  Tracer<Traced> trace;
  expect_near(value(shade(cloth, on_wall(), {}, trace).normal), {0.6, 0, 0.8});
  cloth.control_map.groups[0].detail = false;
  expect_near(value(shade(cloth, on_wall(), {}, trace).normal), {0, 0, 1});
}

TEST(Cloth, MetalTakesItsResponseAndItsRampAndEachGroupItsRowOfTheShadowRamp) {
  Cloth cloth;
  cloth.color = {1, 0.5F, 0.25F};
  cloth.shade_color = {1, 1, 1};
  cloth.metal_texture = flat_texture({0.5F, 0.5F, 0.5F, 1});
  cloth.specular_ramp = flat_texture({0, 0, 0.125F, 1});
  const auto shaded = [&](float specular) {
    cloth.control_map.control = {specular, 1, 0, 0.5F};
    Tracer<Traced> trace;
    return shade(cloth, on_wall(), {}, trace);
  };
  expect_near(value(shaded(0.9F).albedo.rgb()), {1, 0.5, 0.25});
  expect_near(value(shaded(next_up(0.9F)).albedo.rgb()), {0.5, 0.25, 0.25});
  cloth.terminator.ramp = uv_texture();
  cloth.terminator.ramp_offset = 0.5F;
  EXPECT_NEAR(value(shaded(0).aux.g), 0.5 * (0.25 + 0.5), 1e-4);
}

TEST(Body, TracingGivesTheRenderedBitsAndRangesHoldThem) {
  Random random(12);
  const auto noise = [&](int, int) {
    return Rgba<float>{random.between(0.3F, 0.7F), random.between(0.3F, 0.7F), random.between(0, 1),
                       random.between(0, 1)};
  };
  Body body;
  body.color_texture = float_texture({8, 8}, noise);
  body.normal_map.texture = float_texture({8, 8}, noise);
  body.control_map.texture = float_texture({8, 8}, noise);
  body.rim.color = {0.2F, 0.1F, 0.3F};
  for (int i = 0; i < 500; ++i) {
    Uniforms uniforms;
    uniforms.sun_direction = random.direction();
    const Vec2f uv{random.between(0, 1), random.between(0, 1)};
    const auto run = [&]<class T>(Tracer<T> trace) {
      const Surface<T> s = shade(body, on_wall<T>(uv), uniforms, trace);
      return std::array{s.normal.x, s.normal.z, s.albedo.r, s.albedo.b, s.aux.g, s.scalar};
    };
    const auto rendered = run(Tracer<Lanes>());
    const auto debugged = run(Tracer<Traced>());
    const auto bounded = run(Tracer<Range>{ExactInputs()});
    for (int at = 0; at < 24; ++at) {
      const float expected = rendered[at / 4][at % 4];
      ASSERT_EQ(to_bits(debugged[at / 4][at % 4].value), to_bits(expected));
      ASSERT_TRUE(bounded[at / 4][at % 4].contains(expected));
      ASSERT_LT(bounded[at / 4][at % 4].high, 100);
    }
  }
}

}  // namespace
}  // namespace assay::test
