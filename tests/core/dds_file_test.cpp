// Expected texels are worked from the Khronos Data Format Specification.
#include "core/dds_file.hpp"

#include <zlib.h>

#include "tests/support/dds.hpp"
#include "tests/support/support.hpp"

namespace assay::test {
namespace {

template <class Channel = std::uint8_t>
std::array<Channel, 4> dds_texel(const std::string& file, int x, int y = 0) {
  return stored<std::array<Channel, 4>>(decode_dds(file).at(0), x, y);
}

/// The texels of each row have the codes 0 to 3.
std::string bc1_ramp(std::uint16_t first, std::uint16_t second) {
  return packed_bits({{first, 16}, {second, 16}, {0xE4E4E4E4, 32}});
}

/// The texels of each two rows have the codes 0 to 7.
std::string bc4_ramp(int first, int second) {
  return packed_bits({{std::uint8_t(first), 8}, {std::uint8_t(second), 8}, {0xFAC688FAC688, 48}});
}

// The colours of the specification's own example.
constexpr std::uint16_t bc1_yellow = 29 << 11 | 60 << 5 | 1;
constexpr std::uint16_t bc1_violet = 20 << 11 | 2 << 5 | 30;

TEST(BlockTexture, Bc1IsTheNearestCodeToItsFractions) {
  const std::string four = dds("DXT1", {4, 4}, bc1_ramp(bc1_yellow, bc1_violet));
  EXPECT_THAT(dds_texel(four, 0), ElementsAre(239, 243, 8, 255));   // 238.55, 242.86, 8.23
  EXPECT_THAT(dds_texel(four, 1), ElementsAre(165, 8, 247, 255));   // 164.52, 8.10, 246.77
  EXPECT_THAT(dds_texel(four, 2), ElementsAre(214, 165, 88, 255));  // 213.87, 164.60, 87.74
  EXPECT_THAT(dds_texel(four, 3), ElementsAre(189, 86, 167, 255));  // 189.19, 86.35, 167.26
  const std::string three = dds(71, {4, 4}, bc1_ramp(bc1_violet, bc1_yellow));
  EXPECT_THAT(dds_texel(three, 2), ElementsAre(202, 125, 128, 255));  // 201.53, 125.48, 127.5
  EXPECT_THAT(dds_texel(three, 3), ElementsAre(0, 0, 0, 0));
}

TEST(BlockTexture, Bc2AndBc3AlwaysHaveFourColoursAndTheirOwnAlpha) {
  const std::string colors = bc1_ramp(bc1_violet, bc1_yellow);
  const std::string bc2 = dds("DXT3", {4, 4}, packed_bits({{0xFEDCBA9876543210, 64}}) + colors);
  EXPECT_THAT(dds_texel(bc2, 3, 2), ElementsAre(214, 165, 88, 11 * 17));
  const std::string bc3 = dds("DXT5", {4, 4}, bc4_ramp(200, 10) + colors);
  EXPECT_THAT(dds_texel(bc3, 3), ElementsAre(214, 165, 88, 146));  // (5 * 200 + 2 * 10) / 7
}

TEST(BlockTexture, Bc4AndBc5HaveSeventhsOrElseFifthsAndBothEnds) {
  const std::array<double, 8> sevenths{70,        1,         421.0 / 7, 352.0 / 7,
                                       283.0 / 7, 214.0 / 7, 145.0 / 7, 76.0 / 7};
  const std::array<double, 8> fifths{1, 70, 14.8, 28.6, 42.4, 56.2, 0, 255};
  const std::string bc5 = dds("ATI2", {4, 4}, bc4_ramp(70, 1) + bc4_ramp(1, 70));
  for (int i = 0; i < 8; ++i) {
    const long red = std::lround(sevenths[i] * 257);
    EXPECT_THAT(dds_texel<std::uint16_t>(bc5, i % 4, i / 4),
                ElementsAre(red, std::lround(fifths[i] * 257), 0, 65535));
    EXPECT_THAT(dds_texel<std::uint16_t>(dds("ATI1", {4, 4}, bc4_ramp(70, 1)), i % 4, i / 4),
                ElementsAre(red, 0, 0, 65535));
  }
}

TEST(BlockTexture, SignedCodesAreComparedAsSignedAndMinus128IsMinusOne) {
  const std::string bc5 = dds("BC5S", {4, 4}, bc4_ramp(127, -128) + bc4_ramp(-50, 25));
  EXPECT_THAT(dds_texel<float>(bc5, 1), ElementsAre(-1, 25.0F / 127, 0, 1));
  EXPECT_THAT(dds_texel<float>(bc5, 2), ElementsAre(5.0F / 7, -35.0F / 127, 0, 1));
  EXPECT_THAT(dds_texel<float>(bc5, 2, 1), ElementsAre(-3.0F / 7, -1, 0, 1));
  EXPECT_THAT(dds_texel<float>(bc5, 3, 1), ElementsAre(-5.0F / 7, 1, 0, 1));
}

TEST(BlockTexture, Bc6hIsWidenedMixedAndScaledToHalves) {
  // Mode 3. The endpoints are (0, 1023, 512) and (1023, 0, 100), and the indices 0, 15 and 5.
  const std::string block = packed_bits(
      {{3, 5}, {0, 10}, {1023, 10}, {512, 10}, {1023, 10}, {0, 10}, {100, 10}, {0, 3}, {0x5F, 60}});
  const std::string plain = dds(95, {4, 4}, block);
  // 512 widens to 32800, and 100 to 6432. The scale is 31 / 64, and index 5 weighs 21 / 64.
  EXPECT_THAT(dds_texel<std::uint16_t>(plain, 0), ElementsAre(0, 0x7BFF, 15887, 0x3C00));
  EXPECT_THAT(dds_texel<std::uint16_t>(plain, 1), ElementsAre(0x7BFF, 0, 3115, 0x3C00));
  EXPECT_THAT(dds_texel<std::uint16_t>(plain, 2), ElementsAre(10416, 21327, 11696, 0x3C00));
  // With signs, 1023 is -1 and widens to -96, and 512 is the lowest. The scale is 31 / 32.
  EXPECT_THAT(dds_texel<std::uint16_t>(dds(96, {4, 4}, block), 0),
              ElementsAre(0, 0x8000 + 93, 0xFBFF, 0x3C00));
  const std::string reserved = dds(95, {4, 4}, "\x13" + std::string(15, '\xFF'));
  EXPECT_THAT(dds_texel<std::uint16_t>(reserved, 0), ElementsAre(0, 0, 0, 0x3C00));
}

TEST(BlockTexture, Bc7AddsItsPBitsAndMixesIn64ths) {
  // Mode 6. The endpoints are (0, 254, 20, 200) and (255, 1, 41, 101), and the indices 0, 15 and 5.
  const std::string file = dds(98, {4, 4},
                               packed_bits({{0x40, 7},
                                            {0, 7},
                                            {127, 7},
                                            {127, 7},
                                            {0, 7},
                                            {10, 7},
                                            {20, 7},
                                            {100, 7},
                                            {50, 7},
                                            {0b10, 2},
                                            {0, 3},
                                            {0x5F, 60}}));
  EXPECT_THAT(dds_texel(file, 0), ElementsAre(0, 254, 20, 200));
  EXPECT_THAT(dds_texel(file, 1), ElementsAre(255, 1, 41, 101));
  EXPECT_THAT(dds_texel(file, 2), ElementsAre(84, 171, 27, 168));
  EXPECT_THAT(dds_texel(dds(98, {4, 4}, '\0' + std::string(15, '\xFF')), 0),
              ElementsAre(0, 0, 0, 0));
}

TEST(BlockTexture, EveryModeAndPartitionOfBc6hAndBc7IsAsMesaDecodesIt) {
  // The CRC-32 of what Mesa 22.3 gave for the same blocks, through glGetTexImage.
  for (const auto& [format, checksum] :
       std::map<int, uLong>{{95, 0x17B76441}, {96, 0xC969784E}, {98, 0xA7017C3B}}) {
    Random random(7);
    std::string blocks(std::size_t{512} * 512, 0);
    for (char& byte : blocks) byte = static_cast<char>(random.bits());
    // Chance would seldom choose BC7's later modes.
    for (std::size_t i = 0; format == 98 && i < blocks.size() / 16; ++i) {
      blocks[16 * i] = static_cast<char>((std::uint8_t(blocks[16 * i]) | 1) << i % 8);
    }
    const Image image = decode_dds(dds(format, {512, 512}, blocks)).at(0);
    EXPECT_EQ(crc32_z(0, image.texel(0, 0), 512 * image.pitch()), checksum) << format;
  }
}

TEST(BlockTexture, EachFourCcIsItsDxgiFormatAndOnlySomeAreSrgb) {
  const std::string two = bc4_ramp(-3, 90) + bc1_ramp(bc1_yellow, bc1_violet);
  for (const auto& [fourcc, format] : std::map<std::string, int>{{"DXT1", 71},
                                                                 {"DXT2", 74},
                                                                 {"DXT3", 73},
                                                                 {"DXT4", 77},
                                                                 {"DXT5", 76},
                                                                 {"ATI1", 80},
                                                                 {"BC4U", 79},
                                                                 {"BC4S", 81},
                                                                 {"ATI2", 83},
                                                                 {"BC5U", 82},
                                                                 {"BC5S", 84}}) {
    const Size size{format == 71 || (format >= 79 && format <= 81) ? 8 : 4, 4};
    EXPECT_EQ(encode_dds(decode_dds(dds(fourcc, size, two))),
              encode_dds(decode_dds(dds(format, size, two))))
        << fourcc;
  }
  for (const int srgb : {72, 75, 78, 99}) {
    const Size size{srgb == 72 ? 8 : 4, 4};
    EXPECT_EQ(decode_dds(dds(srgb, size, two)).at(0).format(), Format::rgba8_srgb);
    EXPECT_EQ(decode_dds(dds(srgb - 1, size, two)).at(0).format(), Format::rgba8);
  }
}

TEST(BlockTexture, PartBlocksAreCroppedAtEveryLevel) {
  // 10x5 takes 3x2 blocks, 5x2 takes two, and 2x1 and 1x1 take one each. Green numbers them.
  std::string blocks;
  for (int block = 0; block < 10; ++block) blocks += flat_bc1(block << 5);
  const std::vector<Image> levels = decode_dds(dds("DXT1", {10, 5}, blocks, 4));
  std::vector<std::array<long, 3>> last_texels;
  for (const Image& level : levels) {
    const Size size = level.size();
    last_texels.push_back(
        {size.width, size.height, std::lround(level.load(size.width - 1, size.height - 1).g * 63)});
  }
  EXPECT_EQ(last_texels, (decltype(last_texels){{10, 5, 5}, {5, 2, 7}, {2, 1, 8}, {1, 1, 9}}));
}

TEST(Dds, PlainTexelsOfOtherLayoutsBecomeRgba) {
  EXPECT_THAT(dds_texel(dds(87, {1, 1}, "\1\2\3\4"), 0), ElementsAre(3, 2, 1, 4));
  EXPECT_THAT(dds_texel(dds(61, {2, 1}, "\1\2"), 1), ElementsAre(2, 0, 0, 255));
  EXPECT_THAT(dds_texel<std::uint16_t>(dds(85, {1, 1}, "\x1F\xF8"), 0),
              ElementsAre(65535, 0, 65535, 65535));
}

TEST(Dds, AHeaderThatDoesNotFitItsDataIsRefused) {
  const std::string block = flat_bc1(0);
  for (const auto& [cause, file] : std::map<std::string, std::string>{
           {"cut short, inside its header", dds(71, {4, 4}, "").substr(0, 140)},
           {"cut short, inside level 0", dds("DXT1", {5, 4}, block)},
           {"cut short, inside level 1", dds("DXT1", {4, 4}, block, 2)},
           {"8 bytes after its last level", dds("DXT1", {4, 4}, block + block)},
           {"has 4 mips, which is too many for 4x4", dds("DXT1", {4, 4}, block, 4)},
           {"the size 0x4 is out of range", dds("DXT1", {0, 4}, block)},
           {"FourCC \"ETC1\"", dds("ETC1", {4, 4}, block)},
           {"DXGI format 26", dds(26, {2, 1}, block)}}) {
    EXPECT_THAT(error_of([bytes = file] { decode_dds(bytes); }), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace assay::test
