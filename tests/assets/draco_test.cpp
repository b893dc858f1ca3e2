// Meshes that the Draco library encodes here, against the same meshes in plain accessors.
#include <draco/compression/encode.h>

#include "tests/support/gltf.hpp"

namespace assay::test {
namespace {

class DracoModels : public Models {
 protected:
  using Kind = draco::GeometryAttribute;

  /// The square of `Gltf`, with ids that are not the attributes' places.
  DracoModels() {
    mesh.set_num_points(4);
    using draco::PointIndex;
    mesh.AddFace({PointIndex(0), PointIndex(1), PointIndex(2)});
    mesh.AddFace({PointIndex(0), PointIndex(2), PointIndex(3)});
    add("POSITION", Kind::POSITION, std::vector<float>{-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0});
    add("NORMAL", Kind::NORMAL, std::vector<float>{0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
  }

  /// To both the plain model and the Draco mesh. Shorts are normalised, unless they are joints.
  template <class Number>
  void add(const std::string& name, Kind::Type kind, const std::vector<Number>& values) {
    constexpr bool floats = std::is_same_v<Number, float>;
    const std::size_t width = values.size() / 4;
    Json& accessor = model.primitive()["attributes"][name];
    if constexpr (floats) {
      accessor = model.floats(fmt::format("VEC{}", width), values);
    } else {
      accessor = model.shorts(fmt::format("VEC{}", width), values);
      model.json["accessors"].back()["normalized"] = !name.starts_with("JOINTS");
    }
    Kind format;
    format.Init(kind, nullptr, width, floats ? draco::DT_FLOAT32 : draco::DT_UINT16, false,
                static_cast<std::int64_t>(width * sizeof(Number)), 0);
    draco::PointAttribute& attribute = *mesh.attribute(mesh.AddAttribute(format, true, 4));
    attribute.buffer()->Write(0, values.data(), values.size() * sizeof(Number));
    attribute.set_unique_id(20 - mesh.num_attributes());
    ids[name] = attribute.unique_id();
  }

  std::string encoded(int method) {
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    encoder.SetAttributeQuantization(Kind::POSITION, 14);
    encoder.SetAttributeQuantization(Kind::NORMAL, 10);
    encoder.SetAttributeQuantization(Kind::TEX_COORD, 12);
    draco::EncoderBuffer buffer;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(mesh, &buffer).ok());
    return {buffer.data(), buffer.size()};
  }

  /// Leaves the model with nothing but `bytes` for its indices and for the attributes in `ids`.
  fs::path compressed(const std::string& bytes) {
    const std::size_t view = model.view(bytes);
    Json& primitive = model.primitive();
    primitive["extensions"]["KHR_draco_mesh_compression"] = {{"bufferView", view},
                                                             {"attributes", ids}};
    model.json["extensionsRequired"] = Json::array({"KHR_draco_mesh_compression"});
    const auto strip = [&](std::size_t index) {
      model.json["accessors"][index].erase("bufferView");
    };
    strip(primitive["indices"]);
    for (const auto& id : ids.items()) strip(primitive["attributes"][id.key()]);
    return placed();
  }

  draco::Mesh mesh;
  Json ids;
};

TEST_F(DracoModels, EveryAttributeComesBackWithinItsQuantization) {
  const std::vector<float> normals{0.6F,  0,      0.8F,   -0.48F, 0.6F, 0.64F,
                                   -0.8F, -0.36F, -0.48F, 0,      -1,   0};
  mesh.DeleteAttribute(1);
  add("TEXCOORD_0", Kind::TEX_COORD, std::vector<float>{0.1F, 3, 0.7F, 2, -1, 0.3F, 0, 0});
  mesh.attribute(1)->set_unique_id(ids["TEXCOORD_0"] = 7);
  add("NORMAL", Kind::NORMAL, normals);
  add("COLOR_0", Kind::COLOR,
      std::vector<std::uint16_t>{0, 9, 65535, 1, 2, 3, 40000, 5, 6, 7, 8, 9});
  mesh.AddMetadata(std::make_unique<draco::GeometryMetadata>());
  mesh.metadata()->AddEntryString("made by", "a test");
  const std::shared_ptr<const Mesh> plain = frame_of(placed()).draws.at(0).mesh;
  for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
    const fs::path input = compressed(encoded(method));
    EXPECT_EQ(pixels_of(last_frame(input)), 32 * 32);
    const std::shared_ptr<const Mesh> found = frame_of(input).draws.at(0).mesh;
    ASSERT_EQ(found->positions.size(), 4);
    for (std::size_t i = 0; i < 4; ++i) {
      // Edgebreaker puts the vertices in an order of its own.
      const Vec3f at = found->positions[i].xyz();
      const std::size_t was = at.y < 0 ? (at.x < 0 ? 0 : 1) : (at.x < 0 ? 3 : 2);
      EXPECT_EQ(length(as<double>(at - plain->positions[was].xyz())), 0);
      EXPECT_LT(length(as<double>(found->normals[i].xyz() - plain->normals[was].xyz())),
                4.0 / 1024);
      EXPECT_LT(length(as<double>(found->uvs[i].xyz() - plain->uvs[was].xyz())), 4.0 / 4096);
      EXPECT_EQ(length(as<double>(found->colors[i].xyz() - plain->colors[was].xyz())), 0);
    }
  }
}

TEST_F(DracoModels, ASkinMovesItAsItDoesThePlainMesh) {
  // The right edge follows the second joint, which moves it to the middle.
  add("JOINTS_0", Kind::GENERIC,
      std::vector<std::uint16_t>{0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0});
  add("WEIGHTS_0", Kind::GENERIC,
      std::vector<float>{1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0});
  patch(R"({"scenes": [{"nodes": [0, 1, 2]}], "skins": [{"joints": [1, 2]}],
      "nodes": [{"mesh": 0, "skin": 0}, {}, {"translation": [-1, 0, 0]}]})");
  const std::string plain = hashes(last_frame(placed())).at("final.color");
  const Targets targets = last_frame(compressed(encoded(draco::MESH_EDGEBREAKER_ENCODING)));
  EXPECT_EQ(pixels_of(targets), 16 * 32);
  EXPECT_EQ(hashes(targets).at("final.color"), plain);
}

TEST_F(DracoModels, MorphTargetsAndOtherAttributesStayInTheirAccessors) {
  // At half weight, the top edge comes down by a quarter of the picture.
  model.primitive()["targets"][0]["POSITION"] =
      model.floats("VEC3", {0, 0, 0, 0, 0, 0, 0, -1, 0, 0, -1, 0});
  model.json["meshes"][0]["weights"] = Json::array({0.5});
  model.primitive()["attributes"]["COLOR_0"] =
      model.floats("VEC3", {0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0});
  const Targets targets = last_frame(compressed(encoded(draco::MESH_SEQUENTIAL_ENCODING)));
  EXPECT_EQ(pixels_of(targets), 32 * 24);
  EXPECT_EQ(stored<Int>(targets.albedo, 9, 30) & 0xFFFFFF, 0x00FF00);
}

TEST_F(DracoModels, DataThatIsCutOrThatLiesIsRefusedWithItsCause) {
  const std::string whole = encoded(draco::MESH_EDGEBREAKER_ENCODING);
  // Byte 13 is the number of triangles, in groups of seven bits.
  const auto claiming = [&](const char* count) { return std::string(whole).replace(13, 1, count); };
  for (const auto& [cause, bytes] : std::map<std::string, std::string>{
           {"has no Draco header", "DRAGON, and then some"},
           {"is cut short", whole.substr(0, 13)},
           {"is damaged", whole.substr(0, whole.size() / 2)},
           {"claims 268435455 triangles and 4 vertices, past the limit",
            claiming("\xFF\xFF\xFF\x7F")},
           {"claims 33554431 triangles and 4 vertices, and its accessors have 2 and 4",
            claiming("\xFF\xFF\xFF\x0F")}}) {
    EXPECT_THAT(error_in(compressed(bytes)), HasSubstr("model.gltf: mesh 0: Draco data: " + cause));
  }
  ids["NORMAL"] = 5;
  EXPECT_THAT(error_in(compressed(whole)), HasSubstr("NORMAL: there is no attribute 5"));
}

}  // namespace
}  // namespace assay::test
