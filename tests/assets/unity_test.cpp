#include <zlib.h>

#include "assets/axes.hpp"
#include "core/hash.hpp"
#include "tests/support/deforming.hpp"

namespace assay::test {
namespace {

uLong zlib_crc(std::string_view text) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size());
}

class Unity : public Deforming {
 protected:
  Unity() {
    change(R"({"bones": [{"name": "Root"}, {"name": "Face", "parent": 0}]})");
    change_mesh(R"({"bone": "Face"})");
  }

  void lift(const Json& path) {
    rig["clips"][0]["tracks"][0] = {
        {"path", path}, {"property", "position"}, {"times", {0}}, {"values", {0, 2, 0}}};
  }

  Mesh shape() { return shape_of(open(rigged()), 0); }
};

TEST(Crc32, IsZlibs) {
  EXPECT_EQ(crc32_of("Face"), 2770785369U);
  for (const char* const text : {"", "Hip/Spine/頭", "123456789"}) {
    EXPECT_EQ(crc32_of(text), zlib_crc(text)) << text;
  }
}

TEST_F(Unity, ATrackFindsItsBoneByHashOrPathWithOrWithoutTheRoot) {
  for (const Json& path : {Json(2770785369U), Json(-1524181927), Json(zlib_crc("Root/Face")),
                           Json("Face"), Json("Root/Face")}) {
    lift(path);
    EXPECT_THAT(shape().positions[1], is_at({1, 2, 0})) << path;
  }
}

TEST_F(Unity, LongNamesStayWhole) {
  const std::string stem = std::string(70, 'n') + "髪";
  rig["bones"][1]["name"] = stem + "1";
  rig["bones"][2] = {{"name", stem + "2"}, {"parent", 0}};
  rig["meshes"][0]["bone"] = zlib_crc(stem + "2");
  lift(zlib_crc(stem + "1"));
  EXPECT_THAT(shape().positions[1], is_at({1, 0, 0}));
  lift(zlib_crc(stem + "2"));
  EXPECT_THAT(shape().positions[1], is_at({1, 2, 0}));
}

TEST_F(Unity, ASkinNamesItsBonesByHash) {
  change_mesh(R"({"skin": {"bones": [0, 2770785369], "indices": [0, 1, 0, 1, 1, 9],
      "weights": [1, 0, 0.75, 0.25, 1, 0], "bind_poses": [
      1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1,
      1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, -4, 0, 0, 0, 1]}})");
  lift("Face");
  EXPECT_THAT(shape().positions,
              ElementsAre(is_at({0, 0, 0}), is_at({1, 0.5, -1}), is_at({0, 3, -4})));
  rig["meshes"][0]["skin"]["bind_poses"][14] = -4;
  EXPECT_THAT(error_in(rigged()), HasSubstr("bind_poses must go row after row"));
}

TEST_F(Unity, ABlendShapeIsFoundByItsStoredHashOrItsNamesAndMovesNormalsToo) {
  change_mesh(R"({"blend_shapes": [{"name": "other", "indices": [0], "positions": [9, 9, 9]},
      {"name": "smile", "hash": 77, "indices": [1], "positions": [0, 0, 2], "normals": [1.5, 0, 0]}]})");
  for (const uLong hash : {uLong{77}, zlib_crc("smile")}) {
    change(fmt::format(R"({{"clips": [{{"tracks": [{{"path": "Face", "property": "blend_shape",
        "shape": {}, "times": [0], "values": [50]}}]}}]}})",
                       hash));
    const Mesh mesh = shape();
    EXPECT_THAT(mesh.positions, ElementsAre(is_at({0, 0, 0}), is_at({1, 0, 1}), is_at({0, 1, 0})));
    EXPECT_THAT(mesh.normals[1], is_at({0.6, 0, 0.8}));
  }
}

