// Vertex animation textures: baked to files, and played from them.
#include "bake/vat.hpp"

#include "api/bake.hpp"
#include "core/files.hpp"
#include "tests/support/deforming.hpp"

namespace assay::test {
namespace {

class Vats : public Deforming {
 protected:
  VatBakeResult bake_to(const std::string& folder = "baked") {
    return bake_vat(bake, files / folder, options);
  }

  fs::path playing(std::string_view vat = R"("clips": [{"file": "baked/vat.json"}])",
                   std::string_view more = "") {
    return scene(fmt::format(
        R"("frame_rate": {}, "objects": [{{{} "mesh": "baked/mesh.glb", "vat": {{{}}}}}])", rate,
        more, vat));
  }

  /// A file for each frame, with loose triangles.
  void record(int frames, const std::function<std::vector<Vec3d>(double)>& corners) {
    bake.inputs.clear();
    for (int frame = 0; frame < frames; ++frame) {
      std::string text;
      int count = 0;
      for (const auto& [x, y, z] : corners(frame)) {
        text += fmt::format("v {} {} {}\n{}", x, y, z, ++count % 3 == 0 ? "f -3 -2 -1\n" : "");
      }
      bake.inputs.push_back(files.write(fmt::format("{}.obj", frame), text));
    }
  }

  void record_rising(double pace) {
    record(5, [=](double t) { return std::vector<Vec3d>{{0, 0, 0}, {1, 0, 0}, {0, 1, pace * t}}; });
  }

  VatBake bake;
  int rate = 30;
};

/// The length of half a step of each of a texture's channels.
double half_step(const Json& texture, double top) {
  double sum = 0;
  for (int c = 0; c < 4; ++c) {
    sum += std::pow((texture["high"][c].get<double>() - texture["low"][c].get<double>()) / top, 2);
  }
  return std::sqrt(sum) / 2;
}

TEST_F(Vats, BakedBonesMatchSkinningWithinTheirQuantisationAndTheStatedLoss) {
  const fs::path legs = files / "assets/legs.glb";
  const Animator skinned = open(legs);
  bake.inputs = {legs};
  bake.kind = "bones";
  options.frames = {0, 12};
  for (const auto& [bits, top] : {std::pair("8", 255.0), {"16", 65535.0}, {"float", 1e30}}) {
    bake.bits = bits;
    bake.channel = top == 255 ? "color" : "uv";
    const VatBakeResult result = bake_to();
    const Animator played = open(playing());
    double gap = 0;
    for (int frame = 0; frame <= 12; ++frame) {
      gap = std::max(gap, greatest_gap(shape_of(played, frame), shape_of(skinned, frame)));
    }
    report(fmt::format("bones_{}_metres", bits), gap);
    EXPECT_NEAR(gap, result.greatest_error, 1e-9);
    // The translation and the rest offset are each rounded. A quaternion's error turns twice as
    // far, and no vertex is half a metre from its bone.
    const Json stored = parse_json(read_file(files / "baked/vat.json"));
    EXPECT_LE(gap, 2 * half_step(stored["positions"], top) +
                       2 * 0.5 * half_step(stored["rotations"], top) + 1e-6);
  }
}

TEST_F(Vats, AThirdTextureScalesBonesAndMoreThan256GoThroughAUvSet) {
  rig["bones"][0] = {{"name", "0"}};
  Json& skin = rig["meshes"][0]["skin"];
  for (int bone = 0; bone < 300; ++bone) {
    if (bone > 0) rig["bones"][bone] = {{"name", std::to_string(bone)}, {"parent", 0}};
    skin["bones"].push_back(std::to_string(bone));
    for (int i = 0; i < 16; ++i) skin["bind_poses"].push_back(i % 5 == 0 ? 1 : 0);
  }
  change_mesh(R"({"skin": {"indices": [0, 299, 43], "weights": [1, 1, 1]}})");
  change(R"({"clips": [{"tracks": [{"path": "299", "property": "scale", "times": [0, 0.1],
      "values": [1, 1, 1, 4, 1, 1]}]}]})");
  bake.inputs = {files.write("rig.unity.json", rig.dump())};
  bake.kind = "bones";
  EXPECT_THAT(bake_to().textures, ElementsAre("positions.dds", "rotations.dds", "scales.dds"));
  EXPECT_THAT(shape_of(open(playing()), 2).positions,
              ElementsAre(is_at({0, 0, 0}), is_at({3, 0, 0}, 1e-4), is_at({0, 1, 0}, 1e-4)));
  bake.channel = "color";
  EXPECT_THAT(error_of([&] { bake_to(); }), HasSubstr("has 300 bones"));
}

