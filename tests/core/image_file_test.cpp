#include "core/image_file.hpp"

#include <ImfRgbaFile.h>
#include <ImfTiledRgbaFile.h>

#include "core/files.hpp"
#include "core/hash.hpp"
#include "core/names.hpp"
#include "pipeline/targets.hpp"
#include "tests/support/png.hpp"
#include "tests/support/support.hpp"

namespace assay::test {
namespace {

void no_warning(const std::string& warning) { ADD_FAILURE() << warning; }

Image random_codes(Format format, Size size) {
  Random random(5);
  Image image(format, size);
  for (int y = 0; y < size.height; ++y) {
    // Clearing this bit keeps floats and halves finite.
    const int mask = format == Format::d32 || format == Format::rgba16f ? 0xBF : 0xFF;
    std::generate_n(image.texel(0, y), image.row(y).size(), [&] { return random.bits() & mask; });
  }
  return image;
}

TEST(ImageFile, EveryTargetsFormatSurvivesItsFile) {
  for (const TargetInfo& target : all_targets) {
    Image image = random_codes(target.format, {301, 219});
    // Noise is stored as it is, so some rows are made to compress.
    for (int y = 0; y < 100; ++y) std::ranges::copy(image.row(218), image.texel(0, y));
    const std::string file = encode_image(image, Workers(3));
    EXPECT_EQ(hash_texels(decode_image(file, target.format)), hash_texels(image))
        << name_of(target.format);
    EXPECT_EQ(file, encode_image(image));
  }
}

TEST(ImageFile, OtherProgramsReadTenBitCodesAsCodeOverMax) {
  Workspace files;
  const fs::path path = files.write_image("a.exr", paint(Format::rgb10a2, {1, 1}, [](int, int) {
                                            return Rgba<float>{1, 0.5F, 0, 1};
                                          }));
  Imf::RgbaInputFile file(path.c_str());
  Imf::Rgba pixel;
  file.setFrameBuffer(&pixel, 1, 1);
  file.readPixels(0);
  EXPECT_THAT((std::array<float, 4>{pixel.r, pixel.g, pixel.b, pixel.a}),
              ElementsAre(1, float(half(512.0F / 1023)), 0, 1));
}

TEST(ImageFile, SixteenBitGreyKeepsAllItsBits) {
  const Image image = decode_texture(png({1, 1}, 16, 0, {0, 0x12, 0x34}), no_warning);
  ASSERT_EQ(image.format(), Format::rgba16);
  EXPECT_EQ(stored<std::uint64_t>(image, 0, 0), 0xFFFF'1234'1234'1234);
}

TEST(ImageFile, SixteenBitColourIsBigEndianAndKeepsAllItsBits) {
  const Image image = decode_texture(png({1, 1}, 16, 6, {0, 1, 2, 3, 4, 5, 6, 7, 8}), no_warning);
  EXPECT_EQ(stored<std::uint64_t>(image, 0, 0), 0x0708'0506'0304'0102);
}

TEST(ImageFile, AColourKeyMakesOnlyThatColourTransparent) {
  using namespace std::string_literals;
  // The second texel differs from the key in its last bit.
  for (const std::string& file :
       {png({2, 1}, 8, 2, {0, 1, 2, 3, 1, 2, 2}, "tRNS\0\1\0\2\0\3"s),
        png({2, 1}, 8, 0, {0, 5, 4}, "tRNS\0\5"s), png({2, 1}, 4, 0, {0, 0x54}, "tRNS\0\5"s),
        png({2, 1}, 16, 0, {0, 1, 5, 1, 4}, "tRNS\1\5")}) {
    const Image image = decode_texture(file, no_warning);
    EXPECT_EQ(image.load(0, 0).a, 0);
    EXPECT_EQ(image.load(1, 0).a, 1);
  }
}

TEST(ImageFile, AGammaChunkChangesNoSample) {
  using namespace std::string_literals;
  // A gamma of 0.35.
  const std::string file = png({1, 1}, 8, 2, {0, 0x20, 0x40, 0x60}, "gAMA\0\0\x88\xB8"s);
  EXPECT_EQ(stored<std::uint32_t>(decode_texture(file, no_warning), 0, 0), 0xFF604020);
}

TEST(ImageFile, AnExrTextureIsItsDisplayWindowWhetherInRowsOrInTiles) {
  // 5x5 texels from (2, -1), whose red and green are their x and y.
  const Imath::Box2i data({2, -1}, {6, 3});
  std::vector<Imf::Rgba> texels;
  for (int y = -1; y <= 3; ++y) {
    for (int x = 2; x <= 6; ++x) texels.emplace_back(to_float(x), to_float(y), 1, 1);
  }
  const Imf::Rgba* const origin = texels.data() + (5 - 2);
  const Imf::Header header(Imath::Box2i({1, 1}, {4, 5}), data);
  Workspace files;
  {
    Imf::RgbaOutputFile rows((files / "rows.exr").c_str(), header);
    rows.setFrameBuffer(origin, 1, 5);
    rows.writePixels(5);
    Imf::TiledRgbaOutputFile tiles((files / "tiles.exr").c_str(), header, Imf::WRITE_RGBA, 2, 3,
                                   Imf::ONE_LEVEL);
    tiles.setFrameBuffer(origin, 1, 5);
    tiles.writeTiles(0, 2, 0, 1);
  }
  const Image expected = paint(Format::rgba32f, {4, 5}, [](int x, int y) {
    return x < 1 || y > 2 ? Rgba<float>{} : Rgba<float>{to_float(x + 1), to_float(y + 1), 1, 1};
  });
  for (const auto& [name, bytes] : files_under(files / "")) {
    EXPECT_EQ(hash_texels(decode_texture(bytes, no_warning)), hash_texels(expected)) << name;
  }
}

TEST(ImageFile, AnExrTextureKeepsValuesAboveOne) {
  const Image source = paint(Format::rgba16f, {3, 2},
                             [](int x, int y) { return with_alpha(grey(to_float(x + 9 * y)), 1); });
  EXPECT_EQ(decode_texture(encode_image(source), no_warning).load(2, 1).g, 11);
}

TEST(ImageFile, CutAndForeignFilesAreRefused) {
  for (const Format format : {Format::rgba8, Format::rgba16f}) {
    const std::string whole = encode_image(random_codes(format, {40, 40}));
    for (const std::size_t length : {std::size_t{0}, std::size_t{20}, whole.size() / 2}) {
      EXPECT_THROW(decode_texture(whole.substr(0, length), no_warning), Error);
      EXPECT_THROW(decode_image(whole.substr(0, length), format), Error);
    }
  }
  EXPECT_THROW(decode_image(encode_image(Image(Format::rgba16f, {2, 2})), Format::d32), Error);
  EXPECT_THROW(decode_image(encode_image(Image(Format::d32, {2, 2})), Format::r8), Error);
}

TEST(ImageFile, APhotoshopFileIsRefusedByName) {
  EXPECT_THAT(error_of([] { decode_texture("8BPS", no_warning); }), HasSubstr("Photoshop"));
}

TEST(ImageFile, AHugeSizeIsRefusedFromItsHeader) {
  EXPECT_THAT(error_of([] {
                decode_texture(png({20000, 9}, 8, 0, {0}), no_warning);
              }),
              AllOf(HasSubstr("20000"), HasSubstr("16384")));
}

TEST(Hash, IsXxh3OfTheTexelsWithoutPadding) {
  // The test vector of xxHash for no bytes.
  EXPECT_EQ(hash_bytes(""), "99aa06d3014798d86001c324468d497f");
  Image image(Format::r8, {1, 2});
  *image.texel(0, 0) = 'a';
  *image.texel(1, 0) = 'x';
  *image.texel(0, 1) = 'b';
  EXPECT_EQ(hash_texels(image), hash_bytes("ab"));
}

}  // namespace
}  // namespace assay::test
