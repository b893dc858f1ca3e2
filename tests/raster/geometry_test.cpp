#include <cmath>

#include "core/matrix.hpp"
#include "core/names.hpp"
#include "tests/raster/canvas.hpp"
#include "tests/support/support.hpp"

namespace assay::test {
namespace {

constexpr Size odd_size{201, 133};

/// A sphere whose vertices are moved in and out, so that each ray from its middle meets it once.
TestDraw lumpy_ball(Random& random, std::uint32_t rings, const Mat4f& to_clip) {
  TestDraw draw{.positions = {}, .varyings = {}, .triangles = {}, .state = counting()};
  const std::uint32_t around = 2 * rings;
  const auto add = [&](double down, double across) {
    const Vec3d direction = transform_direction(euler_rotation({down, across, 0}), {0, 1, 0});
    draw.positions.push_back(
        transform_point(to_clip, as<float>(direction) * random.between(0.9F, 1)));
  };
  add(0, 0);
  for (std::uint32_t ring = 1; ring < rings; ++ring) {
    for (std::uint32_t i = 0; i < around; ++i) add(180.0 * ring / rings, 360.0 * i / around);
  }
  add(180, 0);
  const auto at = [&](std::uint32_t ring, std::uint32_t i) {
    return ring == 0 ? 0 : 1 + (ring - 1) * around + (ring == rings ? 0 : i % around);
  };
  for (std::uint32_t ring = 0; ring < rings; ++ring) {
    for (std::uint32_t i = 0; i < around; ++i) {
      draw.triangles.push_back({at(ring, i), at(ring + 1, i), at(ring + 1, i + 1)});
      draw.triangles.push_back({at(ring, i), at(ring + 1, i + 1), at(ring, i + 1)});
    }
  }
  draw.varyings = draw.positions;
  return draw;
}

Mat4f camera_at(Random& random, double distance, double zoom) {
  const Matrix projection{{{{zoom, 0, 0, 0}, {0, zoom, 0, 0}, {0, 0, -1, -0.001}, {0, 0, -1, 0}}}};
  return to_floats(projection * compose({0, 0, -distance}, {0, 0, 0, 1}, {1, 1, 1}) *
                   euler_rotation(as<double>(random.direction()) * 180));
}

int pixels_where(const Image& stencil, const std::function<bool(int)>& holds) {
  int count = 0;
  for (int y = 0; y < stencil.size().height; ++y) {
    count += static_cast<int>(std::ranges::count_if(stencil.row(y), holds));
  }
  return count;
}

TEST(Raster, FromInsideAClosedMeshEveryPixelIsCoveredOnce) {
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    // Few rings give triangles that cross the near plane, and a zoom takes them past the guard
    // band.
    const Mat4f camera = camera_at(random, 0, wide(exp2(random.between(-1, 10))));
    const TestDraw ball = lumpy_ball(random, 2 + random.below(seed % 2 == 0 ? 4 : 30), camera);
    for (const Isa isa : available_isas()) {
      Canvas canvas(odd_size);
      draw_on(canvas, {&ball, 1}, isa);
      ASSERT_EQ(pixels_where(canvas.stencil, [](int count) { return count != 1; }), 0)
          << "seed " << seed << " on " << name_of(isa);
    }
  }
}

TEST(Raster, FromOutsideAClosedMeshFrontAndBackFacesCancel) {
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    TestDraw ball = lumpy_ball(random, 3 + random.below(120), camera_at(random, 3, 3));
    ball.state.back_stencil.pass = ball.state.back_stencil.depth_fail = StencilOp::decrement_wrap;
    Canvas canvas(odd_size);
    draw_on(canvas, {&ball, 1}, available_isas().back());
    ASSERT_NE(stored<Int>(canvas.id, 100, 66), 0);
    ASSERT_EQ(pixels_where(canvas.stencil, [](int count) { return count != 0; }), 0) << seed;
  }
}

