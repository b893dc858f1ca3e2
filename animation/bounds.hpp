// Boxes around posed meshes, found without deforming their vertices.
#pragma once

#include <map>

#include "pipeline/frame.hpp"

namespace assay {

/// Empty by default.
struct Box {
  Vec3d low{1e300, 1e300, 1e300};
  Vec3d high{-1e300, -1e300, -1e300};

  [[nodiscard]] bool empty() const { return low.x > high.x; }
  [[nodiscard]] Vec3d centre() const { return (low + high) * 0.5; }
  [[nodiscard]] Vec3d size() const { return high - low; }
  /// None if it is empty.
  [[nodiscard]] std::vector<Vec3d> corners() const;
  /// A box around this one, once moved.
  [[nodiscard]] Box transformed(const Matrix& matrix) const;

  void add(const Vec3d& point);
  void add(const Box& box);
};

Box box_of(std::span<const Vec4f> points);

class MeshBounds {
 public:
  explicit MeshBounds(const Mesh& mesh);

  /// It holds every vertex, as long as each one's joint weights add up to 1.
  [[nodiscard]] Box in_world(const Pose& pose) const;

 private:
  Box whole_;
  /// Around the vertices that each joint moves.
  std::map<Int, Box> joints_;
  /// Around each morph target's offsets.
  std::vector<Box> morphs_;
};

/// What a baked map of some surface covers: the square around it, as seen along -z.
struct MapSquare {
  explicit MapSquare(const Mesh& surface);

  Vec3d middle;
  double side;
};

}  // namespace assay
