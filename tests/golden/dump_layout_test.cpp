#include "tests/golden/dump_fixture.hpp"

namespace assay::test::dumps {
namespace {

using DumpLayout = DumpFixture;

std::string one_half_texel(std::uint16_t red) {
  return dx10_dds({1, 1}, 10, shorts({red, 0, 0, 0}));
}

TEST_F(DumpLayout, FramesAreFoldersAndLooseFilesAreTheLoneFrame) {
  put("0039/gbuffer.flags.png", grey_png(1));
  put("2/gbuffer.flags.PNG", grey_png(2));
  put("gbuffer.flags.Dds", dx10_dds({1, 1}, 61, octets({3})));
  put("5/face_light.exr", "");
  put("0006/notes.txt", "");
  const Dump dump = open();
  EXPECT_THAT(dump.frames(), ElementsAre(2, 5, lone, 39));
  EXPECT_EQ(codes_in(dump, 39, "gbuffer.flags"), Codes{1});
  EXPECT_EQ(codes_in(dump, 2, "gbuffer.flags"), Codes{2});
  EXPECT_EQ(codes_in(dump, lone, "gbuffer.flags"), Codes{3});
  EXPECT_FALSE(dump.has(39, find_target("final.color")));
  EXPECT_THAT(error_of([&] { codes_in(dump, 5, "final.color"); }),
              HasSubstr("no final.color of frame 5"));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(DumpLayout, TwoFilesOfOneTargetAreAnErrorThatNamesBoth) {
  put("0007/final.color.png", "");
  put("final.color.dds", "");
  EXPECT_THAT(open_error(), AllOf(HasSubstr("0007/final.color.png"), HasSubstr("final.color.dds")));
}

TEST_F(DumpLayout, StrayImagesAreReportedAndHiddenFilesAreNot) {
  for (const char* const name :
       {".DS_Store", "._final.color.png", ".assay-partial/0/final.color.png", "final.color.jpg",
        "gbuffer.albeda.png", "gbuffer.aux.raw", "x@nowhere.exr"}) {
    put(name, "");
  }
  EXPECT_THAT(open().frames(), IsEmpty());
  EXPECT_THAT(warnings,
              ElementsAre(HasSubstr("no PNG, EXR or DDS"), HasSubstr("mean \"gbuffer.albedo\""),
                          HasSubstr("\"format\""), HasSubstr("x@nowhere.exr")));
}

TEST_F(DumpLayout, HistoryIsNoFrame) {
  put("history/taa.color.dds", one_half_texel(5));
  put("before/state.dds", one_half_texel(6));
  const TargetInfo& state = find_target("sensor.state");
  EXPECT_THAT(open().frames(), IsEmpty());
  EXPECT_FALSE(open().read_history(state, {1, 1}));
  const Dump dump = open(R"("history": {"sensor.state": "before/state.dds"})");
  EXPECT_EQ(all_codes(dump.read_history(find_target("taa.color"), {1, 1}).value())[0], 5);
  EXPECT_EQ(all_codes(dump.read_history(state, {1, 1}).value())[0], 6);
}

TEST_F(DumpLayout, DepthAndStencilShareAFileUnlessEachHasItsOwn) {
  const std::string both = dx10_dds({1, 1}, 20, words({123, 0x85}));
  put("0/gbuffer.depth.dds", both);
  put("1/gbuffer.stencil.dds", both);
  put("2/gbuffer.depth.dds", both);
  put("2/gbuffer.stencil.png", grey_png(4));
  put("3/gbuffer.depth.dds", dx10_dds({1, 1}, 40, words({123})));
  put("4/gbuffer.depth.dds", "DDS ");
  const Dump dump = open();
  EXPECT_EQ(codes_in(dump, 0, "gbuffer.stencil"), Codes{0x85});
  EXPECT_EQ(codes_in(dump, 1, "gbuffer.depth"), Codes{123});
  EXPECT_EQ(codes_in(dump, 2, "gbuffer.stencil"), Codes{4});
  EXPECT_FALSE(dump.has(3, find_target("gbuffer.stencil")));
  EXPECT_FALSE(dump.has(4, find_target("gbuffer.stencil")));
}

TEST_F(DumpLayout, OneFileIsItsTargetOrElseTheFinalImage) {
  put("gbuffer.flags.png", grey_png(1));
  put("shot.png", grey_png(2));
  put("shot.jpg", "");
  EXPECT_EQ(codes_in(open("", "dump/gbuffer.flags.png"), lone, "gbuffer.flags"), Codes{1});
  EXPECT_EQ(codes_in(open(R"("targets": {"gbuffer.scalar": "shot.png"})", "dump/shot.png"), lone,
                     "gbuffer.scalar"),
            Codes{2});
  EXPECT_THAT(warnings, IsEmpty());
  const Dump dump = open("", "dump/shot.png");
  EXPECT_EQ(codes_in(dump, lone, "final.color"), (Codes{2, 2, 2, 0}));
  EXPECT_FALSE(dump.has(lone, find_target("gbuffer.flags")));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("taken as final.color")));
  EXPECT_THAT(error_of([&] { open("", "dump/shot.jpg"); }), HasSubstr("shot.jpg: not a folder"));
  EXPECT_THAT(error_of([&] { open("", "absent"); }), HasSubstr("absent: cannot read"));
}

TEST_F(DumpLayout, TheManifestGivesTheDeviceButNotTheFiles) {
  put("manifest.json", R"({"profile": null, "api": "vulkan", "frames": [{"frame": 3}], "device":
      {"name": "GPU", "driver": "x", "limits": {"subpixel_bits": 8, "mipmap_bits": 4}}})");
  const Dump plain = open();
  EXPECT_THAT(plain.frames(), IsEmpty());
  EXPECT_EQ(plain.device().profile, "");
  EXPECT_EQ(plain.device().api, "vulkan");
  EXPECT_EQ(plain.device().mipmap_bits, 4);
  EXPECT_FALSE(plain.device().subtexel_bits);

