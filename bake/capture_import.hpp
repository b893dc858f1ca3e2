// From the points of a captured frame to a 4D clip's frame for a model.
#pragma once

#include "assets/clip_file.hpp"
#include "assets/model.hpp"

namespace assay {

/// A model's vertices, welded onto the points of a capture.
class WeldedModel {
 public:
  /// `neutral` has the capture's points where the model has them at rest. Throws if a vertex has
  /// no point there. `model` must outlive this.
  WeldedModel(const Model& model, std::span<const Vec3f> neutral);

  /// Of points.
  [[nodiscard]] std::span<const Triangle> triangles() const { return triangles_; }

  /// The points of the vertices at whose UVs the mask's red is over a half.
  [[nodiscard]] std::vector<bool> region(const Image& mask) const;

  /// Whether these moves part two points between which a vertex had to choose.
  [[nodiscard]] bool parts_twins(std::span<const Vec3d> moves) const;

  /// The deltas for a move of each point.
  [[nodiscard]] ClipFrame frame(std::span<const Vec3d> moves) const;

 private:
  void match(const Mesh& rest);
  [[nodiscard]] std::vector<Vec3d> normals(std::span<const Vec3d> moves) const;

  const Model& model_;
  std::vector<Vec3d> neutral_;
  double tolerance_ = 0;
  /// For each vertex of each part.
  std::vector<std::uint32_t> point_of_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> twins_;
  std::vector<Triangle> triangles_;
  std::vector<Vec3d> rest_normals_;
};

struct ShapeBasis {
  std::vector<std::string> names;
  /// What each adds to x, y and z of every vertex.
  std::vector<std::vector<double>> columns;
};

/// The model's expressions that move vertices.
ShapeBasis shape_basis(const Model& model);

}  // namespace assay
