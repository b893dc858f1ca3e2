// A bundle's buffers. Errors name the file.
#pragma once

#include "bundle/index.hpp"

namespace assay {

struct BundleMesh {
  MeshRecord record;
  std::shared_ptr<const Mesh> mesh;
  /// One more than the greatest that an influence names.
  std::size_t joints_needed = 0;
};

BundleMesh read_mesh(const MeshRecord& record, const std::filesystem::path& folder, Loader& loader);

std::vector<Mat4f> read_joints(const FileName& name, const std::filesystem::path& folder,
                               Loader& loader);

}  // namespace assay
