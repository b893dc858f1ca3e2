#include "tests/support/gltf.hpp"

#include "core/files.hpp"
#include "tests/support/scenes.hpp"

namespace assay::test {
namespace {

TEST_F(Models, NodesComposeAndAMirroredOneKeepsItsFront) {
  patch(R"({"nodes": [{"children": [1], "translation": [0.5, 0, 0]},
                      {"mesh": 0, "scale": [-0.25, 0.5, 1]}]})");
  const Targets targets = last_frame(placed());
  EXPECT_EQ(pixels_of(targets), 8 * 16);
  EXPECT_EQ(stored<Int>(targets.id, 20, 8), 0);
  EXPECT_EQ(targets.normal.load(20, 8).b, 1);
}

TEST_F(Models, StripsAndFansKeepTheirWinding) {
  model.primitive()["mode"] = 5;
  model.primitive()["indices"] = model.shorts("SCALAR", {0, 1, 3, 2});
  EXPECT_EQ(pixels_of(last_frame(placed())), 32 * 32);
  model.primitive()["mode"] = 6;
  model.primitive().erase("indices");
  EXPECT_EQ(pixels_of(last_frame(placed())), 32 * 32);
}

TEST_F(Models, TrianglesAreNumberedThroughThePrimitivesInFileOrder) {
  Json second = model.primitive();
  second["indices"] = model.shorts("SCALAR", {0, 2, 3});
  model.primitive()["indices"] = model.shorts("SCALAR", {0, 1, 2});
  model.json["meshes"][0]["primitives"].push_back(second);
  const Targets targets = last_frame(placed());
  EXPECT_EQ(stored<Int>(targets.id, 30, 30, 1), 0);
  EXPECT_EQ(stored<Int>(targets.id, 1, 1, 1), 1);
}

TEST_F(Models, AFaultGivesTheFileAndTheCause) {
  const Json sound = model.json;
  for (const auto& [pointer, value, message] :
       {std::tuple{"/accessors/0/count", "400", "accessor 0: it runs past the end"},
        {"/accessors/1/count", "3", "NORMAL has 3 vertices"},
        {"/bufferViews/0/byteOffset", "4000", "buffer view 0 runs past the end"},
        {"/meshes/0/primitives/0/material", "3", "material 3"},
        {"/meshes/0/primitives/0/mode", "1", "has no triangles to draw"},
        {"/nodes/0/children", "[0]", "its nodes form a cycle"},
        {"/nodes/0/mesh", "7", "mesh 7"},
        {"/asset/version", R"("1.0")", "is not glTF 2"},
        {"/extensionsRequired", R"(["EXT_meshopt_compression"])", "requires EXT_meshopt"},
        {"/meshes/0/primitives/0/indices", "9", "there is no accessor 9"}}) {
    model.json = sound;
    model.json[Json::json_pointer(pointer)] = parse_json(value);
    EXPECT_THAT(error_in(placed()), AllOf(HasSubstr("model.gltf: "), HasSubstr(message)));
  }
}

TEST_F(Models, AnIndexPastTheVerticesOrAMissingBufferIsNamed) {
  model.primitive()["indices"] = model.shorts("SCALAR", {0, 1, 4});
  const fs::path input = placed();
  EXPECT_THAT(error_in(input), HasSubstr("the index 4 is out of range for 4 vertices"));
  fs::remove(files / "model.bin");
  EXPECT_THAT(error_in(input), AllOf(HasSubstr("model.gltf: "), HasSubstr("model.bin")));
}

TEST_F(Models, APositionThatIsNotANumberIsNamed) {
  model.primitive()["attributes"]["POSITION"] = model.floats("VEC3", std::vector<float>(12, NAN));
  EXPECT_THAT(error_in(placed()),
              HasSubstr("model.gltf: mesh 0: POSITION: accessor 3: it holds a NaN"));
}

TEST_F(Models, UrisArePercentDecodedButAPlusIsAPlusInTextAndBinaryFiles) {
  model.write(files);
  fs::rename(files / "model.bin", files / "a b+ü%.bin");
  files.write_image("c+d é.png", paint(Format::rgba8, {1, 1}, [](int, int) {
                      return Rgba<float>{0, 1, 0, 1};
                    }));
  patch(R"({"images": [{"uri": "c+d%20é.png"}], "textures": [{"source": 0}],
      "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]})");
  model.json["buffers"][0]["uri"] = "a%20b+%C3%bc%25.bin";
  model.primitive()["material"] = 0;
  std::string text = model.json.dump();
  text.resize((text.size() + 3) / 4 * 4, ' ');
  const auto length = static_cast<std::uint32_t>(text.size());
  const auto header = std::bit_cast<std::array<char, 12>>(std::array{2U, length + 20, length});
  files.write("model.gltf", text);
  files.write("model.glb", "glTF" + std::string(header.begin(), header.end()) + "JSON" + text);
  for (const char* const name : {"model.gltf", "model.glb"}) {
    const Targets targets = render_keys(fmt::format(R"("objects": [{{"mesh": "{}"}}])", name));
    EXPECT_EQ(stored<Int>(targets.albedo, 9, 9) & 0xFFFFFF, 0x00FF00) << name;
  }
}

TEST_F(Models, ASparseAccessorWithNoBufferViewStartsFromZeros) {
  const auto sparse = [&](std::size_t values, const std::vector<std::uint16_t>& places, int count) {
    const std::size_t view = model.shorts("SCALAR", places);
    Json& accessor = model.json["accessors"][values];
    accessor.erase("bufferView");
    accessor["count"] = count;
    accessor["sparse"] = {{"count", places.size()},
                          {"indices", {{"bufferView", view}, {"componentType", 5123}}},
                          {"values", {{"bufferView", values}}}};
    return values;
  };
  // The top right quarter. Vertex 0 is left at the origin, and so are indices 0 and 3.
  model.primitive()["attributes"]["POSITION"] =
      sparse(model.floats("VEC3", {1, 0, 0, 1, 1, 0, 0, 1, 0}), {1, 2, 3}, 4);
  model.primitive()["indices"] = sparse(model.shorts("SCALAR", {1, 2, 2, 3}), {1, 2, 4, 5}, 6);
  EXPECT_EQ(pixels_of(last_frame(placed())), 16 * 16);
  model.primitive()["indices"] = sparse(model.shorts("SCALAR", {1}), {6}, 6);
  EXPECT_THAT(error_in(placed()), HasSubstr("the sparse index 6 is out of range"));
}

TEST_F(Models, ABinaryFileCutAnywhereIsRefused) {
  const std::string whole = read_file(source_file("scenes/assets/block.glb"));
  for (std::size_t length = 0; length < whole.size(); length += 37) {
    EXPECT_THAT(error_in(files.write("cut.glb", whole.substr(0, length))), HasSubstr("cut.glb: "));
  }
}

}  // namespace
}  // namespace assay::test
