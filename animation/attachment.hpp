// Binds points to the nearest triangle of a skin, and carries them with it.
#pragma once

#include <span>

#include "core/matrix.hpp"
#include "core/mesh.hpp"

namespace assay {

struct SkinSpot {
  std::uint32_t triangle;
  /// Barycentric, for its three corners.
  Vec3d weights;
};

/// For each point, the nearest spot on the mesh. Of equals, the first triangle wins. Triangles with
/// no area are passed over. Throws if that leaves none.
std::vector<SkinSpot> nearest_spots(const Mesh& skin, std::span<const Vec3d> points);

/// For each vertex, the number of the connected piece that it is in, counted from 0. `link` is as
/// `weld` gives it, and connects vertices too.
std::vector<std::uint32_t> find_islands(const Mesh& mesh, std::vector<std::uint32_t> link);

class Attachment {
 public:
  Attachment(const Mesh& rest, std::span<const Vec3d> anchors);

  /// For each anchor, the rigid motion that its spot has made. `now` has the skin's vertices.
  [[nodiscard]] std::vector<Matrix> motions(std::span<const Vec4f> now) const;

 private:
  struct Bound {
    Triangle corners;
    Vec3d weights;
    /// Into the spot's frame at rest.
    Matrix to_spot;
  };

  std::vector<Bound> bound_;
};

}  // namespace assay