  const Dump mapped =
      open(R"("profile": "nvidia", "api": "d3d12", "external": ["taa", "shadow.*"])");
  EXPECT_EQ(mapped.device().profile, "nvidia");
  EXPECT_EQ(mapped.device().api, "d3d12");
  EXPECT_EQ(mapped.device().name, "GPU");
  EXPECT_THAT(mapped.external(), ElementsAre("taa", "shadow.*"));
}

TEST_F(DumpLayout, ABadManifestIsAnErrorThatNamesIt) {
  put("manifest.json", "{");
  EXPECT_THAT(open_error(), HasSubstr("manifest.json: not valid JSON"));
  put("manifest.json", R"({"device": {"limits": {"subpixel_bits": 4294967304}}})");
  EXPECT_THAT(open_error(), HasSubstr("manifest.json: device: limits: subpixel_bits: must be"));
}

TEST_F(DumpLayout, PatternsFindFramesAndOtherTargetsKeepTheirNames) {
  put("cap_0100/flags_100.png", grey_png(1));
  put("cap_12345/flags_12345.png", grey_png(9));
  put("cap_0102/flags_102.png", grey_png(2));
  put("cap_0103/flags_104.png", grey_png(9));
  put("0102/gbuffer.scalar.png", grey_png(3));
  const Dump dump = open(R"("frame_offset": 100, // The capture began late.
      "targets": {"gbuffer.flags": "cap_{frame:04}/flags_{frame}.png", "taa.color": "taa{frame}.exr"})");
  EXPECT_THAT(dump.frames(), ElementsAre(0, 2));
  EXPECT_EQ(codes_in(dump, 2, "gbuffer.flags"), Codes{2});
  EXPECT_EQ(codes_in(dump, 2, "gbuffer.scalar"), Codes{3});
  EXPECT_THAT(warnings,
              ElementsAre(HasSubstr("frame 12245"), HasSubstr("taa{frame}.exr: no such file")));
}

