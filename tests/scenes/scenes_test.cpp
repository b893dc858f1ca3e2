// The scenes that come with assay.
#include "tests/support/scenes.hpp"
#include "animation/animator.hpp"
#include "core/files.hpp"

namespace assay::test {
namespace {

double share_of_character(const Targets& targets) {
  const auto [width, height] = targets.stencil.size();
  std::ptrdiff_t count = 0;
  for (int y = 0; y < height; ++y) {
    count += std::ranges::count_if(targets.stencil.row(y), [](int bits) { return bits >= 0x80; });
  }
  return static_cast<double>(count) / (width * height);
}

TEST_F(Scenes, EachCloseUpShowsSomethingAndGivesNoWarning) {
  options.size = {64, 64};
  options.frames = {0, 0};
  int scenes = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(source_file("scenes"))) {
    if (extension_of(entry) != ".json") continue;
    ++scenes;
    EXPECT_GT(pixels_of(last_frame(entry)), 400) << entry;
  }
  EXPECT_GE(scenes, 23);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Scenes, TheDollFillsAFifthOfThePictureBlinksAndPassesIntoShade) {
  options.size = {320, 180};
  options.frames = {0, 39};
  std::vector<float> shade;
  std::vector<std::ptrdiff_t> eye_pixels;
  play(source_file("scenes/doll.json"), [&](const Frame& frame, const Targets& targets) {
    EXPECT_GE(share_of_character(targets), 0.2) << frame.number;
    shade.push_back(targets.sensor_state.load(color_columns, 0).r);
    eye_pixels.push_back(0);
    for (int y = 0; y < 180; ++y) {
      eye_pixels.back() += std::ranges::count(targets.stencil.row(y), 0xA5);
    }
  });
  EXPECT_EQ(*std::ranges::min_element(shade), 0);
  EXPECT_EQ(*std::ranges::max_element(shade), 1);
  EXPECT_LT(*std::ranges::min_element(eye_pixels), eye_pixels.back() / 10);
}

TEST_F(Scenes, TheDollHasEightyThousandTrianglesOfHerOwn) {
  const Frame frame = Animator(read_scene(source_file("scenes/doll.json"), {}, {})).frame(0);
  std::size_t triangles = 0;
  for (const Draw& draw : frame.draws) {
    if (draw.sensor_slot && !draw.hull) triangles += draw.mesh->triangles.size();
  }
  report("doll_triangles", static_cast<double>(triangles));
  EXPECT_GE(triangles, 80000);
}

}  // namespace
}  // namespace assay::test