TEST_F(Vats, TimeIsInterpolatedOverDroppedRowsAndTheirLossIsReported) {
  record(5, [](double t) { return std::vector<Vec3d>{{0, 0, 0}, {1, 0, t}, {0, 1, t * t}}; });
  bake.bits = "float";
  bake.every = 2;
  const VatBakeResult result = bake_to();
  EXPECT_EQ(result.rows, 3);
  EXPECT_EQ(result.greatest_error, 1);
  rate = 60;
  EXPECT_THAT(shape_of(open(playing()), 5).positions,
              ElementsAre(is_at({0, 0, 0}), is_at({1, 0, 2.5}), is_at({0, 1, 4 + 12 * 0.25})));
}

TEST_F(Vats, EightBitsGiveTheNearestOf256Steps) {
  record_rising(1);
  bake.bits = "8";
  bake_to();
  EXPECT_THAT(shape_of(open(playing()), 1).positions[2], is_at({0, 1, 64 * 4 / 255.0}));
}

TEST_F(Vats, RigidPiecesTurnWithTheirNormalsAndParticlesOnlyMove) {
  const auto corners = [](double t) {
    std::vector<Vec3d> all;
    for (const double piece : {1, -2, 3}) {
      const Matrix motion = translation_matrix({3 * piece, t, piece * piece}) *
                            rotation_about({0, 1, 0}, 25 * t * piece);
      for (const Vec3d& corner : {Vec3d{-1, -1, 0}, {1, -1, 0}, {0, 2, 0}}) {
        all.push_back(transform_point(motion, corner));
      }
    }
    return all;
  };
  record(4, corners);
  bake.bits = "float";
  bake.kind = "rigid";
  for (const char* const channel : {"color", "uv"}) {
    bake.channel = channel;
    EXPECT_EQ(bake_to().elements, 3);
    const Mesh mesh = shape_of(open(playing()), 3);
    for (std::size_t i = 0; i < 9; ++i) EXPECT_THAT(mesh.positions[i], is_at(corners(3)[i], 1e-5));
    EXPECT_THAT(mesh.normals[3], is_at({-0.5, 0, -std::sqrt(0.75)}, 1e-5));
  }
  record(4, [](double t) { return std::vector<Vec3d>{{t, 0, 0}, {t + 1, 0, 0}, {t, 1, 0}}; });
  bake.kind = "particles";
  EXPECT_THAT(bake_to().textures, ElementsAre("positions.dds"));
  EXPECT_THAT(shape_of(open(playing()), 2).positions[1], is_at({3, 0, 0}));
}

TEST_F(Vats, ChangingTopologyTakesTheNearestRowCollapsesTheRestAndMovesOnlyAsAWhole) {
  record(2, [](double t) {
    std::vector<Vec3d> all{{t / 2 - 1, -1, 0}, {1, -1, 0}, {0, 1, 0}};
    if (t == 0) all.insert(all.end(), {{5, 0, 0}, {6, 0, 0}, {5, 1, 0}});
    return all;
  });
  bake.kind = "topology";
  bake.bits = "float";
  EXPECT_EQ(bake_to().elements, 6);
  rate = 90;
  const Animator animator = open(playing());
  EXPECT_THAT(shape_of(animator, 1).positions[0], is_at({-1, -1, 0}));
  const Mesh later = shape_of(animator, 2);
  EXPECT_THAT(later.positions[0], is_at({-0.5, -1, 0}));
  EXPECT_THAT(std::span(later.positions).subspan(3), testing::Each(is_at({0, 0, 0}, 0)));

  const auto motion = [&](const fs::path& input) {
    options.overrides = {"/frames=3"};
    return stored<Int>(last_frame(input).motion, 16, 20) & 0xFFFFF;
  };
  const std::string slides = R"("position": {"keys": [[0, [0, 0, 0]], [2, [0.2, 0, 0]]]},)";
  const Int played = motion(playing(R"("clips": [{"file": "baked/vat.json"}])", slides));
  EXPECT_EQ(played, motion(scene(fmt::format(R"("objects": [{{{} "mesh": "1.obj"}}])", slides))));
  EXPECT_NE(played, motion(playing()));
}

