#include <numbers>

#include "api/bake_light.hpp"
#include "core/hash.hpp"
#include "core/image_file.hpp"
#include "core/names.hpp"
#include "tests/cli/shell.hpp"

namespace assay::test {
namespace {

class PlaneLight : public Cli {
 protected:
  PlaneLight() { options.size = {side, side}; }

  Image lit(std::vector<std::string> overrides, const std::string& name = "out.exr") {
    options.overrides = std::move(overrides);
    bake_light2d(source_file("scenes/light2d/disc.json"), files / name, options);
    return decode_texture(read_file(files / name), options.warn);
  }

  struct Errors {
    double rms;
    /// The light over the exact light.
    double share;
  };

  /// Outside the disc.
  Errors errors(std::vector<std::string> overrides) {
    const Image image = lit(std::move(overrides));
    double squares = 0;
    double found = 0;
    double all = 0;
    int count = 0;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const double d = std::hypot(1.0 * x / side - 0.5, 1.0 * y / side - 0.5);
        if (d < 0.1001) continue;
        const double exact = 2 * std::asin(0.1 / d) / std::numbers::pi;
        squares += std::pow(wide(image.load(x, y).r) - exact, 2);
        found += wide(image.load(x, y).r);
        all += exact;
        ++count;
      }
    }
    return {std::sqrt(squares / count), found / all};
  }

  static constexpr int side = 64;
};

TEST_F(PlaneLight, TheDiscConvergesOnItsClosedFormAndJitterBeatsUniformSampling) {
  const double jittered = errors({}).rms;
  const double uniform = errors({"/sampling=uniform"}).rms;
  const Errors many = errors({"/samples=1024"});
  report("rms_jittered_64", jittered);
  report("rms_uniform_64", uniform);
  report("rms_stratified_64", errors({"/sampling=stratified"}).rms);
  report("rms_jittered_1024", many.rms);
  EXPECT_LT(jittered, uniform / 3);
  // Only the two strata at the disc's rims are in doubt, so the error falls with their width.
  EXPECT_LT(many.rms, jittered / 14);
  EXPECT_NEAR(many.share, 1, 1e-3);
  EXPECT_NEAR(errors({"/sampling=uniform"}).share, 1, 0.02);
}

TEST_F(PlaneLight, TenStepsComeOutAboutAThirdLow) {
  const double share = errors({"/max_steps=10"}).share;
  report("share_with_10_steps", share);
  EXPECT_NEAR(share, 0.7, 0.05);
}

TEST_F(PlaneLight, StratifiedRaysBeginAlongXAndAPngIsCutShortWithNoGamma) {
  const std::vector<std::string> four{"/sampling=stratified", "/samples=4"};
  EXPECT_EQ(lit(four).load(3, 32).r, 0.5F);
  EXPECT_EQ(lit(four).load(3, 3).r, 0);
  const Image png = lit(four, "out.png");
  EXPECT_EQ(*png.texel(3, 32), 127);
  EXPECT_EQ(*png.texel(32, 32), 255);
}

TEST_F(PlaneLight, ShapesCombineAndCastShadows) {
  const auto along_middle = [&](const std::string& shapes) {
    // One ray, to the right.
    const Image image = lit({"/sampling=stratified", "/samples=1", "/shapes=" + shapes});
    std::vector<float> row;
    for (const int x : {8, 22, 32, 42, 56}) row.push_back(image.load(x, 32).r);
    return row;
  };
  const auto two_discs = [&](const char* type) {
    return along_middle(fmt::format(R"([{{"type": "{}", "shapes": [
        {{"type": "disc", "centre": [0.42, 0.5], "radius": 0.15, "emission": 1}},
        {{"type": "disc", "centre": [0.6, 0.5], "radius": 0.15, "emission": 2}}]}}])",
                                    type));
  };
  EXPECT_THAT(two_discs("union"), ElementsAre(1, 1, 1, 2, 0));
  EXPECT_THAT(two_discs("intersection"), ElementsAre(2, 2, 2, 0, 0));
  EXPECT_THAT(two_discs("difference"), ElementsAre(1, 1, 0, 0, 0));
  EXPECT_THAT(
      along_middle(R"([{"type": "half_plane", "point": [0.8, 0], "normal": [-3, 0], "emission": 3},
      {"type": "box", "centre": [0.25, 0.4], "size": [0.3, 0.02], "angle": 90},
      {"type": "capsule", "from": [0.4, 0.1], "to": [0.4, 0.49], "radius": 0.02, "emission": [4, 0, 0]}])"),
      ElementsAre(0, 4, 3, 3, 3));
}

TEST_F(PlaneLight, EveryIsaAndThreadCountGivesTheSameBits) {
  options.size = {37, 21};
  std::set<std::string> hashes;
  for (const Isa isa : available_isas()) {
    options.isa = name_of(isa);
    options.threads = options.threads == 1 ? 3 : 1;
    bake_light2d(source_file("scenes/light2d/shapes.json"), files / "out.exr", options);
    hashes.insert(hash_file(files / "out.exr"));
  }
  EXPECT_EQ(hashes.size(), 1);
}

TEST_F(PlaneLight, BadFilesAreRefusedByTheirKey) {
  const auto error_with = [&](const std::string& change) {
    return error_of([&] { lit({change}); });
  };
  EXPECT_THAT(error_with("/sampling=jitered"),
              AllOf(HasSubstr("disc.json"), HasSubstr("jittered")));
  EXPECT_THAT(error_with("/shapes/0/radius=-1"), HasSubstr("/shapes/0/radius"));
  EXPECT_THAT(error_with("/shapes=[]"), HasSubstr("at least one shape"));
  EXPECT_EQ(shell("assay bake light2d scene.json -o out.exr"), 2);
  EXPECT_THAT(err, HasSubstr("unknown key"));
}

}  // namespace
}  // namespace assay::test
