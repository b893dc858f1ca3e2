#include "tests/cli/shell.hpp"

namespace assay::test {
namespace {

using testing::ContainsRegex;
using testing::Not;

class PixelCommand : public Cli {
 protected:
  PixelCommand() {
    scene(R"("frames": 2, "materials": {"skin": {"type": "face", "threshold_min": 0.5}},
        "objects": [{"name": "a\u001b[2Jb", "mesh": "wall.obj", "material": "skin"}])");
  }
};

TEST_F(PixelCommand, ItsJsonHasEachValueWithItsBits) {
  ASSERT_EQ(shell("assay pixel scene.json 3 4 --json --follow 1"), 0);
  const Json trace = parse_json(out);
  const Json& fragment = trace["stages"][0]["children"][0];
  EXPECT_EQ(fragment["object"], "a\x1b[2Jb");
  EXPECT_THAT(
      fragment["children"],
      Contains(parse_json(R"({"name": "light_threshold", "value": 0.5, "bits": "0x3f000000"})")));
  EXPECT_THAT(fragment["children"],
              Contains(parse_json(R"({"name": "base_color", "value": [1, 1, 1],
      "bits": ["0x3f800000", "0x3f800000", "0x3f800000"]})")));
  EXPECT_EQ(trace["frame"], 1);
  EXPECT_EQ(trace["history"][0]["frame"], 0);
}

TEST_F(PixelCommand, ItIsShortUnlessVerboseAndNamesCannotMoveTheCursor) {
  ASSERT_EQ(shell("assay pixel scene.json 3 4"), 0);
  EXPECT_THAT(
      out, AllOf(ContainsRegex("light_threshold +0.5  0x3f000000"), HasSubstr("store final.color"),
                 HasSubstr("a\\x1b[2Jb"), Not(HasSubstr("rest_position"))));
  ASSERT_EQ(shell("assay pixel scene.json 3 4 --verbose --stage gbuffer"), 0);
  EXPECT_THAT(out, AllOf(HasSubstr("rest_position"), Not(HasSubstr("final.color")),
                         Not(HasSubstr("\x1b"))));
}

TEST_F(PixelCommand, AgainstShowsBothSidesFromTheFirstDifference) {
  const std::string command =
      "assay pixel scene.json 3 4 --against /materials/skin/threshold_min=0.75";
  ASSERT_EQ(shell(command), 0);
  EXPECT_THAT(
      out, AllOf(ContainsRegex("light_threshold +0.5 +\\| 0.75"), Not(HasSubstr("sdf_threshold"))));
  ASSERT_EQ(shell(command + " --json"), 0);
  EXPECT_EQ(parse_json(out)["first_difference"]["against"]["value"], 0.75);
}

TEST_F(PixelCommand, WhatIsOutOfRangeIsNamedWithTheRange) {
  for (const auto& [arguments, message] :
       std::map<std::string, std::string>{{"32 0", "x is 0 to 31 and y is 0 to 31"},
                                          {"0 -1", "(0, -1) is out of range"},
                                          {"0 0 --frame 2", "scene.json has the frames 0 to 1"},
                                          {"0 0 --frame 0-1", "one frame"},
                                          {"0 0 --follow -1", "--follow"},
                                          {"0 0 --stage lightning", "did you mean \"lighting\""},
                                          {"0 0 --against gone.json", "--against: gone.json"},
                                          {"0 0 --against nuetral", "did you mean \"neutral\""},
                                          {"20 0 --against /size=[8,8]", "the picture is 8x8"}}) {
    EXPECT_EQ(shell("assay pixel scene.json " + arguments), 2) << arguments;
    EXPECT_THAT(err, HasSubstr(message));
    EXPECT_EQ(out, "");
  }
}

}  // namespace
}  // namespace assay::test
