#include <cmath>

#include "api/debugger.hpp"
#include "core/codes.hpp"
#include "core/dds_file.hpp"
#include "core/hash.hpp"
#include "core/mips.hpp"
#include "core/texel_codes.hpp"
#include "tests/cli/shell.hpp"

namespace assay::test {
namespace {

class Bundles : public Cli {
 protected:
  void expect_round_trip(const fs::path& input) {
    export_bundle(input, files / "bundle", options);
    EXPECT_EQ(hashes(last_frame(files / "bundle")), hashes(last_frame(input))) << input;
  }

  /// Made by a script that knows only the docs.
  fs::path engines_bundle() {
    fs::remove_all(files / "own");
    EXPECT_EQ(shell(fmt::format("python3 -B '{}' own",
                                source_file("tests/bundle/write_bundle.py").string())),
              0)
        << err;
    return files / "own";
  }
};

using CorpusBundles = WithTestData<Bundles>;

TEST_F(Bundles, EverySceneGivesTheSameBitsFromItsBundle) {
  options.size = {48, 40};
  for (const fs::directory_entry& entry : fs::directory_iterator(source_file("scenes"))) {
    if (extension_of(entry) != ".json") continue;
    options.frames = {1, 1};
    options.overrides = {"/frames=24"};
    export_bundle(entry, files / "bundle", options);
    const auto expected = hashes(last_frame(entry));
    options.overrides = {};
    EXPECT_EQ(hashes(last_frame(files / "bundle")), expected) << entry;
  }
}

TEST_F(CorpusBundles, EveryCharacterGivesTheSameBitsFromItsBundle) {
  options.size = {64, 64};
  options.frames = {1, 1};
  int models = 0;
  for (const auto& entry : fs::recursive_directory_iterator(data("corpus/characters"))) {
    if (extension_of(entry) != ".vrm" && extension_of(entry) != ".glb") continue;
    expect_round_trip(entry);
    ++models;
  }
  EXPECT_GE(models, 8);
}

TEST_F(Bundles, BuffersAreStoredOnceAndExportingABundleChangesNothing) {
  options.overrides = {"/frames=9"};
  const ExportResult nine = export_bundle(files / "scene.json", files / "nine", options);
  options.overrides = {};
  EXPECT_EQ(nine.files, export_bundle(files / "scene.json", files / "two", options).files + 7);
  export_bundle(files / "nine", files / "again", options);
  EXPECT_EQ(files_under(files / "again"), files_under(files / "nine"));
}

TEST_F(Bundles, AnEnginesOwnVerticesCascadesAndProbesAreDrawn) {
  const Targets targets = last_frame(engines_bundle());
  EXPECT_THAT(warnings, IsEmpty());
  // The card is 8 pixels a side, from (16, 12).
  EXPECT_EQ(pixels_of(targets, 1), 64);
  EXPECT_EQ(*targets.stencil.texel(16, 12), 0x85);
  EXPECT_EQ(describe_texel(targets.albedo, 28, 3), "(0, 255, 0, 0)");
  // An eighth of the picture to the right.
  EXPECT_EQ(stored<Int>(targets.motion, 20, 16) & 1023,
            std::lround((std::sqrt(0.125) / 2 + 127.0 / 255) * 1023));
  // Its shadow falls 8 pixels to its left, by way of the third cascade.
  const double ambient = (0.34 + 0.20) / 2;
  EXPECT_NEAR(targets.lighting.load(12, 14).r, ambient, 1e-3);
  EXPECT_NEAR(targets.lighting.load(4, 14).r, std::lerp(ambient, 1, std::sqrt(0.5)), 2e-3);
  EXPECT_EQ(targets.scene_shadow.load(896, 1536).r, decode_unorm<16>(24576));
  EXPECT_EQ(targets.sensor_state.load(color_columns, 0).r, 1);
}

TEST_F(Bundles, AnEnginesOwnHistoryIsWhatItsFirstFrameStartsFrom) {
  const fs::path bundle = engines_bundle();
  const Rgba<float> state = last_frame(bundle).sensor_state.load(0, 0);
  EXPECT_NEAR(state.r, 0.1, 1e-4);
  EXPECT_NEAR(state.b, 0.9, 5e-4);
  const PixelTrace trace = trace_pixel(bundle, {{20, 16}}, options);
  const auto value = [&](const char* name) {
    return find_node(trace.front().stages, TraceNode::Kind::value, name)->value;
  };
  EXPECT_EQ(trace.front().frame, 500);
  EXPECT_THAT(value("sensor_color"), ElementsAre(0, 0, 1));
  EXPECT_THAT(value("history"),
              ::testing::Pointwise(::testing::FloatNear(1e-6F), {0.5F, 0.25F, 0.0F}));
}

TEST_F(Bundles, EveryCommandTakesOne) {
  engines_bundle();
  EXPECT_EQ(shell("assay render own -o set && assay check --exact own set && "
                  "assay check --exact set set && assay export own/bundle.json -o full && "
                  "assay check --exact full set && assay bench own --repeats 1 && "
                  "assay pixel own 20 16"),
            0)
      << err;
  EXPECT_THAT(out, HasSubstr("card/body"));
  EXPECT_TRUE(fs::exists(files / "set/0500/final.color.png"));
  files.write("own/card.bin", read_file(files / "own/old.bin"));
  EXPECT_EQ(shell("assay check --exact set set"), 2);
  EXPECT_THAT(err, HasSubstr("card.bin differs"));
}

TEST_F(Bundles, ADamagedValueIsNamedWithItsFile) {
  const fs::path bundle = engines_bundle();
  for (const auto& [file, pointer, value, cause] : std::vector<std::array<std::string, 4>>{
           {"bundle.json", "/version", "2", "format version 2"},
           {"bundle.json", "/size", "[16, 16]", "past.dds must be 16x16"},
           {"bundle.json", "/frames/0", R"("../scene.json")", "not inside the bundle"},
           {"bundle.json", "/chosen_frames", "[0, 0]", "from 500 to 500"},
           {"frame.json", "/camera/postion", "[0, 0, 0]", R"(did you mean "position")"},
           {"frame.json", "/sun/direction", "[0, 0, 0]", "must not be zero"},
           {"frame.json", "/draws/1/mesh", "3", "/draws/1: its mesh is 3"},
           {"frame.json", "/draws/0/hull", "true", "a hull needs"},
           {"frame.json", "/draws/1/pose", R"({"joints": "card.bin"})", "no influences"},
           {"frame.json", "/draws/1/state", R"({"stencil": 1})", "its state has"},
           {"frame.json", "/meshes/0/uvs", R"("card.bin")", "card.bin: has 3 vertices"},
           {"frame.json", "/meshes/0/indices", R"("card.bin")", "card.bin: triangle 0"},
           {"frame.json", "/meshes/0/normals", R"("gone.bin")", "gone.bin"},
           {"frame.json", "/materials/0/color_texture/file", R"("uvs.bin")", "not a DDS"}}) {
    const std::string whole = read_file(bundle / file);
    Json json = parse_json(whole);
    json[Json::json_pointer(pointer)] = parse_json(value);
    files.write(bundle / file, json.dump());
    EXPECT_THAT(error_in(bundle), AllOf(HasSubstr(file), HasSubstr(cause))) << pointer;
    files.write(bundle / file, whole);
  }
}

TEST_F(Bundles, EachFileThatIsCutShortIsNamed) {
  const fs::path bundle = engines_bundle();
  for (const auto& [name, bytes] : files_under(bundle)) {
    files.write(bundle / name, bytes.substr(0, bytes.size() - 1));
    EXPECT_THAT(error_in(bundle), HasSubstr(name));
    files.write(bundle / name, bytes);
  }
}

TEST(Dds, AMipChainComesBackAsItWas) {
  Random random(21);
  for (const Format format : {Format::rgba8_srgb, Format::rgba16, Format::rgba16f}) {
    const std::vector<Image> chain = mip_chain(paint(
        format, {13, 6}, [&](int, int) { return with_alpha(grey(random.between(0, 1)), 0.5F); }));
    const std::vector<Image> read = decode_dds(encode_dds(chain));
    ASSERT_EQ(read.size(), 4);
    for (std::size_t i = 0; i < read.size(); ++i) {
      EXPECT_EQ(read[i].format(), format);
      EXPECT_EQ(hash_texels(read[i]), hash_texels(chain[i]));
    }
  }
}

}  // namespace
}  // namespace assay::test
