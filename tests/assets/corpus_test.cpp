// Files that other people made.
#include "animation/animator.hpp"
#include "tests/support/scenes.hpp"

namespace assay::test {
namespace {

TEST_F(Corpus, EveryModelRendersAndTheFittedCameraSeesAllOfIt) {
  options.size = {96, 96};
  int models = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(data("corpus"))) {
    if (!is_model_file(entry) || entry.path().parent_path().filename() == "Box-Draco") continue;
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
  EXPECT_GE(models, 40);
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
  EXPECT_THAT(error_in(data("corpus/gltf/Box-Draco/Box.gltf")),
              HasSubstr("Box.gltf: requires Draco compression"));
  for (const char* const name :
       {"gltf/MeshPrimitiveModes/MeshPrimitiveModes.gltf", "obj/assimp/testmixed.obj"}) {
    warnings.clear();
    last_frame(data("corpus") / name);
    EXPECT_THAT(warnings, Contains(HasSubstr("points are not supported")));
    EXPECT_THAT(warnings, Contains(HasSubstr("lines are not supported")));
  }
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
