// The scenes that show the deformers, drawn by assay-vulkan.
#include "tests/gpu/vulkan.hpp"
#include "tests/support/deforming.hpp"

namespace assay::test {
namespace {

class DriverDeformers : public OnDriver {
 protected:
  DriverDeformers() {
    options.size = {243, 135};
    options.frames = {5, 5};
  }
};

TEST_P(DriverDeformers, VertexTexturesArePlayedOnTheDeviceAndAWrongRowIsCaught) {
  dump(scene_file("vat"));
  EXPECT_EQ(shell("assay check bundle dump"), 0) << out << err;

  const fs::path frame =
      files / "bundle" /
      parse_json(read_file(files / "bundle/bundle.json"))["frames"].back().get<std::string>();
  const std::string right = read_file(frame);
  Json wrong = parse_json(right);
  wrong["draws"][0]["pose"]["vat_rows"].at(1)["row"] = 6;
  write_file(frame, wrong.dump());
  draw("");
  write_file(frame, right);
  EXPECT_EQ(shell("assay check bundle dump"), 1) << out << err;
}

TEST_P(DriverDeformers, MeshesAndMapsThatChangeEachFramePassTheCheck) {
  options.frames = {4, 5};
  dump(scene_file("captured-face"));
  EXPECT_EQ(shell("assay check bundle dump"), 0) << out << err;
}

INSTANTIATE_TEST_SUITE_P(, DriverDeformers, ::testing::Values("lavapipe"), parameter_as_name);

}  // namespace
}  // namespace assay::test
