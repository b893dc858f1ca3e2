// What the legal ranges take and refuse.
#include <cmath>

#include "tests/check/checking.hpp"

namespace assay::test {
namespace {

/// Its parameter is a scene's name.
class RangesOfAScene : public Checking, public ::testing::WithParamInterface<std::string> {};

TEST_P(RangesOfAScene, HoldTheReferenceAtEveryPixel) {
  use(GetParam(), 40);
  how.survey_all = true;
  for (const char* const profile : {"nvidia", "lavapipe", "swiftshader"}) {
    options.profile = profile;
    draw();
    EXPECT_THAT(failing(), IsEmpty()) << profile;
    EXPECT_EQ(verdict.bounds, profile);
    EXPECT_GT(on("gbuffer.albedo").survey.texels, 100);
    for (const TargetVerdict& target : verdict.frames[0].targets) {
      EXPECT_EQ(target.survey.leaks, 0) << profile << ", " << target.target;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, RangesOfAScene,
                         ::testing::Values("cloth", "dither", "effects", "eye", "face", "hair",
                                           "scenery", "sensor", "socks"),
                         parameter_as_name);

TEST_F(Checking, TheRangesOfTheFurtherMaterialsAndStagesHoldTheReference) {
  how.survey_all = true;
  options.profile = "nvidia";
  for (const char* const name : {"two-map-toon", "digital-human", "wind-chimes", "shots"}) {
    use(name, 40);
    options.overrides = {
        "/stages/rain_sheet/amount=1",
        R"(/stages/clouds={"amount": 1, "size": 3, "right_half": {"mantissa_bits": 6, "depth_bits": 8}})"};
    draw({}, {"[!s]*", "sensor.*"});
    EXPECT_THAT(failing(), IsEmpty()) << name;
    EXPECT_GT(on("clouds.color").survey.texels, 100);
    for (const TargetVerdict& target : verdict.frames[0].targets) {
      EXPECT_EQ(target.survey.leaks, 0) << name << ", " << target.target;
    }
  }
}

TEST_F(Checking, VulkansLimitsHoldEveryProfile) {
  how.api = "vulkan";
  for (const char* const name : {"effects", "eye", "scenery", "sensor", "socks"}) {
    use(name, 40);
    for (const char* const profile : {"nvidia", "lavapipe", "swiftshader"}) {
      options.profile = profile;
      draw();
      EXPECT_THAT(failing(), IsEmpty()) << name << ", " << profile;
      EXPECT_FALSE(verdict.measured);
    }
  }
}

class FlatRanges : public Checking {
 protected:
  /// Grey, and from x = 8.5 on: the centres of column 8 lie on its left edge.
  FlatRanges() {
    golden = scene(R"("objects": [{"mesh": "wall.obj", "position": [0.53125, 0, 0],
        "material": {"type": "scenery", "unlit": true, "color": [0.5, 0.5, 0.5]}}])");
  }

  void set_albedo(int x, int y, int channel, int code) {
    Image image = dumped("gbuffer.albedo");
    image.texel(x, y)[channel] = static_cast<std::uint8_t>(code);
    put("gbuffer.albedo", image);
  }
};

TEST_F(FlatRanges, OneCodeInOnePixelFailsWithItsPlaceRangeAndValue) {
  draw({}, {"gbuffer.*"});
  const int code = dumped("gbuffer.albedo").texel(20, 7)[1];
  set_albedo(20, 7, 1, code + 1);
  const CheckFailure failure = first_failure();
  EXPECT_EQ(failure.stage, "gbuffer");
  EXPECT_EQ(failure.pixels, 1);
  const Finding worst = failure.worst.value_or(Finding{});
  EXPECT_THAT(worst.pixel, ElementsAre(20, 7));
  EXPECT_EQ(worst.channel, "g");
  EXPECT_EQ(worst.low, code);
  EXPECT_EQ(worst.high, code);
  EXPECT_EQ(worst.found, code + 1);
  EXPECT_EQ(worst.object, "wall");
}

TEST_F(FlatRanges, AnEdgeMayGoEitherWayButGivesNoOtherValue) {
  how.api = "vulkan";
  draw({"/objects/0/position=[0.533, 0, 0]"}, {"gbuffer.*"});
  EXPECT_THAT(failing(), IsEmpty());
  EXPECT_EQ(on("gbuffer.albedo").excused, 32);

  draw({}, {"gbuffer.albedo"});
  const Image albedo = dumped("gbuffer.albedo");
  set_albedo(8, 5, 0, (albedo.texel(7, 5)[0] + albedo.texel(9, 5)[0]) / 2);
  EXPECT_THAT(failing(), ElementsAre("gbuffer.albedo"));
}

TEST_F(FlatRanges, APixelsTargetsMustAllBeOnOneSideOfAnEdge) {
  how.api = "vulkan";
  draw({"/objects/0/position=[0.533, 0, 0]"}, {"gbuffer.*"});
  const Image moved = dumped("gbuffer.albedo");
  draw({}, {"gbuffer.*"});
  put("gbuffer.albedo", moved);
  EXPECT_EQ(first_failure().pixels, 32);
}

TEST_F(FlatRanges, AKnownDeviceGetsNoLeewayAtAnEdgeThatItSnapsSurely) {
  options.overrides = {"/objects/0/position=[0.5305, 0, 0]"};
  draw({"/objects/0/position=[0.533, 0, 0]"}, {"gbuffer.stencil", "gbuffer.albedo"});
  EXPECT_EQ(first_failure().pixels, 32);
}

TEST_F(FlatRanges, AlphaCounts) {
  draw({}, {"gbuffer.albedo"});
  set_albedo(20, 7, 3, dumped("gbuffer.albedo").texel(20, 7)[3] ^ 0x40);
  EXPECT_EQ(first_failure().worst.value_or(Finding{}).channel, "a");
}

TEST_F(FlatRanges, NanFailsWhereItFirstAppears) {
  draw();
  Image image = dumped("lighting.color");
  const std::uint16_t nan = 0x7E00;
  std::memcpy(image.texel(12, 3), &nan, sizeof nan);
  put("lighting.color", image);
  const CheckFailure failure = first_failure();
  EXPECT_EQ(failure.target, "lighting.color");
  EXPECT_TRUE(std::isnan(failure.worst.value_or(Finding{}).found));
}

TEST_F(FlatRanges, TooLittleNeverPasses) {
  draw({}, {"gbuffer.albedo", "final.color"});
  put("final.color", Image(Format::rgba8_srgb, {32, 31}));
  EXPECT_EQ(first_failure().kind, CheckFailure::Kind::size);

  fs::remove(file_of("final.color"));
  options.targets = {"final.color"};
  EXPECT_EQ(first_failure().kind, CheckFailure::Kind::missing);

  options.targets = {};
  fs::remove_all(files / "dump");
  fs::create_directory(files / "dump");
  const CheckFailure empty = first_failure();
  EXPECT_EQ(empty.kind, CheckFailure::Kind::missing);
  EXPECT_EQ(empty.stage, "");
}

TEST_F(FlatRanges, AGoldenSetThatHasLostAnImageIsAnError) {
  draw({}, {"gbuffer.albedo", "final.color"});
  fs::copy(files / "dump", files / "set", fs::copy_options::recursive);
  golden = files / "set";
  EXPECT_THAT(failing(), IsEmpty());
  fs::remove(golden / "0000/final.color.png");
  EXPECT_THAT(error_of([&] { judge(); }), HasSubstr("final.color.png"));
}

class Leaning : public Checking {
 protected:
  /// Cells 4 pixels wide whose normals swing from side to side, so that a vertex's snap matters.
  Leaning() {
    std::string obj = "vn -0.4 0 0.9165\nvn 0.4 0 0.9165\n";
    for (int y = 0; y <= 12; ++y) {
      for (int x = 0; x <= 48; ++x) {
        obj += fmt::format("v {} {} 0\n", x / 24.0 - 1, y / 6.0 - 1);
        if (x > 0 && y > 0) {
          obj += fmt::format("f -51//{0} -50//{1} -1//{1} -2//{0}\n", 1 + x % 2, 2 - x % 2);
        }
      }
    }
    files.write("strips.obj", obj);
    golden = scene(R"("size": [192, 192], "objects": [{"mesh": "strips.obj"}])");
    how.api = "vulkan";
  }

