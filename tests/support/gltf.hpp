// Writes small glTF files.
#pragma once

#include "animation/animator.hpp"
#include "tests/support/scenes.hpp"

namespace assay::test {

/// Starts as one node, whose mesh is a square from -1 to 1 that faces +Z.
class Gltf {
 public:
  Gltf() {
    primitive()["attributes"]["POSITION"] =
        floats("VEC3", {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0});
    primitive()["attributes"]["NORMAL"] = floats("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
    primitive()["indices"] = shorts("SCALAR", {0, 1, 2, 0, 2, 3});
  }

  Json& primitive() { return json["meshes"][0]["primitives"][0]; }

  /// Each adds an accessor, and gives its number.
  std::size_t floats(const std::string& type, const std::vector<float>& values) {
    return accessor(type, 5126, std::as_bytes(std::span(values)), values.size());
  }
  std::size_t shorts(const std::string& type, const std::vector<std::uint16_t>& values) {
    return accessor(type, 5123, std::as_bytes(std::span(values)), values.size());
  }

  /// Adds a buffer view, and gives its number.
  std::size_t view(const std::string& bytes) {
    return accessor("SCALAR", 5121, std::as_bytes(std::span(bytes)), bytes.size());
  }

  /// Adds a channel to the first clip.
  void animate(int node, const std::string& path, const std::string& type,
               const std::vector<float>& times, const std::vector<float>& values,
               const std::string& interpolation = "LINEAR") {
    const Json sampler{{"input", floats("SCALAR", times)},
                       {"output", floats(type, values)},
                       {"interpolation", interpolation}};
    Json& clip = json["animations"][0];
    clip["channels"].push_back(
        {{"sampler", clip["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
    clip["samplers"].push_back(sampler);
  }

  /// As model.gltf and model.bin.
  fs::path write(Workspace& files) {
    json["buffers"][0] = {{"uri", "model.bin"}, {"byteLength", buffer_.size()}};
    files.write("model.bin", buffer_);
    return files.write("model.gltf", json.dump());
  }

  Json json = parse_json(
      R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]})");

 private:
  std::size_t accessor(const std::string& type, int component, std::span<const std::byte> bytes,
                       std::size_t numbers) {
    const std::size_t width = type == "SCALAR" ? 1 : type.back() - '0';
    const std::size_t index = json["accessors"].size();
    json["bufferViews"][index] = {
        {"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
    json["accessors"][index] = {{"bufferView", index},
                                {"componentType", component},
                                {"type", type},
                                {"count", numbers / width}};
    for (const std::byte byte : bytes) buffer_ += static_cast<char>(byte);
    return index;
  }

  std::string buffer_;
};

/// For tests of one glTF model.
class Models : public Scenes {
 protected:
  void patch(std::string_view json) { model.json.merge_patch(parse_json(json)); }

  /// Writes the model, and a scene with that one object.
  fs::path placed() {
    model.write(files);
    return scene(R"("objects": [{"mesh": "model.gltf"}])");
  }

  /// Without rendering it.
  [[nodiscard]] Frame frame_of(const fs::path& input, int number = 0) const {
    return Animator(read_scene(input, options.overrides, options.warn)).frame(number);
  }

  Gltf model;
};

}  // namespace assay::test
