// Files that other people made.
#include "animation/animator.hpp"
#include "core/files.hpp"
#include "core/hash.hpp"
#include "core/image_file.hpp"
#include "tests/support/scenes.hpp"

namespace assay::test {
namespace {

TEST_F(Corpus, EveryModelRendersAndTheFittedCameraSeesAllOfIt) {
  options.size = {96, 96};
  int models = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(data("corpus"))) {
    if (!is_model_file(entry)) continue;
    SCOPED_TRACE(entry.path().string());
    ++models;
    play(entry, [](const Frame&, const Targets& targets) {
      int inside = 0;
      int on_border = 0;
      for (int i = 0; i < 96 * 96; ++i) {
        const auto [y, x] = std::div(i, 96);
        if (*targets.stencil.texel(x, y) == 0 && *targets.effects_flags.texel(x, y) == 0) continue;
        ++(x % 95 == 0 || y % 95 == 0 ? on_border : inside);
      }
      EXPECT_GT(inside, 40);
      EXPECT_EQ(on_border, 0);
    });
  }
  EXPECT_GE(models, 41);
}

TEST_F(Corpus, NoTriangleIsLost) {
  // As the corpus's README counts them.
  for (const auto& [name, count] :
       std::map<std::string, std::size_t>{{"characters/Godette_vrm_v4.vrm", 3439},
                                          {"characters/Mage.glb", 5683},
                                          {"gltf/Fox/Fox.glb", 576},
                                          {"gltf/MeshPrimitiveModes/MeshPrimitiveModes.gltf", 16},
                                          {"obj/spot/spot_control_mesh.obj", 372},
                                          {"obj/assimp/concave_polygon.obj", 64},
                                          {"obj/tinyobj/issue-295-trianguation-failure.obj", 28}}) {
    const Scene read = read_scene(data("corpus") / name, {}, options.warn);
    std::size_t triangles = 0;
    for (const Part& part : read.objects.at(0).model->parts) {
      triangles += part.mesh->triangles.size();
    }
    EXPECT_EQ(triangles, count) << name;
  }
}

TEST_F(Corpus, WhatIsNotSupportedIsNamed) {
  options.size = {8, 8};
  for (const char* const name :
       {"gltf/MeshPrimitiveModes/MeshPrimitiveModes.gltf", "obj/assimp/testmixed.obj"}) {
    warnings.clear();
    last_frame(data("corpus") / name);
    EXPECT_THAT(warnings, Contains(HasSubstr("points are not supported")));
    EXPECT_THAT(warnings, Contains(HasSubstr("lines are not supported")));
  }
}

TEST_F(Corpus, TheDracoBoxIsAUnitCubeWhoseNormalsPointOutwards) {
  const Scene read = read_scene(data("corpus/gltf/Box-Draco/Box.gltf"), {}, options.warn);
  const Mesh& mesh = *read.objects.at(0).model->parts.at(0).mesh;
  ASSERT_EQ(mesh.triangles.size(), 12);
  for (const Triangle& t : mesh.triangles) {
    const auto at = [&](int corner) { return mesh.positions[t[corner]].xyz(); };
    const Vec3f facing = cross(at(1) - at(0), at(2) - at(0));
    for (int corner = 0; corner < 3; ++corner) {
      EXPECT_NEAR(dot(at(corner), facing), 0.5, 1e-6);
      EXPECT_NEAR(dot(mesh.normals[t[corner]].xyz(), facing), 1, 1e-4);
    }
  }
}

TEST_F(Corpus, EveryImageIsATextureOfItsStatedSize) {
  std::map<std::string, Image> images;
  for (const char* const folder : {"corpus/png", "corpus/exr"}) {
    for (const fs::directory_entry& entry : fs::directory_iterator(data(folder))) {
      if (extension_of(entry) != ".png" && extension_of(entry) != ".exr") continue;
      images[entry.path().stem()] = decode_texture(read_file(entry), options.warn);
    }
  }
  EXPECT_EQ(images.size(), 37);
  for (const auto& [name, size] : std::map<std::string, Size>{{"s07i3p02", {7, 7}},
                                                              {"t05", {340, 260}},
                                                              {"t07", {481, 371}},
                                                              {"t08", {501, 401}},
                                                              {"ColorCodedLevels", {512, 512}}}) {
    EXPECT_EQ(images[name].size(), size) << name;
  }
  // Each pair is one picture, with and without interlacing.
  for (const std::string kind : {"2c08", "3p08", "6a16"}) {
    EXPECT_EQ(hash_texels(images["basi" + kind]), hash_texels(images["basn" + kind])) << kind;
  }
  for (const char* const keyed : {"tbrn2c08", "tbbn3p08", "tbwn0g16"}) {
    EXPECT_EQ(images[keyed].load(0, 0).a, 0) << keyed;
    EXPECT_EQ(images[keyed].load(16, 16).a, 1) << keyed;
  }
  EXPECT_THAT(warnings, Contains(HasSubstr("only the first of its 4 parts")));
  // Those of the 65536 halves whose exponent is all ones.
  EXPECT_THAT(warnings, Contains("2048 texels are infinite or NaN"));
}

TEST_F(Corpus, GodetteIsToonShadedWithAnOutline) {
  options.size = {200, 200};
  play(data("corpus/characters/Godette_vrm_v4.vrm"),
       [](const Frame& frame, const Targets& targets) {
         EXPECT_TRUE(std::ranges::any_of(frame.draws, &Draw::hull));
         EXPECT_EQ(*targets.stencil.texel(100, 100), 0x85);
       });
}

TEST_F(Corpus, AnimatedModelsMoveAndAreTheSameAloneAsInARun) {
  options.size = {64, 64};
  options.overrides = {"/frame_rate=3"};
  for (const char* const name :
       {"gltf/Fox/Fox.glb", "gltf/RiggedSimple/RiggedSimple.glb", "gltf/SimpleSkin/SimpleSkin.gltf",
        "gltf/AnimatedMorphCube/AnimatedMorphCube.glb", "characters/Mage.glb",
        "gltf/InterpolationTest/InterpolationTest.glb"}) {
    std::vector<std::map<std::string, std::string>> run;
    options.frames = {0, 2};
    play(data("corpus") / name,
         [&](const Frame&, const Targets& targets) { run.push_back(hashes(targets)); });
    EXPECT_NE(run[2].at("gbuffer.depth"), run[0].at("gbuffer.depth")) << name;
    options.frames = {2, 2};
    EXPECT_EQ(hashes(last_frame(data("corpus") / name)), run[2]) << name;
  }
}

}  // namespace
}  // namespace assay::test
