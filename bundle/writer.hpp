#pragma once

#include <map>
#include <set>

#include "bundle/records.hpp"
#include "core/staged_folder.hpp"

namespace assay {

/// Until `commit`, the bundle that was in the folder stays whole.
class BundleWriter {
 public:
  /// Throws at once if `folder` cannot be replaced.
  explicit BundleWriter(const std::filesystem::path& folder);

  /// In order, and with no gap.
  void add_frame(const Frame& frame);
  void commit(std::array<int, 2> chosen_frames);

  [[nodiscard]] std::size_t file_count() const { return files_.size(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  /// What one frame has used, so that the next need not encode it again.
  struct Written {
    std::map<std::shared_ptr<const Mesh>, MeshRecord> meshes;
    std::map<std::shared_ptr<const Texture>, FileName> textures;
  };

  FileName add_file(FileName name, std::string_view bytes);
  template <class Element>
  FileName add_buffer(const std::vector<Element>& elements, std::size_t bytes = sizeof(Element));
  FileName add_images(std::span<const Image> levels);
  FileName add_texture(const std::shared_ptr<const Texture>& texture);
  const MeshRecord& add_mesh(const std::shared_ptr<const Mesh>& mesh);
  PoseRecord add_pose(const Pose& pose);

  StagedFolder staged_;
  IndexRecord index_;
  std::set<FileName> files_;
  std::size_t bytes_ = 0;
  Written now_;
  Written before_;
};

}  // namespace assay
