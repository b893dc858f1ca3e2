#include "tests/support/gltf.hpp"

namespace assay::test {
namespace {

using Tracks = Models;

TEST_F(Tracks, CamerasLightsAndMaterialsFollowTheirKeysAndHoldBeyondThem) {
  const fs::path input =
      scene(R"("camera": {"position": {"keys": [[2, [0, 0, 1]], [6, [0, 0, 5]]]}},
      "sun": {"color": {"keys": [[2, [0, 0, 0]], [6, [1, 0, 0]]], "easing": "smooth"}},
      "objects": [{"mesh": "wall.obj", "material": {"type": "face",
        "groups": [{}, {"shininess": {"keys": [[2, 10], [6, 50]], "easing": "step"}}],
        "mirror": {"keys": [[2, -1], [6, 1]]}}}])");
  const auto values_at = [&](int number) {
    const Frame frame = frame_of(input, number);
    const Face& face = std::get<Face>(frame.materials.at(0));
    return std::array{frame.camera.position.z, frame.lighting.sun.color.x,
                      face.control_map.groups[1].shininess, to_float(face.mirror)};
  };
  EXPECT_THAT(values_at(0), ElementsAre(1, 0, 10, -1));
  EXPECT_THAT(values_at(3), ElementsAre(2, 0.15625F, 10, -1));
  EXPECT_THAT(values_at(5), ElementsAre(4, 0.84375F, 10, -1));
  EXPECT_THAT(values_at(9), ElementsAre(5, 1, 50, 1));
}

TEST_F(Tracks, KeysOutOfOrderAndKeysOnAFixedValueAreRefused) {
  EXPECT_THAT(error_in(scene(R"("fog": {"start": {"keys": [[3, 0], [3, 1]]}}, "objects": [])")),
              HasSubstr("/fog/start/keys/1: must be later than the key before it"));
  EXPECT_THAT(error_in(scene(R"("frames": {"keys": [[0, 1]]}, "objects": [])")),
              HasSubstr("/frames: cannot be animated"));
}

TEST_F(Tracks, JitterIsHaltonTwoThreeInPixels) {
  const fs::path input = scene(R"("taa": {"jitter": true}, "objects": [])");
  const std::array<Vec2<double>, 4> halton{
      {{1 / 2.0, 1 / 3.0}, {1 / 4.0, 2 / 3.0}, {3 / 4.0, 1 / 9.0}, {1 / 8.0, 4 / 9.0}}};
  for (int number = 0; number < 4; ++number) {
    const Vec4f origin = transform_point(frame_of(input, number).camera.world_to_clip, grey(0.0F));
    EXPECT_NEAR(origin.x * 16, halton[number].x - 0.5, 1e-6);
    EXPECT_NEAR(origin.y * 16, halton[number].y - 0.5, 1e-6);
  }
}

}  // namespace
}  // namespace assay::test
