#include "bake/glass.hpp"

#include "animation/posed_object.hpp"
#include "api/bake_light.hpp"
#include "core/files.hpp"
#include "core/image_file.hpp"
#include "tests/cli/shell.hpp"
#include "tests/trace/traces.hpp"

namespace assay::test {
namespace {

RayMesh glass_block(const Vec3d& size) {
  Loader loader([](const std::string& /*warning*/) {});
  const Model model = *read_model_file(source_file("scenes/assets/block.glb"), loader).model;
  return RayMesh(
      deformed_part(model, pose_at_rest(model, {}), 0, compose({0, 0, 0}, {0, 0, 0, 1}, size)));
}

TEST(GlassTrace, ASlabLeavesDirectionsUnchangedAndMovesRaysAside) {
  const RayMesh slab = glass_block({20, 20, 1});
  for (const double angle : {0.0, 0.3, 0.8, 1.3}) {
    const Vec3d direction{std::sin(angle), 0, -std::cos(angle)};
    const GlassPath path = trace_glass(slab, {Vec3d{0, 0.1, 0.5} - direction, direction}, {});
    EXPECT_EQ(path.surfaces, 2);
    EXPECT_LT(length(path.exit.direction - direction), 1e-12);
    EXPECT_NEAR(path.exit.origin.x, std::tan(std::asin(direction.x / 1.5)), 1e-9);
  }
}

Mesh unit_sphere(int rows) {
  Mesh mesh;
  const auto pitch = static_cast<std::uint32_t>(2 * rows + 1);
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= 2 * rows; ++column) {
      const auto [level, height] = sin_cos_degrees(180.0 * row / rows);
      const auto [x, z] = sin_cos_degrees(180.0 * column / rows);
      const auto own = static_cast<std::uint32_t>(mesh.positions.size());
      mesh.positions.push_back(with_w(as<float>(Vec3d{x * level, height, z * level}), 0));
      if (row == rows || column == 2 * rows) continue;
      mesh.triangles.push_back({own, own + pitch, own + pitch + 1});
      mesh.triangles.push_back({own, own + pitch + 1, own + 1});
    }
  }
  mesh.normals = mesh.positions;
  return mesh;
}

TEST(GlassTrace, ASphereFollowsSnellsLawMoreCloselyAsItsFacetsShrink) {
  const auto worst_with = [](int rows) {
    const RayMesh ball(unit_sphere(rows));
    double worst = 0;
    for (int step = 0; step <= 90; ++step) {
      const double sine = 0.01 * step;
      const Vec3d aside{0.6, 0.8, 0};
      const GlassPath path = trace_glass(ball, {aside * sine + Vec3d{0, 0, 2}, {0, 0, -1}}, {});
      const double turn = 2 * (std::asin(sine) - std::asin(sine / 1.5));
      worst = std::max(worst, length(path.exit.direction + aside * std::sin(turn) +
                                     Vec3d{0, 0, std::cos(turn)}));
    }
    return worst;
  };
  const double coarse = worst_with(24);
  const double fine = worst_with(96);
  report("radians_with_24_rows", coarse);
  report("radians_with_96_rows", fine);
  // A facet sags by the square of its width.
  EXPECT_LT(fine, coarse / 10);
  EXPECT_LT(fine, 0.002);
}

TEST(GlassTrace, ARayThatMeetsASideTooFlatIsWhollyReflectedUntilItsBouncesRunOut) {
  const RayMesh rod = glass_block({1, 1, 10});
  const Vec3d direction{0.6, 0, -0.8};
  const Ray ray{Vec3d{0, 0.1, 5} - direction, direction};
  // Inside, the sine is 0.4, so it goes 4.36 sideways.
  const GlassPath path = trace_glass(rod, ray, {});
  EXPECT_EQ(path.reflections, 4);
  EXPECT_FALSE(path.trapped);
  EXPECT_LT(length(path.exit.direction - direction), 1e-12);
  EXPECT_TRUE(trace_glass(rod, ray, {1.5, 3, std::nullopt}).trapped);
}

TEST_F(Cli, GlassMustBeAClosedSolid) {
  const std::string points = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n";
  const auto error_with = [&](const std::string& faces) {
    files.write("solid.obj", points + faces);
    const int status = shell("assay bake glass solid.obj --size 8x8 -o map.png");
    EXPECT_EQ(status, err.empty() ? 0 : 2);
    return err;
  };
  EXPECT_THAT(error_with("f 1 3 2\nf 1 2 4\nf 1 4 3\n"),
              AllOf(HasSubstr("solid.obj"), HasSubstr("open at 3 of its edges")));
  EXPECT_THAT(error_with("f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 4 3\n"), HasSubstr("opposite ways"));
  EXPECT_THAT(error_with("f 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n"), HasSubstr("inside out"));
  EXPECT_FALSE(fs::exists(files / "map.png"));
  EXPECT_EQ(error_with("f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"), "");
}

TEST_F(Traces, BakedGlassKeepsItsRefractionAsItMovesGrowsAndTurns) {
  fs::copy(source_file("scenes/assets/ball.glb"), files / "ball.glb");
  bake_glass({files / "ball.glb", ""}, files / "map.exr", options);
  // The pixel's centre is 0.3 of the radius to the right of the ball's.
  const double turn = 2 * (std::asin(0.3) - std::asin(0.2));
  for (const char* const placed :
       {R"("position": [0.38125, -0.03125, 0])",
        R"("position": [0.45625, -0.03125, 0], "scale": 0.5, "rotation": [0, 0, 70])",
        R"("position": [0.38125, -0.03125, 0], "scale": [-1, 1, 1])",
        R"("position": [0.38125, -0.03125, 0], "rotation": [90, 0, 0])"}) {
    const FrameTrace trace = trace_of(fmt::format(R"("objects": [{{"mesh": "ball.glb", {},
        "material": {{"type": "glass", "refraction": "map.exr"}}}}])",
                                                  placed),
                                      24, 16);
    const std::vector<float>& direction = value_in(trace.stages, "exit_direction");
    EXPECT_NEAR(direction[0], -std::sin(turn), 0.005) << placed;
    EXPECT_NEAR(direction[1], 0, 0.005) << placed;
  }
  EXPECT_THAT(error_in(scene(R"("objects": [{"mesh": "ball.glb", "scale": [2, 1, 1],
      "material": {"type": "glass", "refraction": "map.exr"}}])")),
              HasSubstr("scaled alike"));
}

TEST_F(Scenes, ASlabsUvsAreThoseOfTheBackgroundStraightBehindIt) {
  GlassBake bake{source_file("scenes/assets/block.glb"), ""};
  bake.uv = true;
  bake.span = 2;
  options.size = {4, 4};
  EXPECT_EQ(bake_glass(bake, files / "uv.exr", options).covered, 16);
  const Rgba<float> uv = decode_texture(read_file(files / "uv.exr"), options.warn).load(3, 0);
  EXPECT_FLOAT_EQ(uv.r, 0.6875F);
  EXPECT_FLOAT_EQ(uv.g, 0.3125F);
}

}  // namespace
}  // namespace assay::test
