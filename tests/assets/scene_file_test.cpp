#include "tests/support/scenes.hpp"

namespace assay::test {
namespace {

class SceneFile : public Scenes {
 protected:
  std::string error_with(const std::string& keys) {
    return error_in(scene(keys + R"(, "objects": [{"mesh": "wall.obj"}])"));
  }
  std::string error_in_text(std::string_view text) {
    return error_in(files.write("scene.json", text));
  }
};

TEST_F(SceneFile, EverythingButTheObjectsHasADefault) {
  const Targets targets =
      last_frame(files.write("scene.json", R"({"objects": [{"mesh": "wall.obj"}]})"));
  EXPECT_EQ(pixels_of(targets), 256 * 256);
  EXPECT_THAT(error_in_text("{}"), HasSubstr(R"(scene.json: has no "objects")"));
  EXPECT_EQ(pixels_of(render_keys(R"("objects": [])")), 0);
}

TEST_F(SceneFile, CommentsAByteOrderMarkAndWindowsLineEndsChangeNothing) {
  const auto plain = hashes(last_frame(
      files.write("plain.json", R"({"size": [8, 8], "objects": [{"mesh": "wall.obj"}]})")));
  const fs::path saved = files.write("Saved Again.JSON",
                                     "\xEF\xBB\xBF// A wall.\r\n{\"size\": [8.0, 8e0],\r\n"
                                     "/* One. */ \"objects\": [{\"mesh\": \"./wall.obj\"}]}\r\n");
  EXPECT_EQ(hashes(last_frame(saved)), plain);
}

TEST_F(SceneFile, AnUnknownKeySuggestsTheNearest) {
  EXPECT_THAT(error_with(R"("camrea": {})"),
              HasSubstr(R"(scene.json: unknown key "camrea"; did you mean "camera"?)"));
  EXPECT_THAT(error_with(R"("materials": {"skin": {"type": "face", "steepnes": 1}})"),
              HasSubstr(R"(/materials/skin: unknown key "steepnes"; did you mean "steepness"?)"));
  EXPECT_THAT(error_with(R"("materials": {"skin": {"type": "fase"}})"),
              AllOf(HasSubstr("/materials/skin/type"), HasSubstr(R"(did you mean "face"?)")));
  // The socks never read the sensor, so they have no such key.
  EXPECT_THAT(error_with(R"("materials": {"left": {"type": "socks", "sensor": {}}})"),
              HasSubstr(R"(unknown key "sensor")"));
}

TEST_F(SceneFile, AParameterOutOfRangeNamesTheMaterialAndTheKey) {
  for (const auto& [keys, message] : std::map<std::string, std::string>{
           {R"("type": "face", "fade": 1.5)", "fade: must be a number from 0 to 1, not 1.5"},
           {R"("type": "face", "mirror": 0.5)", "mirror: must be a whole number from -1 to 1"},
           {R"("type": "face", "threshold_min": 0.6, "threshold_max": 0.5)", "threshold_max: "},
           {R"("type": "face", "expression": {"columns": 2, "index": 2})", "expression/index: "},
           {R"("type": "eye", "parallax": {"radius": 0})", "parallax/radius: "},
           {R"("type": "cloth", "groups": [{}, {"shininess": -1}])", "groups/1/shininess: "},
           {R"("type": "cloth", "groups": [{}, {}, {}, {}, {}, {}])", "groups: must be an array"},
           {R"("type": "hair", "color": [255, 0, 0])", "color: must be 3 numbers from 0 to 1"},
           {R"("type": "body", "fade": "1")", R"(fade: must be a number from 0 to 1, not "1")"},
           {R"("type": "body", "fade": {"keys": [[0, 1], [5, 2]]})", "fade/keys/1/1: "}}) {
    EXPECT_THAT(error_with(fmt::format(R"("materials": {{"skin": {{{}}}}})", keys)),
                HasSubstr("scene.json: /materials/skin/" + message));
  }
}

TEST_F(SceneFile, AMissingOrCorruptTextureNamesTheMaterialTheKeyAndTheFile) {
  const std::string keys = R"("materials": {"skin": {"type": "face", "sdf": "sdf.png"}})";
  const auto names_all = AllOf(HasSubstr("/materials/skin/sdf: "), HasSubstr("sdf.png: "));
  EXPECT_THAT(error_with(keys), AllOf(names_all, HasSubstr("No such file")));
  files.write("sdf.png", "\x89PNG\r\n\x1A\nand then nothing of use");
  EXPECT_THAT(error_with(keys), names_all);
}

TEST_F(SceneFile, BrokenJsonGivesItsLineAndAmbiguousJsonIsRefused) {
  EXPECT_THAT(error_in_text("{\n\"objects\": [],\n}"),
              AllOf(HasSubstr("scene.json: "), HasSubstr("line 3")));
  EXPECT_THAT(error_in_text(R"({"frames": 1, "frames": 2, "objects": []})"),
              HasSubstr(R"("frames")"));
  EXPECT_THAT(error_in_text(R"({"version": 2, "objects": []})"), HasSubstr("/version: must be 1"));
}

TEST_F(SceneFile, ItRefusesWhatIsPastALimit) {
  EXPECT_THAT(error_with(R"("size": [16385, 1])"), HasSubstr("16384"));
  EXPECT_THAT(error_with(R"("size": [16384, 16384])"), HasSubstr("/size: "));
  EXPECT_THAT(error_with(R"("frames": 10001)"), HasSubstr("from 1 to 10000"));
  EXPECT_THAT(error_in_text(std::string(100000, '[')), HasSubstr("nested more than 64 deep"));
}

TEST_F(SceneFile, ACameraOrASunThatPointsNowhereIsRefused) {
  EXPECT_THAT(error_with(R"("camera": {"position": [0, 0, 0]})"), HasSubstr("at its target"));
  EXPECT_THAT(error_with(R"("camera": {"near": 5, "far": 1})"), HasSubstr("must be less than"));
  EXPECT_THAT(error_with(R"("sun": {"direction": [0, 0, 0]})"), HasSubstr("/sun/direction"));
}

TEST_F(SceneFile, AnOverrideIsTheSameAsEditingTheFile) {
  const auto edited = hashes(render_keys(R"("fog": {"density": 1},
      "objects": [{"mesh": "wall.obj", "material": {"type": "body", "cull": "none"}}])"));
  const fs::path input = scene(R"("objects": [{"mesh": "wall.obj"}])");
  options.overrides = {"/fog/density=1", R"(/objects/0/material={"type": "body"})",
                       "/objects/0/material/cull=none"};
  EXPECT_EQ(hashes(last_frame(input)), edited);
  options.overrides = {"/fog/densty=1"};
  EXPECT_THAT(error_in(input), HasSubstr(R"(did you mean "density"?)"));
  options.overrides = {"fog=1"};
  EXPECT_THAT(error_in(input), HasSubstr("--set fog=1: expected /json/pointer=VALUE"));
}

TEST_F(SceneFile, ViewAndProjectionAreUsedUntouched) {
  // The view halves x and moves it right, so the wall covers the right half.
  const Targets targets = render_keys(R"("objects": [{"mesh": "wall.obj"}], "camera": {
      "view": [[0.5, 0, 0, 0.5], [0, 1, 0, 0], [0, 0, 1, -2], [0, 0, 0, 1]],
      "projection": [[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -0.125, 0.5], [0, 0, 0, 1]]})");
  EXPECT_EQ(pixels_of(targets), 16 * 32);
  EXPECT_EQ(stored<float>(targets.depth, 16, 0), 0.75F);
}

}  // namespace
}  // namespace assay::test