TEST_F(Vats, TwoClipsBlendEachAtItsOwnTime) {
  bake.bits = "float";
  record_rising(1);
  bake_to();
  record_rising(-10);
  bake_to("other");
  const Animator animator = open(playing(R"("blend": 0.25, "clips": [
      {"file": "baked/vat.json"}, {"file": "other/vat.json", "speed": 2, "loop": false}])"));
  EXPECT_THAT(shape_of(animator, 1).positions[2], is_at({0, 1, 0.75 * 1 - 0.25 * 20}));
  EXPECT_THAT(shape_of(animator, 5).positions[2], is_at({0, 1, 0.75 * 1 - 0.25 * 40}));
}

TEST_F(Vats, RowsWrapAcrossColumnsAndLinesWithoutChangingAnything) {
  for (const auto& [triangles, frames, side] : {std::array{1, 17, 9}, {4, 3, 7}}) {
    record(frames, [count = 3 * triangles](double t) {
      std::vector<Vec3d> all(count);
      for (int i = 0; i < count; ++i) all[i] = {i + t, std::sin(i * i + t), std::cos(i * t)};
      return all;
    });
    bake.side = 4096;
    bake_to();
    const Animator plain = open(playing());
    bake.side = side;
    EXPECT_THAT(bake_to().size, testing::Each(testing::Le(side)));
    for (int frame = 0; frame < frames; ++frame) {
      EXPECT_EQ(greatest_gap(shape_of(open(playing()), frame), shape_of(plain, frame)), 0);
    }
  }
}

TEST(VatSizes, A4096TextureHolds166MinutesOf56Bones) {
  EXPECT_EQ(vat_size(56, 166 * 60 * 30 + 1, 4096).width, 73 * 56);
  EXPECT_THAT(error_of([] { vat_size(56, 167 * 60 * 30 + 1, 4096); }), HasSubstr("do not fit"));
}

TEST_F(Vats, AHeightMapRaisesEachVertexOrSnapsEachPiece) {
  // The ground is at 1 + x / 2, between the centres of the outer texels.
  files.write_image("slope.exr", paint(Format::rgba32f, {16, 2}, [](int x, int) {
                      return Rgba<float>{(to_float(x) - 7.5F) / 4, 0, 0, 1};
                    }));
  const auto ground = [](std::string_view mode) {
    return fmt::format(R"("height_map": {{"texture": "slope.exr", "origin": [-8, 1, -8],
        "size": [16, 16], "height": 2, "mode": "{}"}},)",
                       mode);
  };
  record(2, [](double t) { return std::vector<Vec3d>{{t, 0, 0}, {t, 0, 3}, {t + 3, 0, 0}}; });
  bake.kind = "particles";
  bake_to();
  const std::string_view clip = R"("clips": [{"file": "baked/vat.json"}])";
  const Mesh bent = shape_of(open(playing(clip, ground("displace"))), 1);
  EXPECT_THAT(bent.positions,
              ElementsAre(is_at({1, 1.5, 0}), is_at({1, 1.5, 3}), is_at({4, 3, 0})));
  EXPECT_THAT(bent.normals[0], is_at(normalize(Vec3d{-0.5, 1, 0})));
  const Mesh snapped = shape_of(open(playing(clip, ground("snap"))), 1);
  EXPECT_THAT(snapped.positions, ElementsAre(is_at({1, 2, 0}), is_at({1, 2, 3}), is_at({4, 2, 0})));
}

TEST_F(Vats, AFrameMayShareVerticesThatAnotherSplits) {
  const std::string points = "v 0 0 0\nv 1 0 0\nv 1 1 0\nvn 0 0 1\nvn 0 0.6 0.8\n";
  const auto frame = [&](const char* name, std::string_view rest) {
    return files.write(name, points + "f 1//1 2//1 3//1\n" + std::string(rest));
  };
  bake.inputs = {frame("shared.obj", "v 0 1 0\nf 1//1 3//1 4//1\n"),
                 frame("split.obj", "v 0 1 -0.5\nf 1//2 3//2 4//2\n")};
  bake_to();
  EXPECT_THAT(
      shape_of(open(playing()), 1).positions,
      ElementsAre(is_at({0, 0, 0}), is_at({1, 0, 0}), is_at({1, 1, 0}), is_at({0, 1, -0.5})));
  bake.inputs.back() = frame("torn.obj", "v 0 1 0\nv 2 2 0\nf 1//2 5//2 4//2\n");
  EXPECT_THAT(error_of([&] { bake_to(); }), HasSubstr("torn.obj: has 6 vertices"));
}

