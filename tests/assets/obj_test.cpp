#include "assets/scene.hpp"
#include "tests/support/scenes.hpp"

namespace assay::test {
namespace {

const std::string square = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n";

class Obj : public Scenes {
 protected:
  fs::path scene_of(std::string_view text) {
    files.write("model.obj", text);
    return scene(R"("objects": [{"mesh": "model.obj"}])");
  }
  Targets drawn(std::string_view text) { return last_frame(scene_of(text)); }
};

TEST_F(Obj, WaysOfWritingOneSquareGiveOnePicture) {
  const auto plain = hashes(drawn(square + "f 1 2 3 4\n"));
  for (const std::string& text :
       {square + "f -4 -3 -2 -1", square + "o a\ng b c\nf 1 2 \\\n 3 4 # a face\n",
        square + "vn 0 0 1\nf 1//1 2//1 3//1 4//1\n",
        std::string("\xEF\xBB\xBFv\t-1.0 -1e0 0\r\nv +1 -1. 0 1\r\n\r\n  v 1 1 .0\rv -1 1 0\r\n"
                    "f 1 2 3 4 \r\n")}) {
    EXPECT_EQ(hashes(drawn(text)), plain) << text;
  }
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Obj, AConcaveFaceCoversItsOwnAreaWhicheverCornerComesFirst) {
  // An L, which is three quarters of the picture.
  const std::string corners = "v -1 -1 0\nv 1 -1 0\nv 1 0 0\nv 0 0 0\nv 0 1 0\nv -1 1 0\nf";
  for (int first = 0; first < 6; ++first) {
    std::string text = corners;
    for (int i = 0; i < 6; ++i) text += fmt::format(" {}", (first + i) % 6 + 1);
    EXPECT_EQ(pixels_of(drawn(text)), 3 * 16 * 16) << first;
  }
}

TEST_F(Obj, QuadsAndConcaveFacesFarFromTheOriginKeepTheirArea) {
  using Corners = std::vector<std::array<int, 2>>;
  const std::map<int, Corners> by_twice_the_area{
      {2, {{0, 0}, {1, 0}, {1, 1}, {0, 1}}},
      {8, {{0, 0}, {2, 1}, {4, 0}, {2, 3}}},
      {6, {{2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}, {2, 0}}}};
  for (const auto& [area, corners] : by_twice_the_area) {
    std::string text;
    std::string face = "f";
    for (std::size_t i = 0; i < corners.size(); ++i) {
      text += fmt::format("v {} {} 7e6\n", 8'000'000 + corners[i][0], corners[i][1] - 5'000'000);
      face += fmt::format(" {}", i + 1);
    }
    const Scene read = read_scene(scene_of(text + face), {}, options.warn);
    const Mesh& mesh = *read.objects.at(0).model->parts.at(0).mesh;
    EXPECT_EQ(mesh.triangles.size(), corners.size() - 2);
    float covered = 0;
    for (const Triangle& t : mesh.triangles) {
      const auto at = [&](int corner) { return mesh.positions[t[corner]].xyz(); };
      covered += std::fabs(cross(at(1) - at(0), at(2) - at(0)).z);
    }
    EXPECT_EQ(covered, area);
  }
}

TEST_F(Obj, ALibraryIsFoundThroughBackslashesAndEscapedGaps) {
  files.write("my parts/a b.mtl", "newmtl red\nKd 1 0 0\n");
  for (const char* const name : {R"(my parts\a b.mtl)", R"(.\my\ parts/a\ b.mtl)"}) {
    const Targets targets =
        drawn(fmt::format("mtllib {}\nusemtl red\n{}f 1 2 3 4\n", name, square));
    EXPECT_EQ(stored<Int>(targets.albedo, 9, 9) & 0xFFFFFF, 0x0000FF) << name;
  }
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Obj, AMaterialThatItsLibraryLacksIsNeverSilentlyGrey) {
  files.write("a.mtl", "newmtl brass\nKd 1 1 0\n");
  for (const auto& [start, warning] : std::map<std::string, std::string>{
           {"mtllib a.mtl\nusemtl Brass\n", R"(the material "Brass", so it is light grey)"},
           {"usemtl brass\n", R"(the material "brass", so it is light grey)"},
           {"mtllib a.mtl\nusemtl\n", "light grey"},
           {"mtllib a.mtl\n", "light grey"}}) {
    warnings.clear();
    drawn(start + square + "f 1 2 3 4\n");
    EXPECT_THAT(warnings, ElementsAre(HasSubstr(warning))) << start;
  }
}

TEST_F(Obj, ATextureIsUprightAndIsFoundThroughGapsAndBackslashes) {
  files.write_image("my maps/top red.png", paint(Format::rgba8, {1, 2}, [](int, int y) {
                      return Rgba<float>{y == 0 ? 1.0F : 0.0F, 0, 0, 1};
                    }));
  files.write("my library.mtl", "newmtl red top\nmap_Kd my maps\\top red.png\n");
  const Targets targets = drawn("mtllib my library.mtl\nusemtl red top\n" + square +
                                "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
  EXPECT_GT(targets.albedo.load(16, 8).r, 0.9);
  EXPECT_LT(targets.albedo.load(16, 24).r, 0.1);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Obj, DissolveWinsOverTransparencyInEitherOrder) {
  for (const std::string lines : {"d 0.25\nTr 0.5\n", "Tr 0.5\nd 0.25\n", "Tr 0.75\n"}) {
    files.write("a.mtl", "newmtl glass\n" + lines);
    play(scene_of("mtllib a.mtl\nusemtl glass\n" + square + "f 1 2 3 4\n"),
         [&](const Frame& frame, const Targets&) {
           EXPECT_EQ(common(frame.materials.at(0)).alpha, 0.25F) << lines;
         });
  }
}

TEST_F(Obj, WhatIsLeftOutIsNamedInAWarning) {
  drawn("mtllib gone.mtl\nusemtl brass\n" + square + "f 1 2 3\nl 1 2\np 4\n");
  for (const char* const name : {"model.obj: points", "model.obj: lines", "gone.mtl", "brass"}) {
    EXPECT_THAT(warnings, Contains(HasSubstr(name)));
  }
}

TEST_F(Obj, AFaultGivesTheFileTheLineAndTheCause) {
  for (const auto& [line, message] :
       std::map<std::string, std::string>{{"f 1 2 5", "there is no vertex 5"},
                                          {"f 1 2 0", "there is no vertex 0"},
                                          {"f 1/1 2/1 3/1", "there is no texture coordinate 1"},
                                          {"f 1 2", "a face must have 3 to 255 corners"},
                                          {"v 0,5 1 2", R"("0,5" is not a number)"},
                                          {"v 1 2", R"("v" takes 3 or 6 or 7 numbers, not 2)"},
                                          {"v nan 0 0", R"("nan" is not a finite float)"},
                                          {"<html>", R"("<html>" is not an OBJ statement)"}}) {
    EXPECT_THAT(error_in(scene_of(square + line)), HasSubstr("model.obj: line 5: " + message));
  }
  EXPECT_THAT(error_in(scene_of(square)), HasSubstr("model.obj: has no faces"));
}

TEST_F(Obj, AMissingTextureNamesTheMaterialUnlessTheSceneReplacesIt) {
  files.write("a.mtl", "newmtl brass\nmap_Kd gone.png\n");
  const fs::path input = scene_of("mtllib a.mtl\nusemtl brass\n" + square + "f 1 2 3 4\n");
  EXPECT_THAT(error_in(input), AllOf(HasSubstr(R"(material "brass")"), HasSubstr("gone.png")));
  options.overrides = {"/objects/0/materials/brass/type=body"};
  EXPECT_EQ(pixels_of(last_frame(input)), 32 * 32);
}

}  // namespace
}  // namespace assay::test
