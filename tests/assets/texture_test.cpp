// What a scene, a model or a bundle makes of DDS files and of the parts of an EXR.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>

#include "core/files.hpp"
#include "tests/gpu/vulkan.hpp"
#include "tests/support/dds.hpp"
#include "tests/support/gltf.hpp"

namespace assay::test {
namespace {

class TextureFiles : public Models {
 protected:
  fs::path wall_with(const std::string& keys) {
    return scene(R"("objects": [{"mesh": "wall.obj", "material": {"type": "scenery", )" + keys +
                 "}}]");
  }

  std::shared_ptr<const Texture> color_texture(const std::string& json) {
    return common(frame_of(wall_with(R"("color_texture": )" + json)).materials.at(0))
        .color_texture.texture;
  }
};

/// 8x8 and red, whose three smaller levels are green.
std::string red_over_green() {
  const std::string red = flat_bc1(0xF800);
  const std::string green = flat_bc1(0x07E0);
  return dds(72, {8, 8}, red + red + red + red + green + green + green, 4);
}

TEST_F(TextureFiles, ADdsKeepsItsOwnMipsAndGetsSomeIfItHasNone) {
  files.write("own.dds", red_over_green());
  const auto albedo = [&](const std::string& keys) {
    const fs::path input = wall_with(R"("color_texture": {"file": "own.dds", )" + keys + "}");
    return stored<Int>(last_frame(input).albedo, 9, 9) & 0xFFFFFF;
  };
  EXPECT_EQ(albedo(R"("scale": [1, 1])"), 0x0000FF);
  EXPECT_EQ(albedo(R"("scale": [16, 16])"), 0x00FF00);
  EXPECT_EQ(albedo(R"("scale": [16, 16], "mip_filter": "none")"), 0x0000FF);
  files.write("none.dds", dds("DXT1", {4, 4}, flat_bc1(0xF800)));
  EXPECT_EQ(color_texture(R"("none.dds")")->levels().size(), 3);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(TextureFiles, TheUseDecidesOnSrgbAndAFormatThatDisagreesIsNamed) {
  // 16 / 31 is nearest to the code 132.
  files.write("plain.dds", dds("DXT1", {1, 1}, flat_bc1(16 << 11)));
  files.write("srgb.dds", dds(72, {1, 1}, flat_bc1(16 << 11)));
  for (const char* const name : {R"("plain.dds")", R"("srgb.dds")"}) {
    EXPECT_NEAR(color_texture(name)->fetch(0, 0, 0).r, srgb_decode_oracle(132.0 / 255), 1e-5);
  }
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_NEAR(color_texture(R"({"file": "srgb.dds", "color_space": "linear"})")->fetch(0, 0, 0).r,
              132.0 / 255, 1e-6);
  files.write("old.dds", dds("DXT4", {1, 1}, flat_bc1(0) + flat_bc1(0)));
  color_texture(R"("old.dds")");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("srgb.dds: its format is sRGB"),
                                    HasSubstr("old.dds: its colours are premultiplied")));
}

TEST_F(TextureFiles, ASignedNormalMapPointsWhereItsValuesDo) {
  files.write("n.dds", dds("BC5S", {4, 4}, packed_bits({{256 - 76, 64}, {0, 64}})));
  const Rgba<float> mapped =
      last_frame(wall_with(R"("normal_texture": "n.dds")")).normal.load(9, 9);
  const double x = -76.0 / 127;
  files.write("turned.obj",
              fmt::format("v -1 -1 0\nv 1 -1 0\nv -1 9 0\nvn {} 0 {}\nf 1//1 2//1 3//1", x,
                          std::sqrt(1 - x * x)));
  const Rgba<float> turned =
      render_keys(R"("objects": [{"mesh": "turned.obj"}])").normal.load(9, 9);
  EXPECT_NEAR(mapped.r, turned.r, 1.5 / 1023);
  EXPECT_NEAR(mapped.g, turned.g, 1.5 / 1023);
}

TEST_F(TextureFiles, AGltfTakesItsDdsOverTheFallback) {
  files.write("own.dds", red_over_green());
  patch(
      R"({"extensionsRequired": ["MSFT_texture_dds"], "images": [{"uri": "gone.png"}, {"uri": "own.dds"}],
      "textures": [{"source": 0, "extensions": {"MSFT_texture_dds": {"source": 1}}}],
      "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]})");
  model.primitive()["material"] = 0;
  EXPECT_EQ(stored<Int>(last_frame(placed()).albedo, 9, 9) & 0xFFFFFF, 0x0000FF);
}

TEST_F(TextureFiles, AnExrPartIsChosenOrElseTheChoiceIsNamed) {
  std::array headers{Imf::Header(1, 1), Imf::Header(1, 1)};
  for (int part = 0; part < 2; ++part) {
    headers[part].setName(std::to_string(part));
    headers[part].setType(Imf::SCANLINEIMAGE);
    headers[part].channels().insert("Y", Imf::Channel(Imf::FLOAT));
  }
  {
    Imf::MultiPartOutputFile file((files / "two.exr").c_str(), headers.data(), 2);
    for (int part = 0; part < 2; ++part) {
      const float value = to_float(10 + part);
      Imf::FrameBuffer buffer;
      buffer.insert("Y", Imf::Slice::Make(Imf::FLOAT, &value, headers[part].dataWindow()));
      Imf::OutputPart output(file, part);
      output.setFrameBuffer(buffer);
      output.writePixels(1);
    }
  }
  const Frame both = frame_of(wall_with(R"("color_texture": {"file": "two.exr", "part": 1},
      "emission_texture": {"file": "two.exr", "part": 0})"));
  EXPECT_EQ(common(both.materials.at(0)).color_texture.texture->fetch(0, 0, 0).g, 11);
  EXPECT_EQ(common(both.materials.at(0)).emission_texture.texture->fetch(0, 0, 0).g, 10);
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_EQ(color_texture(R"("two.exr")")->fetch(0, 0, 0).g, 10);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("two.exr: only the first of its 2 parts")));
  EXPECT_THAT(error_of([&] { color_texture(R"({"file": "two.exr", "part": 2})"); }),
              HasSubstr("two.exr: has the parts 0 to 1, and no part 2"));
}

