// Rays against a triangle mesh, in double precision.
#pragma once

#include <optional>

#include "animation/bounds.hpp"
#include "core/mesh.hpp"

namespace assay {

struct Ray {
  Vec3d origin;
  /// A unit vector.
  Vec3d direction;
};

struct RayHit {
  double distance;
  /// Unit vectors: the triangle's own, and the one that is interpolated from its corners.
  Vec3d face_normal;
  Vec3d normal;
};

/// A hierarchy of boxes, each split at the median of its longest side.
class RayMesh {
 public:
  explicit RayMesh(Mesh mesh);

  /// The nearest past `least`, on either face.
  [[nodiscard]] std::optional<RayHit> hit(const Ray& ray, double least) const;
  [[nodiscard]] const Box& bounds() const { return nodes_.front().box; }

 private:
  struct Node {
    Box box;
    /// Of the triangles. A branch's first child follows it.
    std::size_t first, last;
    std::size_t second_child = 0;
  };

  [[nodiscard]] Vec3d corner(const Triangle& triangle, int index) const {
    return as<double>(mesh_.positions[triangle[index]].xyz());
  }
  void split(std::size_t first, std::size_t last);
  void search(std::size_t index, const Ray& ray, double least, RayHit& nearest) const;
  void try_triangle(const Triangle& triangle, const Ray& ray, double least, RayHit& nearest) const;

  Mesh mesh_;
  std::vector<Node> nodes_;
};

}  // namespace assay
