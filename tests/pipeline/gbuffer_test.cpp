#include <cmath>

#include "core/hash.hpp"
#include "tests/support/scenes.hpp"

namespace assay::test {
namespace {

int byte_at(const Image& image, int x = 16, int y = 16, int channel = 0) {
  return image.texel(x, y)[channel];
}

std::string wall_of(std::string_view material) {
  return fmt::format(R"("objects": [{{"mesh": "wall.obj", "material": {{{}}}}}])", material);
}

TEST_F(Scenes, EachMaterialWritesItsStencilAndItsCategory) {
  for (const auto& [type, stencil, category] : {std::tuple{"body", 0x85, 5},
                                                {"cloth", 0x85, 5},
                                                {"socks", 0x85, 5},
                                                {"hair", 0x85, 5},
                                                {"face", 0x85, 4},
                                                {"eye", 0xA5, 4},
                                                {"scenery", 0x02, 1}}) {
    const Targets targets = render_keys(wall_of(fmt::format(R"("type": "{}")", type)));
    EXPECT_EQ(byte_at(targets.stencil), stencil) << type;
    EXPECT_EQ(byte_at(targets.category), category) << type;
    EXPECT_GT(byte_at(targets.final), 200) << type;
  }
}

TEST_F(Scenes, SocksWriteTheLowFourBitsOfTheirConstant) {
  const Targets targets =
      render_keys(wall_of(R"("type": "socks", "flags": 171, "temporal": "responsive")"));
  EXPECT_EQ(byte_at(targets.flags), 0x0B);
  EXPECT_EQ(byte_at(targets.category), 5 | 1 << 6);
}

TEST_F(Scenes, AWallStoresTheCodesThatItsNumbersGive) {
  const Targets targets = render_keys(R"("objects": [{"mesh": "wall.obj", "scale": 0.5,
      "rotation": [0, 30, 0], "material": {"type": "scenery", "color": [0.5, 0.2, 0]}}])");
  EXPECT_EQ(stored<Int>(targets.normal, 16, 16), 767 | 512 << 10 | 954 << 20 | 3 << 30);
  EXPECT_EQ(byte_at(targets.albedo, 16, 16, 0), std::lround(255 * srgb_encode_oracle(0.5)));
  EXPECT_EQ(byte_at(targets.albedo, 16, 16, 1), std::lround(255 * srgb_encode_oracle(0.2)));
  EXPECT_NEAR(stored<float>(targets.depth, 19, 16), (3 + 3.5 / 16 / std::sqrt(3.0)) / 8, 2e-5);
  EXPECT_NE(stored<Int>(targets.id, 11, 10, 1), stored<Int>(targets.id, 20, 21, 1));
  EXPECT_EQ(stored<std::int64_t>(targets.id, 0, 0), -1);
  EXPECT_EQ(stored<float>(targets.depth, 0, 0), 1);
  EXPECT_EQ(byte_at(targets.stencil, 0, 0), 0);
}

TEST_F(Scenes, ATextureTheSizeOfThePictureComesOutCodeForCode) {
  Random random(14);
  const Image picture = paint(Format::rgba8_srgb, {32, 32}, [&](int, int) {
    return Rgba<float>{random.between(0, 1), random.between(0, 0.01F), 0, 0};
  });
  files.write_image("picture.png", picture);
  const Targets targets =
      render_keys(wall_of(R"("type": "scenery", "color_texture": "picture.png")"));
  EXPECT_EQ(hash_texels(targets.albedo), hash_texels(picture));
}

TEST_F(Scenes, ADiscardedFragmentWritesNothingWhateverItsMaterial) {
  for (const char* const type : {"body", "cloth", "socks", "hair", "face", "eye", "scenery"}) {
    const Targets targets = render_keys(wall_of(fmt::format(R"("type": "{}", "fade": 0.5)", type)));
    EXPECT_EQ(pixels_of(targets), 32 * 32 / 2) << type;
    // The matrix has 1 at (0, 0), 13 at (1, 0), 4 at (2, 0), 9 at (0, 1) and 3 at (0, 2).
    EXPECT_NE(byte_at(targets.stencil, 2, 0), 0);
    EXPECT_EQ(byte_at(targets.stencil, 1, 0) + byte_at(targets.category, 0, 1), 0);
    EXPECT_EQ(stored<float>(targets.depth, 1, 0), 1);
  }
}