TEST_F(Unity, WholeNumbersMayHaveAPointAndChannelsMayBeEmpty) {
  change(R"({"bones": [{"name": "Face", "position": [0, 0, 2]}]})");
  change_mesh(
      R"({"bone": 2770785369.0, "vertex_count": 3.0, "colors": [],
      "submeshes": [{"indices": [0.0, 1.0, 2.0]}]})");
  EXPECT_THAT(shape_of(open(rigged()), 0).positions[1], is_at({1, 0, 2}));
  change_mesh(R"({"submeshes": [{"indices": [0, 1, 1.5]}]})");
  EXPECT_THAT(error_in(rigged()), HasSubstr("/indices/2"));
}

TEST_F(Unity, StridesFollowFromTheVertexCountAndColoursAreKept) {
  change_mesh(R"({"positions": [0, 0, 1, 0, 0, 1], "normals": [0, 0, 1, 7, 0, 0, 1, 7, 0, 0, 1, 7],
      "colors": [1, 0, 0, 0, 1, 0, 0, 0, 0.5],
      "uv0": [0, 0, 7, 7, 7, 1, 0, 7, 7, 7, 0.5, 0.25, 7, 7, 7]})");
  const Mesh mesh = *open(rigged()).frame(0).draws.at(0).mesh;
  EXPECT_THAT(mesh.positions[2], is_at({0, 1, 0}));
  EXPECT_THAT(mesh.normals[2], is_at({0, 0, 1}));
  EXPECT_THAT(mesh.colors[2], is_at({0, 0, 0.5}));
  EXPECT_EQ(mesh.colors[2].w, 1);
  EXPECT_THAT(mesh.uvs[2], is_at({0.5, 0.75, 0.5}));
}

TEST_F(Unity, OneAssetInEachSystemOfAxesGivesOnePicture) {
  const auto picture = [&](std::string_view bone, std::string_view mesh) {
    rig["bones"][1].merge_patch(parse_json(bone));
    change_mesh(mesh);
    return last_frame(rigged());
  };
  const Targets wanted =
      picture(R"({"position": [-0.5, -0.25, 0.125], "rotation": [0.1, 0.2, 0.3, 0.9]})", "{}");
  EXPECT_GT(pixels_of(wanted), 50);
  rig["axes"] = "blender";
  EXPECT_EQ(
      hashes(picture(R"({"position": [-0.5, -0.125, -0.25], "rotation": [0.1, -0.3, 0.2, 0.9]})",
                     R"({"positions": [0, 0, 0, 1, 0, 0, 0, 0, 1],
                        "normals": [0, -1, 0, 0, -1, 0, 0, -1, 0]})")),
      hashes(wanted));
  rig.erase("axes");
  EXPECT_EQ(
      hashes(picture(R"({"position": [0.5, -0.25, 0.125], "rotation": [0.1, -0.2, -0.3, 0.9]})",
                     R"({"positions": [0, 0, 0, -1, 0, 0, 0, 1, 0],
                               "normals": [0, 0, 1, 0, 0, 1, 0, 0, 1],
                               "submeshes": [{"indices": [0, 2, 1]}]})")),
      hashes(wanted));
}

TEST_F(Unity, AnObjCanDeclareItsAxes) {
  const fs::path input = scene(R"("objects": [{"mesh": "wall.obj", "axes": "blender"}])");
  EXPECT_THAT(shape_of(open(input), 0).positions, Contains(is_at({1, 0, -1})));
  EXPECT_THAT(shape_of(open(input), 0).normals, testing::Each(is_at({0, 1, 0})));
}

TEST(AxisChanges, UnityToBlenderIsTheKnownFormula) {
  const AxisChange change(AxisSystem::unity, AxisSystem::blender);
  EXPECT_THAT(change.vector({1, 2, 3}), is_at({-1, -3, 2}, 0));
  // The conjugate of (w, -x, -z, y).
  EXPECT_THAT(change.rotation({1, 2, 3, 4}), is_at({1, 3, -2}, 0));
  EXPECT_EQ(change.rotation({1, 2, 3, 4}).w, 4);
}

