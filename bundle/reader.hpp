#pragma once

#include "bundle/mesh_reader.hpp"

namespace assay {

class KeyValue;

/// The bundle.json of an input that is a bundle: its folder, or that file itself.
std::optional<std::filesystem::path> find_bundle(const std::filesystem::path& input);

/// Reads frames as they are asked for, and holds only what the last one used. Errors name the file.
class BundleReader {
 public:
  /// Each override is "/json/pointer=VALUE", and changes every frame.
  BundleReader(const std::filesystem::path& index, std::vector<std::string> overrides,
               const Warn& warn);

  [[nodiscard]] const IndexRecord& index() const { return index_; }
  /// Of all that was read so far.
  [[nodiscard]] const FileHashes& files() const { return loader_.files(); }

  /// `number` must be one of the bundle's.
  Frame frame(int number);

 private:
  struct KnownTexture {
    FileName file;
    std::shared_ptr<const Texture> texture;
  };

  /// What one frame uses. Meshes are by the file of their positions.
  struct InUse {
    std::multimap<FileName, BundleMesh> meshes;
    std::vector<KnownTexture> textures;
  };

  std::vector<Image> read_dds(const FileName& name);
  Image read_history(const std::optional<FileName>& name, Size size);
  TextureSlot read_texture(const KeyValue& json, const TextureSlot& slot, const TextureUse& use);
  const BundleMesh& mesh(const MeshRecord& record);
  Pose resolve(const PoseRecord& record, const BundleMesh& mesh);
  Draw resolve(const DrawRecord& record, std::span<const BundleMesh* const> meshes,
               const Frame& frame);
  Frame resolve(FrameRecord& record);

  std::filesystem::path folder_;
  std::vector<std::string> overrides_;
  Loader loader_;
  IndexRecord index_;
  std::shared_ptr<const History> history_;
  InUse now_;
  InUse before_;
};

}  // namespace assay
