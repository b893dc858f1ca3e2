#include <cmath>

#include "core/hash.hpp"
#include "core/image_file.hpp"
#include "tests/golden/dump_fixture.hpp"

namespace assay::test::dumps {
namespace {

using DumpFormats = DumpFixture;

constexpr std::int64_t quarter_bits = 0x3E800000;
constexpr std::uint32_t ten_bit_texel = 1 | 512 << 10 | 1023 << 20 | 2U << 30;

TEST_F(DumpFormats, EveryFileOfAGoldenSetComesBackBitForBit) {
  Random random(3);
  for (const TargetInfo& target : all_targets) {
    Image image(target.format, {37, 29});
    for (int y = 0; y < 29; ++y) {
      std::generate_n(image.texel(0, y), image.row(y).size(), [&] { return random.bits(); });
    }
    const std::string name = std::string(target.name).append(file_extension(target.format));
    const DumpedImage dumped = read(name, encode_image(image));
    EXPECT_EQ(dumped.image.format(), target.format);
    EXPECT_EQ(hash_texels(dumped.image), hash_texels(image)) << name;
    EXPECT_EQ(dumped.impossible, 0);
  }
}

TEST_F(DumpFormats, AFileWithoutAlphaSaysSo) {
  const DumpedImage rgb = read("final.color.png", png({1, 1}, 8, 2, octets({0, 1, 2, 3})));
  EXPECT_EQ(all_codes(rgb), (Codes{1, 2, 3, 0}));
  EXPECT_EQ(rgb.channels, 7);
  EXPECT_EQ(read("final.color.dds", dx10_dds({1, 1}, 88, octets({3, 2, 1, 9}))).channels, 7);
  const DumpedImage grey_alpha = read("final.color.png", png({1, 1}, 8, 4, octets({0, 5, 6})));
  EXPECT_EQ(all_codes(grey_alpha), (Codes{5, 5, 5, 6}));
  EXPECT_EQ(grey_alpha.channels, 15);
}

TEST_F(DumpFormats, SixteenBitPngHoldsCodesScaledToItsRange) {
  const std::string normal = octets({0, 0x00, 0x40, 0x80, 0x20, 0xFF, 0xFF, 0xAA, 0xAA});
  EXPECT_EQ(codes("gbuffer.normal.png", png({1, 1}, 16, 6, normal)), (Codes{1, 512, 1023, 2}));
  EXPECT_EQ(codes("gbuffer.flags.png", png({1, 1}, 16, 0, octets({0, 0x81, 0x81}))), Codes{0x81});
  EXPECT_EQ(codes("shadow.scene.png", png({1, 1}, 16, 0, octets({0, 0x12, 0x34}))), Codes{0x1234});
}

TEST_F(DumpFormats, CodesThatWereScaledAnotherWayAreNotGuessedAt) {
  const std::string unscaled = png({1, 1}, 16, 0, octets({0, 0, 128}));
  EXPECT_THAT(refusal("gbuffer.flags.png", unscaled),
              HasSubstr("no 8-bit code scaled to 0..65535"));
  EXPECT_EQ(codes("gbuffer.flags.png", unscaled, R"("encoding": "codes")"), Codes{128});
}

TEST_F(DumpFormats, TooFewBitsAreRefused) {
  const std::string half_z = plain_exr({1, 1}, {{"Z", exr_half, shorts({0})}});
  for (const auto& [name, bytes] : std::vector<std::pair<std::string, std::string>>{
           {"gbuffer.normal.png", grey_png(0)},
           {"taa.color.png", png({1, 1}, 16, 0, octets({0, 0, 0}))},
           {"gbuffer.depth.exr", half_z},
           {"shadow.scene.exr", half_z},
           {"gbuffer.depth.dds", dx10_dds({1, 1}, 45, words({0}))},
           {"gbuffer.id.dds", dx10_dds({1, 1}, 16, floats({0, 0}))}}) {
    EXPECT_THAT(refusal(name, bytes), HasSubstr("too few bits"));
  }
}

TEST_F(DumpFormats, FloatsRoundToTheNearestHalfAndKeepNanAndInfinity) {
  const DumpedImage dumped = read(
      "taa.color.dds", dx10_dds({1, 1}, 2, floats({1 + 0x1.8p-11F, NAN, -INFINITY, 1 + 0x1p-11F})));
  EXPECT_EQ(all_codes(dumped), (Codes{0x3C01, 0x7E00, 0xFC00, 0x3C00}));
  EXPECT_EQ(dumped.impossible, 0);
}

TEST_F(DumpFormats, FloatsOfAnSrgbTargetAreLinearUnlessTheMappingSaysOtherwise) {
  const std::string fifth = floats({0.2F});
  const std::string file = plain_exr({1, 1}, {{"A", exr_float, fifth},
                                              {"B", exr_float, floats({1})},
                                              {"G", exr_float, floats({0})},
                                              {"R", exr_float, fifth}});
  EXPECT_EQ(codes("final.color.exr", file),
            (Codes{std::lround(255 * srgb_encode_oracle(0.2)), 0, 255, 51}));
  EXPECT_EQ(codes("final.color.exr", file, R"("encoding": "srgb")"), (Codes{51, 0, 255, 51}));
}

TEST_F(DumpFormats, HalvesKeepEveryTenBitAndSrgbCode) {
  // Cutting short is the worse of the two ways to make a half.
  const auto cut_half = [](double value) {
    const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(value));
    return shorts({static_cast<std::uint16_t>(value == 0 ? 0 : (bits - (112 << 23)) >> 13)});
  };
  for (const int count : {1024, 256}) {
    std::string samples;
    Codes expected;
    for (int code = 0; code < count; ++code) {
      samples += cut_half(count == 256 ? srgb_decode_oracle(code / 255.0) : code / 1023.0);
      expected.insert(expected.end(), {code, code, code, 0});
    }
    EXPECT_EQ(codes(count == 256 ? "final.color.exr" : "gbuffer.normal.exr",
                    plain_exr({count, 1}, {{"Y", exr_half, samples}})),
              expected);
  }
}

TEST_F(DumpFormats, ValuesThatNoUnormHoldsAreCountedByTexel) {
  const DumpedImage dumped = read(
      "motion.vectors.exr", plain_exr({2, 2}, {{"B", exr_float, floats({1, 1, -0.5F, NAN})},
                                               {"G", exr_float, floats({1, -1e-7F, 1, 1})},
                                               {"R", exr_float, floats({1, 1.0000001F, 1, 2})}}));
  EXPECT_EQ(dumped.impossible, 2);
  EXPECT_EQ(dumped.first_impossible.x, 0);
  EXPECT_EQ(dumped.first_impossible.y, 1);
  EXPECT_EQ(dumped.impossible_value, -0.5F);
  EXPECT_EQ(all_codes(dumped),
            (Codes{1023, 1023, 1023, 0, 1023, 0, 1023, 0, 0, 0, 0, 0, 0, 0, 0, 0}));
  EXPECT_EQ(read("gbuffer.flags.dds", dx10_dds({1, 1}, 42, words({256}))).impossible_value, 256);
}

TEST_F(DumpFormats, ExrChannelsAreFoundByName) {
  const ExrPlane other{"A", exr_half, shorts({0})};
  for (const char* const name : {"Z", "Y", "R", "D"}) {
    EXPECT_EQ(
        codes("gbuffer.depth.exr", plain_exr({1, 1}, {other, {name, exr_float, floats({0.25F})}})),
        Codes{quarter_bits});
  }
  const ExrPlane layer{"View.depth", exr_float, floats({0.25F})};
  EXPECT_EQ(codes("gbuffer.depth.exr", plain_exr({1, 1}, {layer})), Codes{quarter_bits});
  EXPECT_THAT(refusal("gbuffer.depth.exr", plain_exr({1, 1}, {other, layer})),
              HasSubstr("only A, View.depth"));
  EXPECT_EQ(codes("gbuffer.id.exr", plain_exr({1, 1}, {{"G", exr_uint, words({0xFFFFFFFF})},
                                                       {"R", exr_uint, words({3})}})),
            (Codes{3, 0xFFFFFFFF}));
}

TEST_F(DumpFormats, ExrChannelsMayDifferInType) {
  const std::string file = plain_exr({1, 1}, {{"B", exr_half, shorts({0x4000})},
                                              {"G", exr_float, floats({1})},
                                              {"R", exr_half, shorts({0x7E01})}});
  EXPECT_EQ(codes("taa.color.exr", file), (Codes{0x7E01, 0x3C00, 0x4000, 0}));
}

TEST_F(DumpFormats, FloatStencilShowsItsScaleOrIsRefused) {
  const auto stencil = [](float a, float b) {
    return plain_exr({2, 1}, {{"R", exr_float, floats({a, b})}});
  };
  EXPECT_EQ(codes("gbuffer.stencil.exr", stencil(1, 133)), (Codes{1, 133}));
  EXPECT_EQ(codes("gbuffer.stencil.exr", stencil(1, 133 / 255.0F)), (Codes{255, 133}));
  EXPECT_THAT(refusal("gbuffer.stencil.exr", stencil(1, 0)), HasSubstr("1 or 255"));
  EXPECT_EQ(codes("gbuffer.stencil.exr", stencil(1, 0), R"("encoding": "linear")"),
            (Codes{255, 0}));
  EXPECT_EQ(read("gbuffer.stencil.exr", stencil(2.5F, 256)).impossible, 2);
}

TEST_F(DumpFormats, AnExrIsItsDisplayWindow) {
  const std::vector<ExrPlane> planes{{"R", exr_uint, words({1, 2, 3, 4, 5, 6})}};
  EXPECT_EQ(codes("gbuffer.flags.exr", windowed_exr({-1, 4, 1, 5}, {0, 5, 1, 5}, planes)),
            (Codes{5, 6}));
  EXPECT_THAT(refusal("gbuffer.flags.exr", windowed_exr({1, 0, 3, 1}, {0, 0, 3, 1}, planes)),
              HasSubstr("data window"));
}

TEST_F(DumpFormats, LossyAndLyingExrsAreRefused) {
  const std::vector<ExrPlane> planes{{"Z", exr_float, floats({0})}};
  constexpr std::uint8_t pxr24 = 5;
  EXPECT_THAT(refusal("gbuffer.depth.exr", windowed_exr({}, {}, planes, pxr24)),
              HasSubstr("loses bits"));
  EXPECT_THAT(refusal("gbuffer.depth.exr", plain_exr({16384, 64}, {{"Z", exr_float, ""}})),
              HasSubstr("cannot hold 16384x64"));
  EXPECT_THAT(refusal("gbuffer.depth.exr", grey_png(0)), HasSubstr("not an EXR"));
}

TEST_F(DumpFormats, DdsFormatsGiveTheirCodes) {
  struct Case {
    const char* name;
    std::vector<std::uint32_t> formats;
    std::string texel;
    Codes expected;
  };
  for (const Case& c : std::vector<Case>{
           {"final.color.dds", {27, 28, 29, 30}, octets({1, 2, 3, 4}), {1, 2, 3, 4}},
           {"final.color.dds", {87, 90, 91}, octets({1, 2, 3, 4}), {3, 2, 1, 4}},
           {"final.color.dds", {88, 92, 93}, octets({1, 2, 3, 4}), {3, 2, 1, 0}},
           {"gbuffer.normal.dds", {23, 24, 25}, words({ten_bit_texel}), {1, 512, 1023, 2}},
           {"gbuffer.flags.dds", {60, 61, 62}, octets({200}), {200}},
           {"shadow.scene.dds", {53, 55, 56, 57}, shorts({40000}), {40000}},
           {"gbuffer.depth.dds", {39, 40, 41}, floats({0.25F}), {quarter_bits}},
           {"gbuffer.depth.dds", {19, 20, 21}, floats({0.25F, 1}), {quarter_bits}},
           {"gbuffer.stencil.dds", {19, 20, 22}, words({0, 0xABCDEF85}), {0x85}},
           {"gbuffer.stencil.dds", {44, 45}, words({0x85ABCDEF}), {0x85}},
           {"taa.color.dds", {9, 10}, shorts({1, 0x7C00, 0xFE01, 4}), {1, 0x7C00, 0xFE01, 4}},
           {"gbuffer.id.dds", {15, 17}, words({2, 0xFFFFFFFF}), {2, 0xFFFFFFFF}}}) {
    for (const std::uint32_t format : c.formats) {
      EXPECT_EQ(codes(c.name, dx10_dds({1, 1}, format, c.texel)), c.expected) << format;
    }
  }
}

TEST_F(DumpFormats, LegacyDdsHeadersAreRead) {
  const auto one = [](const std::string& format, const std::string& texel) {
    return legacy_dds({1, 1}, format, texel);
  };
  // The first three are RenderDoc's, which claim alpha even with no mask for it.
  EXPECT_EQ(codes("gbuffer.flags.dds", one(words({0x41, 0, 8, 0xFF}), octets({9}))), Codes{9});
  EXPECT_EQ(codes("shadow.scene.dds", one(words({0x41, 0, 16, 0xFFFF}), shorts({999}))),
            Codes{999});
  EXPECT_EQ(codes("final.color.dds", one(words({0x41, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000}),
                                         octets({1, 2, 3, 4}))),
            (Codes{3, 2, 1, 4}));
  EXPECT_EQ(codes("gbuffer.flags.dds", one(words({0x20000, 0, 8, 0xFF}), octets({9}))), Codes{9});
  EXPECT_EQ(codes("taa.color.dds", one(words({4, 113}), shorts({1, 2, 3, 4}))),
            (Codes{1, 2, 3, 4}));
  for (const std::uint32_t mask : {0x0DU, 0xFF00U}) {
    EXPECT_THAT(refusal("gbuffer.flags.dds", one(words({0x40, 0, 8, mask}), octets({9}))),
                HasSubstr("mask"));
  }
}

TEST_F(DumpFormats, OnlyTheFirstMipOfAWholeDdsIsRead) {
  const std::string name = "gbuffer.flags.dds";
  EXPECT_EQ(codes(name, dx10_dds({2, 1}, 61, octets({1, 2, 3}), 2)), (Codes{1, 2}));
  EXPECT_THAT(refusal(name, dx10_dds({2, 1}, 61, octets({1, 2, 3}))), HasSubstr("1 bytes after"));
  EXPECT_THAT(refusal(name, dx10_dds({8192, 8192}, 2, "")), HasSubstr("cut short"));
  EXPECT_THAT(refusal(name, dx10_dds({1, 1}, 61, "").substr(0, 140)),
              HasSubstr("inside its header"));
  EXPECT_THAT(refusal(name, dx10_dds({1 << 30, 1}, 61, "")), HasSubstr("out of range"));
  EXPECT_THAT(refusal(name, dx10_dds({4, 4}, 71, words({0, 0}))), HasSubstr("DXGI format 71"));
  EXPECT_THAT(refusal(name, legacy_dds({1, 1}, words({4}) + "DX10", words({61, 3, 0, 2, 0, 0}))),
              HasSubstr("single 2D image"));
}

TEST_F(DumpFormats, RawRowsFollowTheirPitchOrderAndOffset) {
  const std::string name = "gbuffer.flags.raw";
  const std::string padded = octets({1, 2, 0, 0, 3, 4, 0, 0});
  const auto raw = [&](const std::string& bytes, const std::string& keys) {
    return codes(name, bytes, R"("format": "r8", )" + keys, {2, 2});
  };
  EXPECT_EQ(raw(padded, R"("pitch": 4)"), (Codes{1, 2, 3, 4}));
  EXPECT_EQ(raw(padded.substr(0, 6), R"("row_alignment": 4, "rows": "bottom_up")"),
            (Codes{3, 4, 1, 2}));
  EXPECT_EQ(raw(padded, R"("offset": 1)"), (Codes{2, 0, 0, 3}));
  EXPECT_THAT(refusal(name, padded, R"("format": "r8")", {2, 2}),
              AllOf(HasSubstr("has 8 bytes"), HasSubstr("take 4")));
  EXPECT_THAT(refusal(name, padded, R"("format": "r8", "pitch": 1)", {2, 2}),
              HasSubstr("too small"));
  EXPECT_THAT(refusal(name, padded, R"("format": "r8", "offset": 5)", {2, 2}), HasSubstr("take 9"));
  EXPECT_EQ(codes("gbuffer.normal.bin", words({ten_bit_texel}), R"("format": "bgr10a2")"),
            (Codes{1023, 512, 1, 2}));
}

TEST_F(DumpFormats, ValuesSayHowFarStoringMayHaveMovedThem) {
  put("exact.exr", plain_exr({1, 1}, {{"Y", exr_float, floats({-3})}}));
  put("uv@gbuffer.exr",
      plain_exr({1, 1}, {{"G", exr_half, shorts({0x7E00})}, {"R", exr_half, shorts({0x4000})}}));
  put("light.png", grey_png(51));
  put("tint.dds", dx10_dds({1, 1}, 29, octets({128, 0, 255, 51})));
  const Dump dump = open(R"("values": {"face_light": "light.png", "tint": {}})");
  EXPECT_THAT(dump.values(lone), ElementsAre("exact", "face_light", "tint", "uv@gbuffer"));

  const DumpedValue exact = dump.read_value(lone, "exact", {1, 1});
  EXPECT_EQ(describe_texel(exact.image, 0, 0), "(-3, -3, -3, 0)");
  EXPECT_EQ(exact.channels, 1);
  EXPECT_EQ(exact.absolute + exact.relative, 0);

  const DumpedValue uv = dump.read_value(lone, "uv@gbuffer", {1, 1});
  EXPECT_EQ(describe_texel(uv.image, 0, 0), "(2, nan, 0, 0)");
  EXPECT_EQ(uv.channels, 3);
  EXPECT_EQ(uv.relative, 0x1p-10F);
  EXPECT_FALSE(uv.clamped);

  const DumpedValue light = dump.read_value(lone, "face_light", {1, 1});
  EXPECT_EQ(describe_texel(light.image, 0, 0), "(0.2, 0.2, 0.2, 0)");
  EXPECT_EQ(light.absolute, 1 / 255.0F);
  EXPECT_TRUE(light.clamped);

  const DumpedValue tint = dump.read_value(lone, "tint", {1, 1});
  EXPECT_NEAR(wide(tint.image.load(0, 0).r), srgb_decode_oracle(128 / 255.0), 1e-7);
  EXPECT_EQ(tint.image.load(0, 0).a, 0.2F);
  for (int code = 0; code < 255; ++code) {
    const double value = srgb_decode_oracle(code / 255.0);
    EXPECT_LE(srgb_decode_oracle((code + 1) / 255.0) - value,
              wide(tint.absolute) + wide(tint.relative) * value);
  }
}

}  // namespace
}  // namespace assay::test::dumps
