// An open glTF, GLB or VRM file, and checked access to its arrays.
#pragma once

#include <tiny_gltf.h>

#include <nlohmann/json.hpp>

#include "assets/model.hpp"
#include "core/json.hpp"

namespace assay {

/// Throws unless `index` is one of `list`.
template <class List>
std::size_t checked_index(const List& list, std::int64_t index, std::string_view kind) {
  if (index < 0 || index >= std::ssize(list)) fail("there is no {} {}", kind, index);
  return static_cast<std::size_t>(index);
}

template <class List>
const auto& element(const List& list, std::int64_t index, std::string_view kind) {
  return list[checked_index(list, index, kind)];
}

/// What is at a path such as "/extensions/VRM", or else an empty object.
const Json& find(const Json& json, const std::string& path);

struct AccessorData {
  /// Numbers in one element.
  std::size_t width = 0;
  /// Normalised integers are scaled. All are finite.
  std::vector<double> numbers;

  [[nodiscard]] std::size_t count() const { return numbers.size() / width; }
};

class GltfFile {
 public:
  GltfFile(std::filesystem::path path, std::string_view bytes, Loader& loader);

  [[nodiscard]] const tinygltf::Model& gltf() const { return gltf_; }
  /// For materials and extensions.
  [[nodiscard]] const Json& json() const { return json_; }
  [[nodiscard]] bool is_vrm() const;

  /// A buffer view's bytes.
  [[nodiscard]] std::span<const unsigned char> view(int index) const;
  /// Its elements must have `least` to `most` numbers.
  [[nodiscard]] AccessorData accessor(int index, std::size_t least, std::size_t most) const;
  /// From a glTF texture reference, which may be empty.
  [[nodiscard]] TextureSlot texture(const Json& reference, const TextureUse& use) const;

  void warn(std::string_view problem) const { loader_.warn(path_, problem); }

 private:
  [[nodiscard]] std::string image_bytes(std::size_t index) const;

  std::filesystem::path path_;
  Loader& loader_;
  Json json_;
  tinygltf::Model gltf_;
};

struct DracoMesh {
  /// By their names in glTF. The primitive may have others, which are not compressed.
  std::map<std::string, AccessorData> attributes;
  std::vector<Triangle> triangles;
};

/// `extension` is the primitive's KHR_draco_mesh_compression.
DracoMesh read_draco(const GltfFile& file, const tinygltf::Primitive& primitive,
                     const tinygltf::Value& extension);

/// Null, with a warning, for points and lines.
std::shared_ptr<const Mesh> read_primitive(const GltfFile& file,
                                           const tinygltf::Primitive& primitive);

/// The index after the file's last material is the default one. A character's are `body`.
Material read_gltf_material(const GltfFile& file, std::size_t index, bool character);

/// Three numbers or more, or else `fallback` if the key is absent.
Vec3f triple(const Json& object, const std::string& key, const Vec3f& fallback);
Vec2f pair(const Json& object, const std::string& key, const Vec2f& fallback);

/// Lays a VRM's MToon settings for this material over `body`. False if it has none.
bool read_mtoon(const GltfFile& file, std::size_t index, Body& body);
/// Adds a VRM's facing, head and expressions.
void read_vrm(const GltfFile& file, Model& model);
void read_vrm_springs(const GltfFile& file, Model& model);
/// Colours in VRM 0.x are sRGB, all but emission.
Vec3f vrm0_color(const Vec3f& color);

}  // namespace assay
