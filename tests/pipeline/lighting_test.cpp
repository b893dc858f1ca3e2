#include <cmath>

#include "tests/support/scenes.hpp"

namespace assay::test {
namespace {

TEST_F(Scenes, AShadowFallsWhereTheSunsRaysPutIt) {
  // The plate covers columns and rows 12 to 19, and its shadow is 8 columns to the left.
  const Targets targets = render_keys(R"("sun": {"direction": [0.5, 0, 1], "color": [2, 2, 2]},
      "ambient": {"sky": [0.25, 0.25, 0.25], "ground": [0.25, 0.25, 0.25]}, "objects": [
      {"mesh": "wall.obj", "material": {"type": "scenery"}},
      {"mesh": "wall.obj", "scale": 0.25, "position": [0, 0, 1]}])");
  const double lit = std::lerp(0.25, 2.0, 1 / std::hypot(0.5, 1.0));
  for (int x = 0; x < 12; ++x) {
    EXPECT_NEAR(targets.lighting.load(x, 16).r, x >= 4 ? 0.25 : lit, 0.003) << x;
  }
  EXPECT_NEAR(targets.lighting.load(8, 11).r, lit, 0.003);
  EXPECT_EQ(targets.scene_shadow.size(), (Size{4096, 2048}));
  EXPECT_EQ(targets.character_shadow.size(), (Size{2048, 2048}));
}

TEST_F(Scenes, ShadowsHoldThroughAllFourCascades) {
  // A long roof shades the left half of a long floor.
  const fs::path input = scene(R"("size": [64, 256], "sun": {"direction": [0, 1, 0]},
      "ambient": {"sky": [0, 0, 0]}, "materials": {"white": {"type": "scenery"}},
      "camera": {"position": [0, 1, 0], "target": [0, 0, -3], "fov_y": 60}, "objects": [
      {"mesh": "wall.obj", "material": "white", "rotation": [-90, 0, 0], "scale": 40},
      {"mesh": "wall.obj", "rotation": [-90, 0, 0], "scale": [20, 40, 1], "position": [-20, 2, 0]}])");
  play(input, [](const Frame& frame, const Targets& targets) {
    for (int i = 1; i < 4; ++i) {
      EXPECT_GT(frame.shadows.cascades[i].radius, frame.shadows.cascades[i - 1].radius);
    }
    // From 35 m away to the camera's feet.
    for (int y = 61; y < 256; ++y) {
      EXPECT_LT(targets.lighting.load(8, y).r, 0.002) << y;
      EXPECT_NEAR(targets.lighting.load(56, y).r, 1, 0.002) << y;
    }
  });
}

TEST_F(Scenes, ACharacterShadesItselfWithItsShadeColour) {
  const Targets targets = render_keys(R"("sun": {"direction": [0.5, 0, 1]},
      "materials": {"skin": {"type": "body", "shade_color": [0.5, 0.25, 0]}}, "objects": [
      {"mesh": "wall.obj", "material": "skin"},
      {"mesh": "wall.obj", "material": "skin", "scale": 0.25, "position": [0, 0, 1]}])");
  EXPECT_NEAR(targets.lighting.load(8, 16).g, 0.25, 0.003);
  EXPECT_EQ(targets.lighting.load(24, 16).g, 1);
}

TEST_F(Scenes, FogHalvesTheLightAtItsDensityAndLeavesTheSky) {
  const Targets targets = render_keys(R"("camera": {"position": [0, 0, 5]}, "size": [33, 33],
      "fog": {"color": [0, 0, 0], "start": 1, "density": 0.5}, "sky": {"horizon": [0.5, 0, 0]},
      "objects": [{"mesh": "wall.obj", "material": {"type": "scenery", "unlit": true}}])");
  EXPECT_NEAR(targets.lighting.load(16, 16).r, 0.25, 0.001);
  EXPECT_NEAR(targets.lighting.load(0, 16).r, 0.5, 0.001);
}

TEST_F(Scenes, BlendedSurfacesGoFarToNearInEffectsAndLeaveTheGbufferAlone) {
  const Targets targets = render_keys(R"("materials": {
      "red": {"type": "scenery", "unlit": true, "color": [1, 0, 0], "flags": 3},
      "green": {"type": "scenery", "unlit": true, "color": [0, 1, 0], "alpha_mode": "blend", "alpha": 0.5},
      "blue": {"type": "scenery", "unlit": true, "color": [0, 0, 1], "alpha_mode": "add", "alpha": 0.5}},
      "objects": [{"mesh": "wall.obj", "material": "green", "position": [0, 0, 2], "scale": 0.5},
                  {"mesh": "wall.obj", "material": "blue", "position": [0, 0, 1], "scale": 0.5},
                  {"mesh": "wall.obj", "material": "green", "position": [0, 0, -1]},
                  {"mesh": "wall.obj", "material": "red"}])");
  const Rgba<float> color = targets.effects.load(16, 16);
  EXPECT_THAT((std::array{color.r, color.g, color.b}), ElementsAre(0.5F, 0.5F, 0.25F));
  EXPECT_EQ(targets.lighting.load(16, 16).r, 1);
  EXPECT_EQ(pixels_of(targets, 3), 32 * 32);
  EXPECT_EQ(*targets.flags.texel(16, 16), 3);
  EXPECT_EQ(*targets.effects_flags.texel(16, 16), 0x83);
  EXPECT_EQ(*targets.effects_flags.texel(1, 1), 3);
}

TEST_F(Scenes, TheFaceShadowSweepsOneWayAsTheLightGoesRound) {
  files.write_image("sdf.png", paint(Format::rgba8, {256, 1}, [](int x, int) {
                      return Rgba<float>{to_float(x) / 127.5F, 0, 0, to_float(x) / 127.5F - 1};
                    }));
  const fs::path input = scene(R"("size": [256, 4], "objects": [
      {"mesh": "wall.obj", "material": {"type": "face", "sdf": "sdf.png"}}])");
  int before = 256;
  for (int degrees = 0; degrees <= 180; degrees += 6) {
    const auto [sine, cosine] = sin_cos_degrees(degrees);
    options.overrides = {fmt::format("/sun/direction=[{}, 0.4, {}]", sine, cosine)};
    const Targets targets = last_frame(input);
    const std::span<const std::uint8_t> lit = targets.scalar.row(1);
    const auto count = static_cast<int>(std::ranges::count_if(lit, [](int c) { return c > 127; }));
    EXPECT_TRUE(std::ranges::is_sorted(lit));
    EXPECT_LE(count, before);
    EXPECT_NEAR(count, 256 * std::clamp(0.5 + 0.5 * cosine, 0.03, 0.97), 1.1) << degrees;
    before = count;
  }
}

}  // namespace
}  // namespace assay::test