TEST_F(Vats, FacesMayBeCutAnotherWayButMustNotRenumberTheVertices) {
  const auto frame = [&](const char* name, std::string_view rest) {
    return files.write(name, "s 1\nv 0 0 0\nv 1 0 0\nv 1 1 0\n" + std::string(rest));
  };
  bake.inputs = {frame("a.obj", "v 0 1 0\nf 1 2 3\nf 1 3 4\n"),
                 frame("b.obj", "v 0 1 2\nf 1 2 3\nf 2 3 4\n")};
  bake_to();
  EXPECT_THAT(shape_of(open(playing()), 1).positions[3], is_at({0, 1, 2}));
  bake.inputs.back() = frame("c.obj", "v 0 1 0\nf 1 2 4\nf 2 3 4\n");
  EXPECT_THAT(error_of([&] { bake_to(); }), HasSubstr("they are not the 4"));
}

TEST_F(Vats, ChangingTopologyMayStartEmptyAndASequenceMayHaveOtherAxes) {
  record(2, [](double t) {
    return t == 0 ? std::vector<Vec3d>() : std::vector<Vec3d>{{0, 0, 0}, {1, 0, 0}, {0, -2, 1}};
  });
  bake.kind = "topology";
  bake.axes = "blender";
  bake_to();
  EXPECT_THAT(shape_of(open(playing()), 0).positions, testing::Each(is_at({0, 0, 0})));
  EXPECT_THAT(shape_of(open(playing()), 1).positions[2], is_at({0, 1, 2}));
  EXPECT_NO_THROW(last_frame(playing()));
}

TEST_F(Vats, WhatWouldBeLostIsRefusedOrWarnedOf) {
  record_rising(1);
  bake_to();
  const std::string_view clips = R"("clips": [{"file": "baked/vat.json"}])";
  EXPECT_THAT(error_in(playing(clips, R"("axes": "unity",)")), HasSubstr("Convert when baking"));
  ClipBake take;
  take.model = bake.inputs.front();
  take.frames = bake.inputs;
  bake_clip(take, files / "take.clip", options);
  EXPECT_THAT(error_in(playing(clips, R"("captures": [{"file": "take.clip"}],)")),
              HasSubstr("replaces the vertices"));
  bake.kind = "rigid";
  bake_to("pieces");
  options.overrides = {"/objects/0/mesh=pieces/mesh.glb"};
  EXPECT_THAT(error_in(playing()), HasSubstr("has 3 elements, and the mesh names 1"));
  options.overrides.clear();

  bake.inputs = {rigged(R"("entry": {})")};
  bake_to();
  EXPECT_THAT(warnings, testing::Contains(HasSubstr("its entry moves only its placement")));
  bake.frame_rate = 20;
  EXPECT_THAT(error_of([&] { bake_to(); }), HasSubstr("--fps does not apply to a scene"));
}

TEST_F(Vats, FramesInAShellsOrderAreWarnedOf) {
  record(11, [](double t) { return std::vector<Vec3d>{{0, 0, 0}, {1, 0, 0}, {0, 1, t}}; });
  bake_to();
  EXPECT_THAT(warnings, testing::IsEmpty());
  std::ranges::sort(bake.inputs);
  bake_to();
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("10.obj: comes before")));
}

TEST_F(Vats, MismatchedMeshesAndShortTexturesAreRefused) {
  record_rising(1);
  bake_to();
  options.overrides = {"/objects/0/mesh=wall.obj"};
  EXPECT_THAT(error_in(playing()),
              HasSubstr("vat.json: is for 3 vertices, and the object's mesh has 4"));
  options.overrides = {"/objects/0/mesh=0.obj"};
  EXPECT_THAT(error_in(playing()), HasSubstr("Use the mesh that was baked with it"));
  options.overrides.clear();

  const auto before = files_under(files / "baked");
  bake.inputs.push_back(files / "wall.obj");
  EXPECT_THAT(error_of([&] { bake_to(); }), HasSubstr("wall.obj: has 4 vertices"));
  EXPECT_EQ(files_under(files / "baked"), before);

  Json index = parse_json(before.at("vat.json"));
  index["frames"] = 6;
  files.write("baked/vat.json", index.dump());
  EXPECT_THAT(error_in(playing()), HasSubstr("texture holds 5 rows"));
}

}  // namespace
}  // namespace assay::test