  void move_normals(const std::function<int(int, int)>& codes) {
    draw({}, {"gbuffer.normal"});
    change("gbuffer.normal", [&](int x, int y, Rgba<float> c) {
      c.r += to_float(codes(x, y)) / 1023;
      return c;
    });
  }
};

TEST_F(Leaning, AnErrorInsideEveryRangeFailsIfItHasOneSign) {
  move_normals([](int, int) { return 3; });
  const CheckFailure failure = first_failure();
  EXPECT_EQ(failure.kind, CheckFailure::Kind::bias);
  EXPECT_EQ(on("gbuffer.normal").failed, 0);
  // Texels on a cell's edge have two sides and no vote, so the mean is a lower bound.
  EXPECT_THAT(failure.description, ::testing::ContainsRegex(R"(\+(2\.[0-9]+|3\.000) codes)"));
}

TEST_F(Leaning, AsLargeAnErrorPassesIfItGoesBothWays) {
  for (int seed = 0; seed < 4; ++seed) {
    Random random(seed);
    std::array<int, 48 * 12> cells{};
    for (int& codes : cells) codes = random.between(-1, 1) < 0 ? -3 : 3;
    move_normals([&](int x, int y) { return cells[y / 16 * 48 + x / 4]; });
    EXPECT_THAT(failing(), IsEmpty()) << seed;
  }
}

}  // namespace
}  // namespace assay::test
