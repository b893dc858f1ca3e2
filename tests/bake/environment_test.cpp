#include "bake/environment.hpp"

#include "core/image_file.hpp"
#include "tests/cli/shell.hpp"

namespace assay::test {
namespace {

/// From the table of cube faces in Vulkan's specification.
Vec3d cube_direction(int x, int y, int side) {
  const double s = 2 * (x % side + 0.5) / side - 1;
  const double t = 2 * (y + 0.5) / side - 1;
  return normalize(std::array<Vec3d, 6>{
      {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}}[x / side]);
}

class Environments : public Cli {
 protected:
  Image baked(const std::string& arguments, const std::string& name) {
    EXPECT_EQ(shell(fmt::format("assay bake environment {} -o {}", arguments, name)), 0) << err;
    return decode_texture(read_file(files / name), options.warn);
  }

  /// Each texel's colour is 0.5 + 0.5 * its direction.
  const Image cube = paint(Format::rgba32f, {6 * 32, 32}, [](int x, int y) {
    return with_alpha(as<float>(cube_direction(x, y, 32) * 0.5 + grey(0.5)), 1.0F);
  });
};

TEST_F(Environments, ACubeComesBackFromEquirectangularWithinTheFiltersError) {
  files.write_image("cube.exr", cube);
  const Image flat = baked("cube.exr", "flat.exr");
  ASSERT_EQ(flat.size(), (Size{128, 64}));
  EXPECT_LT(flat.load(64, 32).b, 0.01);
  EXPECT_GT(flat.load(96, 32).r, 0.99);
  EXPECT_GT(flat.load(10, 0).g, 0.99);

  const Image back = baked("flat.exr", "back.exr");
  ASSERT_EQ(back.size(), cube.size());
  double worst = 0;
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 6 * 32; ++x) {
      worst =
          std::max(worst, 2 * length(as<double>(back.load(x, y).rgb() - cube.load(x, y).rgb())));
    }
  }
  report("round_trip_texels", worst * 16);
  // A face's filter stops half a texel from its side. A texel is at most 1/16 of a radian.
  EXPECT_LT(worst, 0.5 / 16);
}

TEST_F(Environments, SixFacesAreTakenInOrderAndOtherShapesAreRefused) {
  for (int face = 0; face < 6; ++face) {
    files.write_image(fmt::format("{}.exr", face),
                      paint(Format::rgba32f, {32, 32},
                            [&](int x, int y) { return cube.load(32 * face + x, y); }));
  }
  EXPECT_NEAR(baked("[0-5].exr --layout cube", "row.exr").load(100, 7).r, cube.load(100, 7).r,
              1e-4);
  EXPECT_EQ(shell("assay bake environment 0.exr -o out.exr"), 2);
  EXPECT_THAT(err, AllOf(HasSubstr("0.exr"), HasSubstr("twice as wide")));
  EXPECT_EQ(shell("assay bake environment scene.json -o out.exr"), 2);
  EXPECT_THAT(err, HasSubstr("--at"));
}

TEST_F(Environments, ACaptureShowsEachThingInItsDirection) {
  fs::copy(source_file("scenes/assets/ball.glb"), files / "ball.glb");
  scene(R"("sky": {"zenith": [0, 0, 0], "horizon": [0, 0, 0], "ground": [0, 0, 0]},
      "edge": {"strength": 0}, "objects": [{"mesh": "ball.glb", "position": [3, 2, 1.2], "scale": 2,
      "material": {"type": "scenery", "unlit": true}}])");
  const Image seen = baked("scene.json --at 1,0,0 --side 16 --layout cube", "seen.exr");
  const Vec3d to_ball{2, 2, 1.2};
  int lit = 0;
  for (int y = 0; y < 16; ++y) {
    for (int x = 0; x < 6 * 16; ++x) {
      const Vec3d direction = cube_direction(x, y, 16);
      const double miss = dot(direction, to_ball) > 0 ? length(cross(direction, to_ball)) : 9;
      if (std::abs(miss - 1) < 0.03) continue;
      EXPECT_NEAR(seen.load(x, y).r, miss < 1 ? 1 : 0, 0.01) << x << ", " << y;
      lit += miss < 1 ? 1 : 0;
    }
  }
  EXPECT_GT(lit, 30);
  EXPECT_EQ(
      baked("scene.json --at 1,0,0 --side 16 --layout cube --hide ball", "none.exr").load(3, 0).r,
      0);
}

}  // namespace
}  // namespace assay::test
