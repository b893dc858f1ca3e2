#include "bake/face_sdf.hpp"

#include <cmath>

#include "core/files.hpp"
#include "core/image_file.hpp"
#include "tests/support/scenes.hpp"

namespace assay::test {
namespace {

double threshold_oracle(double degrees) {
  return 0.5 - 0.5 * std::cos(degrees * std::numbers::pi / 180);
}

class FaceSdfBake : public Scenes {
 protected:
  /// A mask 128 wide that is lit from this column on.
  fs::path mask(int edge) {
    return files.write_image(fmt::format("{}.png", edge),
                             paint(Format::rgba8, {128, 8}, [&](int x, int) {
                               return with_alpha(grey(x >= edge ? 1.0F : 0.0F), 1);
                             }));
  }

  /// The threshold of each texel in the middle row, as the face material reads it.
  std::vector<double> baked(const FaceBake& bake) {
    bake_face_sdf(bake, files / "sdf.png", options);
    const Image map = decode_image(read_file(files / "sdf.png"), Format::rgba8);
    std::vector<double> row;
    for (int x = 0; x < map.size().width; ++x) {
      const Rgba<float> texel = map.load(x, map.size().height / 2);
      row.push_back(texel.a > 0 ? 0.5 * (wide(texel.a) + 1) : 0.5 * wide(texel.r));
    }
    return row;
  }

  std::string error_baking(const FaceBake& bake) {
    return error_of([&] { baked(bake); });
  }
};

TEST_F(FaceSdfBake, EachMaskComesBackAtItsAngleAndTheEdgeMovesEvenlyBetween) {
  const std::vector<double> row = baked({{mask(16), mask(48), mask(112)}, {20, 60, 160}, ""});
  EXPECT_TRUE(std::ranges::is_sorted(row));
  for (int x = 16; x < 112; ++x) {
    const double degrees =
        x < 48 ? std::lerp(20, 60, (x + 0.5 - 16) / 32) : std::lerp(60, 160, (x + 0.5 - 48) / 64);
    EXPECT_NEAR(row[x], threshold_oracle(degrees), 0.002) << x;
  }
  EXPECT_LT(row[15], threshold_oracle(20));
  EXPECT_GT(row[112], threshold_oracle(160));
}

TEST_F(FaceSdfBake, ACylinderGoesIntoShadeWhereTheLightGrazesIt) {
  // Its front half, with u running from x = -1 to x = 1.
  std::string text = "s 1\n";
  for (int i = 0; i <= 90; ++i) {
    const auto [z, minus_x] = sin_cos_degrees(2 * i);
    text += fmt::format("v {0} -1 {1}\nv {0} 1 {1}\nvt {2} 0\nvt {2} 1\n", -minus_x, z,
                        0.5 - 0.5 * minus_x);
    if (i > 0) text += "f -4/-4 -2/-2 -1/-1 -3/-3\n";
  }
  options.size = {64, 8};
  const std::vector<double> row = baked({{files.write("head.obj", text)}, {}, ""});
  for (int x = 0; x < 64; ++x) EXPECT_NEAR(row[x], (x + 0.5) / 64, 0.004) << x;
}

TEST_F(FaceSdfBake, ARidgeCastsItsShadowOnTheFarSide) {
  // A wall, with a fin at x = 0 that stands out by 0.5.
  const fs::path head =
      files.write("head.obj", read_file(files / "wall.obj") +
                                  "v 0 -1 0\nv 0 1 0\nv 0 1 0.5\nv 0 -1 0.5\nf 5/1 6/1 7/1 8/1\n");
  options.size = {32, 8};
  const std::vector<double> row = baked({{head}, {}, ""});
  for (int x = 0; x < 14; ++x) {
    const double degrees = std::atan2(1 - (x + 0.5) / 16, 0.5) * 180 / std::numbers::pi;
    EXPECT_NEAR(row[x], threshold_oracle(degrees + 2.5), 0.025) << x;
  }
  EXPECT_NEAR(row[24], 0.5, 0.002);
}

TEST_F(FaceSdfBake, MasksThatMakeNoSeriesAreRefusedAndNoInputIsOverwritten) {
  EXPECT_THAT(error_baking({{mask(1)}, {}, ""}), HasSubstr("at least two masks"));
  EXPECT_THAT(error_baking({{mask(90), mask(9)}, {}, ""}), HasSubstr("90.png: is less lit"));
  EXPECT_THAT(error_baking({{mask(9), mask(90)}, {50, 40}, ""}), HasSubstr("--angles"));
  const fs::path other = files.write_image("sdf.png", Image(Format::rgba8, {4, 4}));
  EXPECT_THAT(error_baking({{mask(9), other}, {}, ""}), HasSubstr("sdf.png: is an input too"));
  fs::rename(other, files / "small.png");
  EXPECT_THAT(error_baking({{mask(9), files / "small.png"}, {}, ""}),
              HasSubstr("small.png: has another size"));
}

}  // namespace
}  // namespace assay::test
