#include "assets/scene.hpp"
#include "tests/materials/fixtures.hpp"
#include "tests/support/scenes.hpp"

namespace assay::test {
namespace {

TEST(TwoMap, TakesCOnlyAboveTheThresholdAndGlowsOnBothSides) {
  TwoMap toon;
  toon.color_texture = flat_texture({0.5F, 0.25F, 0.125F, 1});
  toon.shade_texture = flat_texture({0.125F, 0, 0.25F, 1});
  toon.glow_texture = flat_texture({1, 0.5F, 1, 1});
  toon.glow = 0.5F;
  Uniforms uniforms;
  uniforms.sun_direction = {0.8F, 0, 0.6F};
  Tracer<Traced> trace;
  const auto color_at = [&](float threshold) {
    toon.threshold = threshold;
    return value(shade(toon, on_wall(), uniforms, trace).albedo.rgb());
  };
  expect_near(color_at(next_down(0.6F)), {0.625, 0.3125, 0.15625});
  expect_near(color_at(0.6F), {0.25, 0.0625, 0.28125});
}

TEST_F(Scenes, AGlowMapHoldsRgb565CodesWhetherItsFileDoesOrNot) {
  const auto glow_map = [&](const fs::path& input) {
    const Scene read = read_scene(input, {}, options.warn);
    return std::get<TwoMap>(read.materials.front().material.value).glow_texture.texture;
  };
  const Rgba<float> own = glow_map(source_file("scenes/two-map-toon.json"))->fetch(0, 0, 0);
  EXPECT_EQ(own.r, 0);
  EXPECT_NEAR(own.b, 16.0 / 31, 1e-5);

  files.write_image("h.png", paint(Format::rgba8, {1, 1}, [](int, int) {
                      return Rgba<float>{0, 100.0F / 255, 132.0F / 255, 1};
                    }));
  const Rgba<float> stored = glow_map(scene(R"("objects": [{"mesh": "wall.obj", "material":
      {"type": "two_map", "glow_texture": {"file": "h.png", "format": "rgb565"}}}])"))
                                 ->fetch(0, 0, 0);
  EXPECT_NEAR(stored.g, 25.0 / 63, 1e-5);
  EXPECT_NEAR(stored.b, 16.0 / 31, 1e-5);
}

TEST(MaskLayers, StackFromTheBottomUpInLightAndInShade) {
  TwoMap toon;
  toon.color = {0.5F, 0.5F, 0.5F};
  toon.shade_texture = flat_texture({0, 0, 0, 1});
  const TextureSlot mask = flat_texture({0.5F, 0.25F, 0, 1});
  toon.mask_layers[0].mask = toon.mask_layers[1].mask = mask;
  toon.mask_layers[0].color = {1, 0, 0};
  toon.mask_layers[1].channel = Channel::g;
  toon.mask_layers[1].color = {0, 0, 1};
  toon.mask_layers[2].multiply = true;
  toon.mask_layers[2].opacity = 0.5F;
  toon.mask_layers[2].color = {1, 0, 1};
  Tracer<Traced> trace;
  const Surface<Traced> surface = shade(toon, on_wall(), Uniforms{}, trace);
  expect_near(value(surface.albedo.rgb()), {0.75 * 0.75, 0.25 * 0.75 * 0.5, 0.25 * 0.75 + 0.25});
  expect_near(value(surface.aux.rgb()), {0.5 * 0.75, 0, 0.25});
}

}  // namespace
}  // namespace assay::test
