// The materials and stages that only some scenes use, drawn by assay-vulkan.
#include "tests/gpu/vulkan.hpp"

namespace assay::test {
namespace {

using DriverTechniques = OnDriver;

TEST_P(DriverTechniques, EachScenePassesTheCheck) {
  options.size = {160, 90};
  for (const auto& [name, frames] :
       std::map<std::string, std::array<int, 2>>{{"two-map-toon", {0, 0}},
                                                 {"digital-human", {0, 0}},
                                                 {"wind-chimes", {2, 2}},
                                                 {"shots", {3, 4}}}) {
    options.frames = frames;
    dump(source_file("scenes/" + name + ".json"), "--targets '[!s]*,sensor.*'");
    EXPECT_EQ(shell("assay check bundle dump"), 0) << name << out << err;
  }
}

TEST_P(DriverTechniques, StagesThatComeAndGoPassTheCheck) {
  options.size = {96, 54};
  options.frames = {0, 2};
  options.overrides = {
      R"(/weather/timeline=[{"frame": 1, "state": "cloudy"}, {"frame": 2, "state": "rain_sheet"}])",
      R"(/stages/clouds/precision={"mantissa_bits": 10, "depth_bits": 16})", "/shots=[]"};
  dump(source_file("scenes/weather-faults.json"), "--targets '[!s]*,sensor.*'");
  EXPECT_EQ(shell("assay check bundle dump"), 0) << out << err;
  EXPECT_FALSE(fs::exists(files / "dump/0000/clouds.color.exr"));
  EXPECT_TRUE(fs::exists(files / "dump/0001/clouds.color.exr"));
  EXPECT_TRUE(fs::exists(files / "dump/0002/rain_sheet.color.exr"));
}

INSTANTIATE_TEST_SUITE_P(, DriverTechniques, ::testing::Values("lavapipe"), parameter_as_name);

}  // namespace
}  // namespace assay::test