/// Exports a wall whose left half shows the first level, and whose right half shows the others.
void export_with_blocks(Workspace& files, const fs::path& folder) {
  files.write("own.dds", red_over_green());
  const auto half = [](double x, int tiles) {
    return Json{{"mesh", "wall.obj"},
                {"position", {x, 0, 0}},
                {"scale", {0.5, 1, 1}},
                {"material",
                 {{"type", "scenery"},
                  {"color_texture", {{"file", "own.dds"}, {"scale", {tiles, tiles}}}}}}};
  };
  Options options;
  options.overrides = {"/objects=" + Json{half(-0.5, 1), half(0.5, 16)}.dump()};
  export_bundle(files / "scene.json", files / folder, options);
}

/// Puts the compressed file in place of the texels that were exported.
void compress_textures(Workspace& files, const fs::path& folder) {
  for (const auto& file : files_under(files / folder / "textures")) {
    files.write(folder / "textures" / file.first, red_over_green());
  }
}

TEST_F(TextureFiles, ABundleMayHoldBlocksOrWhatTheyDecodeTo) {
  scene("");
  export_with_blocks(files, "own");
  const Targets decoded = last_frame(files / "own");
  EXPECT_EQ(stored<Int>(decoded.albedo, 8, 9) & 0xFFFFFF, 0x0000FF);
  EXPECT_EQ(stored<Int>(decoded.albedo, 24, 9) & 0xFFFFFF, 0x00FF00);
  compress_textures(files, "own");
  EXPECT_EQ(hashes(last_frame(files / "own")), hashes(decoded));
}

using BlocksOnDriver = OnDriver;

TEST_P(BlocksOnDriver, ABundleThatHoldsBlocksIsDrawn) {
  scene("");
  export_with_blocks(files, "bundle");
  compress_textures(files, "bundle");
  draw("--targets gbuffer.albedo");
  const Image albedo = read_image(files / "dump/0000/gbuffer.albedo.png", Format::rgba8_srgb);
  EXPECT_EQ(stored<Int>(albedo, 8, 9) & 0xFFFFFF, 0x0000FF);
  EXPECT_EQ(stored<Int>(albedo, 24, 9) & 0xFFFFFF, 0x00FF00);
}

INSTANTIATE_TEST_SUITE_P(, BlocksOnDriver, ::testing::Values("lavapipe"), parameter_as_name);

}  // namespace
}  // namespace assay::test