TEST_F(DumpLayout, ChannelsOfOneFileServeSeveralTargets) {
  put("packed.png", png({1, 1}, 8, 6, octets({0, 1, 2, 3, 4})));
  put("layers.exr",
      plain_exr({1, 1}, {{"M.x", exr_float, floats({1})}, {"M.y", exr_float, floats({0})}}));
  const Dump dump = open(R"("targets": {
      "gbuffer.flags": {"file": "packed.png", "channels": "a"},
      "gbuffer.aux": {"file": "./packed.png", "channels": "b_gr"},
      "gbuffer.depth": {"file": "layers.exr", "channels": "M.z"},
      "motion.vectors": {"file": "layers.exr", "channels": ["M.y", "M.x", null]}})");
  EXPECT_EQ(codes_in(dump, lone, "gbuffer.flags"), Codes{4});
  EXPECT_EQ(codes_in(dump, lone, "gbuffer.aux"), (Codes{3, 0, 2, 1}));
  EXPECT_EQ(dump.read(lone, find_target("gbuffer.aux"), {1, 1}).channels, 0b1101);
  EXPECT_EQ(codes_in(dump, lone, "motion.vectors"), (Codes{0, 1023, 0, 0}));
  EXPECT_THAT(error_of([&] { codes_in(dump, lone, "gbuffer.depth"); }),
              HasSubstr("no channel M.z"));
  EXPECT_THAT(dump.values(lone), IsEmpty());
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(DumpLayout, DefaultsReachEveryFileUnlessItsEntryDiffers) {
  const std::string column = png({1, 2}, 8, 0, octets({0, 1, 0, 2}));
  put("gbuffer.flags.png", column);
  put("gbuffer.scalar.png", column);
  put("z.data", words({5, 1, 0, 0, 6, 2}));
  const Dump dump = open(R"("defaults": {"rows": "bottom_up", "row_alignment": 16}, "targets": {
      "gbuffer.scalar": {"rows": "top_down"}, "gbuffer.depth": {"file": "z.data", "format": "d32s8"}})");
  EXPECT_EQ(codes_in(dump, lone, "gbuffer.flags"), (Codes{2, 1}));
  EXPECT_EQ(codes_in(dump, lone, "gbuffer.scalar"), (Codes{1, 2}));
  EXPECT_EQ(codes_in(dump, lone, "gbuffer.depth", {1, 2}), (Codes{6, 5}));
  EXPECT_EQ(codes_in(dump, lone, "gbuffer.stencil", {1, 2}), (Codes{2, 1}));
}

TEST_F(DumpLayout, AMappingsMistakesAreNamed) {
  put("notes.txt", "");
  const auto flags = [](const std::string& entry) {
    return R"("targets": {"gbuffer.flags": )" + entry + "}";
  };
  for (const auto& [keys, problem] : std::vector<std::pair<std::string, std::string>>{
           {R"("target": {})", "mean \"targets\""},
           {R"("targets": {"gbuffer.flag": {}})", "mean \"gbuffer.flags\""},
           {R"("targets": [])", "targets: must be an object"},
           {R"("profile": "nvidea")", "mean \"nvidia\""},
           {R"("api": "d3d11")", "mean \"d3d12\""},
           {R"("external": "taa")", "must be an array"},
           {R"("frame_offset": 1.5)", "whole number"},
           {R"("values": {"Face": "a.png"})", "not the name of a value"},
           {R"("history": {"final.color": "a.png"})", "history: unknown value"},
           {R"("history": {"taa.color": "{frame}.exr"})", "cannot have {frame}"},
           {flags(R"({"chanels": "r"})"), "gbuffer.flags: unknown key \"chanels\"; did you mean"},
           {flags(R"({"channels": "rg"})"), "gives 2 channels"},
           {flags(R"({"channels": [null]})"), "at least one"},
           {flags(R"("a.bin")"), "needs a \"format\""},
           {flags(R"({"file": "a.png", "pitch": 4})"), "is for raw files"},
           {flags(R"({"pitch": 4, "row_alignment": 4})"), "has both"},
           {flags(R"({"row_alignment": 0})"), "from 1 to"},
           {flags(R"({"format": "bgra9"})"), "mean \"bgra8\""},
           {flags(R"("{frame:4}.png")"), "unknown placeholder {frame:4}"},
           {flags(R"("a/../../b.png")"), "inside the dump's folder"}}) {
    EXPECT_THAT(open_error(keys), AllOf(HasSubstr("map.json: "), HasSubstr(problem)));
  }
  for (const char* const text : {"{}", R"({"version": 2})"}) {
    EXPECT_THAT(error_of([&] { Dump(files / "dump", files.write("map.json", text), 0, {}); }),
                HasSubstr("version"));
  }
}

}  // namespace
}  // namespace assay::test::dumps