TEST(Raster, VaryingsDepthAndDerivativesFollowAFloorThatPassesBehindTheEye) {
  // The plane y = 1 of clip space, with z = w - 0.5. The varying is the clip position.
  TestDraw floor;
  floor.add({{{-64, 1, -8.5F, -8}, {64, 1, -8.5F, -8}, {0, 1, 127.5F, 128}}});
  Canvas canvas({128, 128});
  draw_on(canvas, {&floor, 1}, available_isas().back());
  const auto w_at = [](int y) { return 64 / (y + 0.5 - 64); };
  const auto x_at = [&](int x, int y) { return (x + 0.5 - 64) / 64 * w_at(y); };
  for (int y = 72; y < 128; ++y) {
    for (int x = 0; x < 128; ++x) {
      // Snapping moves the corners by up to 1/512 of a pixel.
      ASSERT_NEAR(stored<float>(canvas.varying, x, y), x_at(x, y), 5e-3);
      ASSERT_NEAR(stored<float>(canvas.depth, x, y), 1 - 0.5 / w_at(y), 2e-5);
      ASSERT_NEAR(stored<float>(canvas.slope, x, y, 0), x_at(1, y) - x_at(0, y), 1e-4);
      ASSERT_NEAR(stored<float>(canvas.slope, x, y, 1), x_at(x, y | 1) - x_at(x, y & ~1), 1e-3);
    }
  }
  EXPECT_EQ(stored<Int>(canvas.id, 64, 63), 0);
}

TEST(Raster, ATriangleOfOnePixelGetsItsDerivativesFromHelperLanes) {
  TestDraw speck;
  speck.add({{{0, 0, 0, 1}, {0.3F, 0, 0, 1}, {0, 0.3F, 0, 1}}});
  speck.state = counting();
  Canvas canvas({8, 8});
  draw_on(canvas, {&speck, 1}, available_isas().back());
  ASSERT_EQ(pixels_where(canvas.stencil, [](int count) { return count == 1; }), 1);
  EXPECT_NEAR(stored<float>(canvas.slope, 4, 4, 0), 0.25, 1e-3);
  EXPECT_EQ(stored<float>(canvas.slope, 4, 4, 1), 0);
}

TEST(Raster, BiasAddsTheSteeperSlopeAndUlpsOfTheGreatestDepth) {
  const auto depth_with = [](DepthBias bias) {
    // Depth rises by 1/64 a pixel to the right.
    TestDraw ramp;
    ramp.add({{{-1, -1, 0.5F, 1}, {3, -1, 0.75F, 1}, {-1, 3, 0.5F, 1}}});
    ramp.state.depth_bias = bias;
    Canvas canvas({8, 8});
    draw_on(canvas, {&ramp, 1}, available_isas().back());
    return stored<float>(canvas.depth, 2, 5);
  };
  EXPECT_EQ(depth_with({}), 0.5F + 2.5F / 64);
  EXPECT_EQ(depth_with({0, 2}), 0.5F + 4.5F / 64);
  EXPECT_EQ(to_bits(depth_with({-5, 0})), to_bits(depth_with({})) - 5);
}

TEST(Raster, TrianglesWithCornersThatAreNotFiniteAreDropped) {
  TestDraw draw{.positions = {}, .varyings = {}, .triangles = {}, .state = counting()};
  for (const float bad : {infinity, -infinity, std::nanf("")}) {
    for (const Vec4f& corner : {Vec4f{bad, 0, 0, 1}, Vec4f{0, 0, bad, 1}, Vec4f{0, 0, 0, bad}}) {
      draw.add({{corner, {1, -1, 0, 1}, {1, 1, 0, 1}}});
    }
  }
  for (const Isa isa : available_isas()) {
    Canvas canvas(odd_size);
    draw_on(canvas, {&draw, 1}, isa);
    EXPECT_EQ(pixels_where(canvas.stencil, [](int count) { return count != 0; }), 0);
  }
}

}  // namespace
}  // namespace assay::test