TEST_F(Scenes, ACardIsCutOutOfThePictureAndOfItsShadow) {
  files.write_image("card.png", paint(Format::rgba8, {32, 1}, [](int x, int) {
                      return Rgba<float>{1, 1, 1, x < 8 ? 1.0F : 0.0F};
                    }));
  const Targets targets = render_keys(R"("sun": {"direction": [0, 0, 1]}, "objects": [
      {"mesh": "wall.obj", "position": [0, 0, -1]},
      {"mesh": "wall.obj",
       "material": {"type": "hair", "alpha_mode": "mask", "color_texture": "card.png"}}])");
  EXPECT_EQ(pixels_of(targets, 1), 8 * 32);
  EXPECT_NEAR(targets.lighting.load(20, 16).r, 0.8, 0.005);
}

TEST_F(Scenes, AnOutlineRingsTheFigureAtItsWidth) {
  const auto covered = [&](double width) {
    return pixels_of(render_keys(fmt::format(
        R"("size": [200, 200], "objects": [{{"mesh": "{}", "material":
           {{"type": "body", "outline": {{"width": {}}}}}}}])",
        source_file("scenes/assets/ball.glb").string(), width)));
  };
  EXPECT_NEAR(covered(0), std::numbers::pi * 50 * 50, 50);
  EXPECT_NEAR(covered(0.1), std::numbers::pi * 60 * 60, 70);
}

TEST_F(Scenes, UntilADrawLeavesOutThoseAfterItAndUntilAStageItsTargets) {
  const fs::path input = scene(R"("objects": [{"name": "back", "mesh": "wall.obj"},
      {"name": "front", "mesh": "wall.obj", "scale": 0.5, "position": [0, 0, 1]}])");
  options.until = "back";
  EXPECT_EQ(pixels_of(last_frame(input), 0), 32 * 32);
  options.until = "front";
  EXPECT_EQ(pixels_of(last_frame(input), 1), 16 * 16);
  options.until = "lighting";
  EXPECT_EQ(assay::Run(input, options).targets().back().name, "lighting.color");
  options.until = "fromt";
  EXPECT_THAT(error_in(input), HasSubstr(R"(did you mean "front"?)"));
}

TEST_F(Scenes, EquivalentScenesInEachApisConventionsGiveIdenticalTargets) {
  const auto drawn = [&](const std::string& conventions, const std::string& camera) {
    return hashes(render_keys(fmt::format(
        R"("size": [75, 53], "frames": 2, "taa": {{"jitter": true}}, "conventions": "{}",
           "camera": {}, "objects": [{{"mesh": "{}", "material": {{"type": "cloth", "fade": 0.8}},
           "position": {{"keys": [[0, [0, 0.1, 0]], [1, [0.1, 0.3, 0]]]}}}},
           {{"mesh": "wall.obj", "rotation": [-70, 10, 0], "scale": 9, "position": [0, -1, 0]}}])",
        conventions, camera, source_file("scenes/assets/ball.glb").string())));
  };
  const auto matrix = [](double y, double z, double offset) {
    return fmt::format(
        R"({{"projection": [[2, 0, 0, 0], [0, {}, 0, 0], [0, 0, {}, {}], [0, 0, -1, 0]]}})", y, z,
        offset);
  };
  const auto vulkan = drawn("vulkan", matrix(-3, -1.125, -1.125));
  EXPECT_EQ(drawn("d3d12", matrix(3, -1.125, -1.125)), vulkan);
  EXPECT_EQ(drawn("metal", matrix(3, -1.125, -1.125)), vulkan);
  EXPECT_EQ(drawn("opengl", matrix(3, -1.25, -2.25)), vulkan);
  EXPECT_NE(drawn("vulkan", matrix(3, -1.125, -1.125)), vulkan);
  EXPECT_EQ(drawn("d3d12", "{}"), drawn("vulkan", "{}"));
}

TEST_F(Scenes, ReversedZKeepsTheWinnersAndTheFrontFaceDecidesTheCulling) {
  const fs::path input = scene(R"("camera": {}, "materials": {"skin": {"type": "body"}},
      "objects": [{"mesh": "wall.obj", "material": "skin", "rotation": [0, 40, 0]},
                  {"mesh": "wall.obj", "material": "skin", "rotation": [0, -40, 0]}])");
  const Targets standard = last_frame(input);
  options.overrides = {"/conventions/reversed_z=true"};
  const Targets reversed = last_frame(input);
  EXPECT_EQ(hash_texels(reversed.id), hash_texels(standard.id));
  EXPECT_NEAR(stored<float>(reversed.depth, 9, 9), 1 - stored<float>(standard.depth, 9, 9), 1e-6);
  options.overrides = {"/conventions/front_face=clockwise"};
  EXPECT_EQ(pixels_of(last_frame(input)), 0);
}

}  // namespace
}  // namespace assay::test
