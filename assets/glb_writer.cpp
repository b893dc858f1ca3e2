#include "assets/glb_writer.hpp"

#include <tiny_gltf.h>

#include <algorithm>
#include <sstream>

namespace assay {
namespace {

/// Takes `words` of each element from its `first` on.
template <class Element>
int add_accessor(tinygltf::Model& gltf, const std::vector<Element>& elements, std::size_t first,
                 int words) {
  constexpr bool indices = std::is_integral_v<Element>;
  std::vector<unsigned char>& data = gltf.buffers.front().data;
  tinygltf::BufferView& view = gltf.bufferViews.emplace_back();
  view.buffer = 0;
  view.byteOffset = data.size();
  view.target = indices ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER;
  for (const Element& element : elements) {
    std::copy_n(reinterpret_cast<const unsigned char*>(&element) + 4 * first, 4 * words,
                std::back_inserter(data));
  }
  view.byteLength = data.size() - view.byteOffset;

  tinygltf::Accessor& accessor = gltf.accessors.emplace_back();
  accessor.bufferView = static_cast<int>(gltf.bufferViews.size()) - 1;
  accessor.count = elements.size();
  accessor.componentType =
      indices ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT : TINYGLTF_COMPONENT_TYPE_FLOAT;
  // The library numbers its vector types by their length.
  accessor.type = indices ? TINYGLTF_TYPE_SCALAR : words;
  return accessor.bufferView;
}

tinygltf::Primitive add_primitive(tinygltf::Model& gltf, const Mesh& mesh) {
  tinygltf::Primitive primitive;
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
  const auto add = [&](const char* name, const std::vector<Vec4f>& stream, std::size_t first,
                       int words) {
    if (!stream.empty()) primitive.attributes[name] = add_accessor(gltf, stream, first, words);
  };
  add("POSITION", mesh.positions, 0, 3);
  for (const auto axis : {&Vec4f::x, &Vec4f::y, &Vec4f::z}) {
    const auto [low, high] = std::ranges::minmax(mesh.positions, {}, axis);
    gltf.accessors.back().minValues.push_back(static_cast<double>(low.*axis));
    gltf.accessors.back().maxValues.push_back(static_cast<double>(high.*axis));
  }
  add("NORMAL", mesh.normals, 0, 3);
  add("COLOR_0", mesh.colors, 0, 4);
  add("TEXCOORD_0", mesh.uvs, 0, 2);
  add("TEXCOORD_1", mesh.uvs, 2, 2);
  add("TEXCOORD_2", mesh.more_uvs, 0, 2);
  add("TEXCOORD_3", mesh.more_uvs, 2, 2);
  primitive.indices = add_accessor(gltf, corners_in(mesh), 0, 1);
  return primitive;
}

}  // namespace

std::string encode_glb(std::span<const Mesh> parts, std::span<const std::string> materials) {
  tinygltf::Model gltf;
  gltf.asset.version = "2.0";
  gltf.buffers.resize(1);
  gltf.meshes.resize(1);
  gltf.nodes.emplace_back().mesh = 0;
  gltf.scenes.emplace_back().nodes = {0};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    tinygltf::Primitive primitive = add_primitive(gltf, parts[i]);
    primitive.material = static_cast<int>(
        std::ranges::find(gltf.materials, materials[i], &tinygltf::Material::name) -
        gltf.materials.begin());
    if (primitive.material == std::ssize(gltf.materials)) {
      gltf.materials.emplace_back().name = materials[i];
    }
    gltf.meshes.front().primitives.push_back(primitive);
  }
  std::ostringstream bytes;
  tinygltf::TinyGLTF().WriteGltfSceneToStream(&gltf, bytes, false, true);
  return bytes.str();
}

}  // namespace assay
