#include "bundle/mesh_reader.hpp"

#include <algorithm>
#include <cstring>

namespace assay {
namespace {

class BufferReader {
 public:
  BufferReader(const std::filesystem::path& folder, Loader& loader)
      : folder_(folder), loader_(loader) {}

  [[nodiscard]] std::string path(const FileName& name) const {
    return file_in_bundle(folder_, name).string();
  }

  /// Each element takes `bytes` in the file, and the rest of it stays 0.
  template <class Element>
  std::vector<Element> elements(const FileName& name, std::size_t bytes = sizeof(Element)) {
    const std::string file = loader_.read(path(name));
    if (file.size() % bytes != 0) {
      fail("{}: has {} bytes, which is no multiple of {}", path(name), file.size(), bytes);
    }
    std::vector<Element> all(file.size() / bytes);
    for (std::size_t i = 0; i < all.size(); ++i) std::memcpy(&all[i], &file[i * bytes], bytes);
    return all;
  }

  /// The first stream that is read gives the number of vertices.
  template <class Element>
  std::vector<Element> stream(const FileName& name, std::size_t components) {
    std::vector<Element> all = elements<Element>(name, 4 * components);
    if (all.size() != vertices_.value_or(all.size())) {
      fail("{}: has {} vertices, and the mesh's positions have {}", path(name), all.size(),
           *vertices_);
    }
    vertices_ = all.size();
    return all;
  }

  std::vector<Vec4f> floats(const std::optional<FileName>& name, std::size_t components) {
    if (!name) return {};
    std::vector<Vec4f> all = stream<Vec4f>(*name, components);
    // An engine's NaN may be the very thing that is being looked for, so it is drawn.
    const auto bad = std::ranges::find_if(all, [](const Vec4f& v) {
      return !std::ranges::all_of(std::array{v.x, v.y, v.z, v.w},
                                  [](float x) { return std::isfinite(x); });
    });
    if (bad != all.end()) {
      loader_.warn(path(*name), fmt::format("vertex {} is not finite", bad - all.begin()));
    }
    return all;
  }

 private:
  const std::filesystem::path& folder_;
  Loader& loader_;
  std::optional<std::size_t> vertices_;
};

}  // namespace

BundleMesh read_mesh(const MeshRecord& record, const std::filesystem::path& folder,
                     Loader& loader) {
  BufferReader read(folder, loader);
  Mesh mesh{read.floats(record.positions, 3),
            read.floats(record.normals, 3),
            read.floats(record.uvs, 4),
            read.floats(record.colors, 4),
            {},
            {},
            read.elements<Triangle>(record.indices)};
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    if (const std::uint32_t index = std::ranges::max(mesh.triangles[i]);
        index >= mesh.positions.size()) {
      fail("{}: triangle {} has the index {}, and there are {} vertices", read.path(record.indices),
           i, index, mesh.positions.size());
    }
  }
  std::size_t joints_needed = 0;
  for (const InfluencesRecord& set : record.influences) {
    mesh.influences.push_back({read.stream<Vec4<Int>>(set.joints, 4), read.floats(set.weights, 4)});
    for (const Vec4<Int>& joints : mesh.influences.back().joints) {
      const std::size_t greatest =
          std::ranges::max(std::bit_cast<std::array<std::uint32_t, 4>>(joints));
      joints_needed = std::max(joints_needed, greatest + 1);
    }
  }
  for (const MorphRecord& target : record.morph_targets) {
    mesh.morph_targets.push_back(
        {read.floats(target.positions, 3), read.floats(target.normals, 3)});
  }
  if (const std::optional<VatStreamsRecord>& vat = record.vat) {
    mesh.vat = {read.stream<Vec4<Int>>(vat->elements, 4), read.floats(vat->weights, 4),
                read.floats(vat->pivots, 4)};
  }
  return {record, std::make_shared<const Mesh>(std::move(mesh)), joints_needed};
}

std::vector<Mat4f> read_joints(const FileName& name, const std::filesystem::path& folder,
                               Loader& loader) {
  BufferReader read(folder, loader);
  std::vector<Mat4f> joints = read.elements<Mat4f>(name);
  if (joints.empty()) fail("{}: holds no matrix", read.path(name));
  if (!std::ranges::all_of(joints, is_finite)) {
    loader.warn(read.path(name), "a joint is not finite");
  }
  return joints;
}

}  // namespace assay