TEST(AxisChanges, EachComesBackExactlyAndCommutesWithATransform) {
  const Vec3d v{0.3, -1.7, 2.9};
  const Vec3d scale{2, 3, 5};
  const Quaternion q{0.1, -0.5, 0.7, 0.5};
  Mesh mesh;
  mesh.positions = mesh.normals = {{1, 2, 3, 0}, {4, 5, 7, 0}, {0, 1, 0, 0}};
  mesh.triangles = {{0, 1, 2}};
  for (int pair = 0; pair < 9; ++pair) {
    const auto from = static_cast<AxisSystem>(pair / 3);
    const auto to = static_cast<AxisSystem>(pair % 3);
    const AxisChange there(from, to);
    const AxisChange back(to, from);
    EXPECT_THAT(back.vector(there.vector(v)), is_at(v, 0));
    EXPECT_THAT(back.rotation(there.rotation(q)), is_at(q.xyz(), 0));
    EXPECT_EQ(greatest_gap(back.mesh(there.mesh(mesh)), mesh), 0);
    EXPECT_EQ(back.mesh(there.mesh(mesh)).triangles, mesh.triangles);
    EXPECT_EQ(there.mesh(mesh).triangles != mesh.triangles,
              (from == AxisSystem::unity) != (to == AxisSystem::unity));
    const Vec3d moved = there.vector(transform_point(compose(v, q, scale), scale));
    for (const Matrix& own : {there.matrix(compose(v, q, scale)),
                              compose(there.vector(v), there.rotation(q), there.scale(scale))}) {
      EXPECT_THAT(transform_point(own, there.vector(scale)), is_at(moved, 1e-12));
    }
  }
}

TEST_F(Unity, UnresolvedHashesAreListedAndSkippedOnlyOnRequest) {
  lift("Face");
  rig["clips"][0]["tracks"][1] =
      parse_json(R"({"path": 123, "property": "scale", "times": [0], "values": [1, 1, 1]})");
  rig["clips"][0]["tracks"][2] = parse_json(
      R"({"path": "Face", "property": "blend_shape", "shape": 456, "times": [0], "values": [1]})");
  const auto names_both =
      AllOf(HasSubstr("rig.unity.json"), HasSubstr("unresolved hashes"),
            HasSubstr("the bone 123 (/clips/0/tracks/1/path)"), HasSubstr("the blend shape 456"));
  EXPECT_THAT(error_in(rigged()), names_both);
  rig["skip_unresolved"] = true;
  EXPECT_THAT(shape().positions[1], is_at({1, 2, 0}));
  EXPECT_THAT(warnings, ElementsAre(names_both));
}

TEST_F(Unity, BadBonesAndCountsAreRefusedWithTheirCause) {
  const Json good = rig;
  const std::array<std::array<const char*, 3>, 7> cases{{
      {"/bones", R"([{"name": "R"}, {"name": "a", "parent": 2}, {"name": "b", "parent": 1}])",
       "is its own ancestor, so the bones form a cycle"},
      {"/bones", R"([{"name": "a", "parent": 0}])", "cycle"},
      {"/bones/1/parent", "-1", "there must be one root"},
      {"/bones/2", R"({"name": "Face", "parent": 0})", "is ambiguous"},
      {"/meshes/0/bone", "5", "no bone's path gives 5"},
      {"/meshes/0/vertex_count", "4", "has 9 numbers, which is not 2 or more for each of 4"},
      {"/meshes/0/submeshes/0/indices/2", "3", "one of the 3 vertices"},
  }};
  for (const auto& [pointer, value, cause] : cases) {
    rig = good;
    rig[Json::json_pointer(pointer)] = parse_json(value);
    EXPECT_THAT(error_in(rigged()), AllOf(HasSubstr("rig.unity.json"), HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace assay::test
