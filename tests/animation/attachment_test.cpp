#include "tests/support/deforming.hpp"

namespace assay::test {
namespace {

/// The skin is a triangle that stretches to three times its width, and turns to face +X.
class Attachments : public Deforming {
 protected:
  Attachments() {
    change_mesh(
        R"({"blend_shapes": [{"name": "wide", "indices": [1], "positions": [-1, 0, -3]}]})");
    files.write("rig.unity.json", rig.dump());
    files.write("brows.obj",
                "v 0.1 0.1 0.02\nv 0.4 0.1 0.05\nv 0.1 0.4 0.02\nf 1 2 3\n"
                "v 0.5 0.1 0.01\nv 0.8 0.1 0.01\nv 0.5 0.4 0.01\nf 4 5 6\n");
  }

  fs::path attached(std::string_view keys) {
    return scene(fmt::format(R"("objects": [{{"name": "skin", "mesh": "rig.unity.json",
        "position": [0, 5, 0], "expressions": {{"wide": 1}}}}, {{"mesh": "brows.obj", {}}}])",
                             keys));
  }

  Mesh brows(std::string_view keys) { return shape_of(open(attached(keys)), 0, 1); }
};

TEST_F(Attachments, BrowsHoldTheirOffsetUnderStretching) {
  const Mesh mesh = brows(R"("attach": {"to": "skin"})");
  EXPECT_THAT(mesh.positions[0], is_at({0.02, 5.1, -0.3}));
  EXPECT_THAT(mesh.positions[1], is_at({0.05, 5.1, -1.2}));
  EXPECT_THAT(mesh.normals[3], is_at({1, 0, 0}));
}

TEST_F(Attachments, EachIslandKeepsItsShapeAboutItsCentre) {
  const Mesh mesh = brows(R"("attach": {"to": "skin", "mode": "island"})");
  EXPECT_THAT(mesh.positions[0], is_at({0.02, 5.1, -3 * 0.2 + 0.1}));
  EXPECT_THAT(mesh.positions[4], is_at({0.01, 5.1, -3 * 0.6 - 0.2}));
}

TEST_F(Attachments, AWholeTransformFollowsTheSpotUnderItsOrigin) {
  const Mesh mesh =
      brows(R"("position": [0.25, 0, 1], "attach": {"to": "skin", "mode": "transform"})");
  EXPECT_THAT(mesh.positions[4], is_at({1.01, 5.1, -3 * 0.25 - 0.8}));
}

TEST_F(Attachments, WhatWouldNotFeelItsTargetIsRefused) {
  EXPECT_THAT(error_in(attached(R"("attach": {"to": "skin"}, "cards": [{}])")),
              HasSubstr("cannot have sway, chains or cards"));
}

TEST_F(Attachments, TheTargetMustComeEarlier) {
  EXPECT_THAT(error_in(attached(R"("attach": {"to": "brows"})")),
              HasSubstr("/objects/1/attach/to"));
}

TEST(NearestSpots, AreNoFurtherThanAnyPointOfAnyTriangle) {
  Random random(4);
  Mesh skin;
  for (std::uint32_t i = 0; i < 300; i += 3) {
    const Vec3f centre = random.direction() * random.between(0, 1);
    const float size = i % 30 == 0 ? 1 : random.between(0.001F, 0.2F);
    for (int corner = 0; corner < 3; ++corner) {
      skin.positions.push_back(with_w(centre + random.direction() * size, 0));
    }
    skin.triangles.push_back({i, i + 1, i + 2});
  }
  const auto point_at = [&](const SkinSpot& spot) {
    const auto [a, b, c] = skin.triangles[spot.triangle];
    return vertex_of(skin, a) * spot.weights.x + vertex_of(skin, b) * spot.weights.y +
           vertex_of(skin, c) * spot.weights.z;
  };
  for (int trial = 0; trial < 50; ++trial) {
    const Vec3d point = as<double>(random.direction() * random.between(0, 1.5F));
    const SkinSpot found = nearest_spots(skin, std::array{point}).front();
    EXPECT_GE(std::min({found.weights.x, found.weights.y, found.weights.z}), 0);
    double least = 1e9;
    for (std::uint32_t i = 0; i < 100 * 21 * 21; ++i) {
      const auto [triangle, place] = std::pair(i / 441, std::div(static_cast<int>(i % 441), 21));
      const double u = place.quot / 20.0;
      const double v = (1 - u) * place.rem / 20;
      least = std::min(least, length(point_at({triangle, {u, v, 1 - u - v}}) - point));
    }
    EXPECT_LE(length(point_at(found) - point), least + 1e-12);
  }
}

}  // namespace
}  // namespace assay::test
