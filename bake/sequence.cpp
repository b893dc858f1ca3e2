#include "bake/sequence.hpp"

#include <algorithm>
#include <set>

#include "assets/axes.hpp"
#include "core/files.hpp"

namespace assay {
namespace {

/// Gives `mesh` the vertices of `first`, if it has them or has the same triangles. Exporters share
/// a vertex between faces only in those frames in which the faces' normals agree.
bool match_vertices(const Mesh& first, Mesh& mesh) {
  if (mesh.positions.size() == first.positions.size()) return true;
  if (mesh.triangles.size() != first.triangles.size()) return false;
  const std::vector<std::uint32_t> wanted = corners_in(first);
  const std::vector<std::uint32_t> given = corners_in(mesh);
  std::vector<std::uint32_t> picked(first.positions.size());
  for (std::size_t i = 0; i < wanted.size(); ++i) picked[wanted[i]] = given[i];
  const std::vector<std::uint32_t> point = weld(mesh.positions);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (point[picked[wanted[i]]] != point[given[i]]) return false;
  }
  mesh = pick_vertices(mesh, picked);
  mesh.triangles = first.triangles;
  return true;
}

class SequenceReader {
 public:
  SequenceReader(Sequence sequence, const Warn& warn)
      : sequence_(std::move(sequence)), loader_(warn) {
    for (const std::filesystem::path& file : sequence_.files) require_model_file(file);
    const auto drawn = std::ranges::find_if(
        sequence_.files, [&](const std::filesystem::path& file) { return !is_empty_frame(file); });
    first_file_ = drawn == sequence_.files.end() ? sequence_.files.front() : *drawn;
    model_ = read_model_file(first_file_, loader_).model;
  }

  [[nodiscard]] const Model& model() const { return *model_; }

  std::vector<Mesh> parts(int frame) {
    const std::filesystem::path& file = sequence_.files[frame];
    if (is_empty_frame(file)) return {};
    const std::shared_ptr<const Model> model = read_model_file(file, loader_).model;
    std::vector<Mesh> own = parts_at_rest(*model);
    if (sequence_.same_vertices && !match_parts(file, own)) {
      fail(
          "{}: has {} vertices in {} parts, and they are not the {} in {} of {}. Only --kind "
          "topology allows that",
          file.string(), count_vertices(*model), own.size(), count_vertices(*model_),
          model_->parts.size(), first_file_.string());
    }
    const AxisChange change(sequence_.axes, AxisSystem::gltf);
    for (Mesh& mesh : own) mesh = change.mesh(std::move(mesh));
    return own;
  }

 private:
  bool is_empty_frame(const std::filesystem::path& file) {
    return !sequence_.same_vertices && extension_of(file) == ".obj" &&
           read_obj_points(file, loader_).empty();
  }

  bool match_parts(const std::filesystem::path& file, std::span<Mesh> own) {
    if (own.size() != model_->parts.size()) return false;
    bool same_triangles = true;
    for (std::size_t i = 0; i < own.size(); ++i) {
      const Mesh& first = *model_->parts[i].mesh;
      same_triangles = same_triangles && own[i].triangles == first.triangles;
      if (!match_vertices(first, own[i])) return false;
    }
    const bool wavefront = extension_of(file) == ".obj" && extension_of(first_file_) == ".obj";
    return same_triangles || !wavefront || keeps_points(file, own);
  }

  /// Whether each vertex has the `v` line that it has in the first frame. An OBJ's vertices are
  /// numbered as its faces come to them, so other faces may renumber them.
  bool keeps_points(const std::filesystem::path& file, std::span<const Mesh> own) {
    const std::vector<Vec3f> before = read_obj_points(first_file_, loader_);
    const std::vector<Vec3f> now = read_obj_points(file, loader_);
    const auto move = [](const Vec3f& a, const Vec3f& b) {
      return std::array{a.x, a.y, a.z, b.x, b.y, b.z};
    };
    std::set<std::array<float, 6>> moves;
    for (std::size_t i = 0; i < std::min(before.size(), now.size()); ++i) {
      moves.insert(move(before[i], now[i]));
    }
    for (std::size_t part = 0; part < own.size(); ++part) {
      const std::vector<Vec4f>& first = model_->parts[part].mesh->positions;
      for (std::size_t i = 0; i < first.size(); ++i) {
        if (!moves.contains(move(first[i].xyz(), own[part].positions[i].xyz()))) return false;
      }
    }
    return true;
  }

  Sequence sequence_;
  Loader loader_;
  /// The first that is not empty.
  std::filesystem::path first_file_;
  std::shared_ptr<const Model> model_;
};

}  // namespace

VatSource sequence_source(const Sequence& sequence, const Warn& warn) {
  const auto reader = std::make_shared<SequenceReader>(sequence, warn);
  warn_of_order(sequence.files, warn);
  return {static_cast<int>(sequence.files.size()),
          sequence.frame_rate,
          materials_of(reader->model()),
          [reader](int frame) { return reader->parts(frame); },
          nullptr,
          nullptr};
}

void warn_of_order(std::span<const std::filesystem::path> files, const Warn& warn) {
  const auto longer = [](const std::filesystem::path& a, const std::filesystem::path& b) {
    const auto words = [](std::string name) {
      std::erase_if(name, [](char c) { return c >= '0' && c <= '9'; });
      return name;
    };
    return a.string().size() > b.string().size() && words(a.string()) == words(b.string());
  };
  const auto early = std::ranges::adjacent_find(files, longer);
  if (early == files.end()) return;
  warn(fmt::format("{}: comes before {}, and frames are taken in the order given", early->string(),
                   std::next(early)->string()));
}

}  // namespace assay
