#include "core/image_file.hpp"

#include <ImfRgbaFile.h>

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
