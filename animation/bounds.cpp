#include "animation/bounds.hpp"

#include <algorithm>

namespace assay {

std::vector<Vec3d> Box::corners() const {
  std::vector<Vec3d> all;
  for (int i = 0; i < 8 && !empty(); ++i) {
    all.push_back({(i & 1) != 0 ? high.x : low.x, (i & 2) != 0 ? high.y : low.y,
                   (i & 4) != 0 ? high.z : low.z});
  }
  return all;
}

Box Box::transformed(const Matrix& matrix) const {
  Box result;
  for (const Vec3d& corner : corners()) result.add(transform_point(matrix, corner));
  return result;
}

void Box::add(const Vec3d& point) { add(Box{point, point}); }

void Box::add(const Box& box) {
  low = {std::min(low.x, box.low.x), std::min(low.y, box.low.y), std::min(low.z, box.low.z)};
  high = {std::max(high.x, box.high.x), std::max(high.y, box.high.y), std::max(high.z, box.high.z)};
}

Box box_of(std::span<const Vec4f> points) {
  Box box;
  for (const Vec4f& point : points) box.add(as<double>(point.xyz()));
  return box;
}

MapSquare::MapSquare(const Mesh& surface) {
  const Box box = box_of(surface.positions);
  middle = box.centre();
  side = std::max(box.size().x, box.size().y);
}

MeshBounds::MeshBounds(const Mesh& mesh) : whole_(box_of(mesh.positions)) {
  for (const Influences& set : mesh.influences) {
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
      const auto joints = std::bit_cast<std::array<Int, 4>>(set.joints[i]);
      const auto weights = std::bit_cast<std::array<float, 4>>(set.weights[i]);
      for (std::size_t k = 0; k < joints.size(); ++k) {
        if (weights[k] > 0) joints_[joints[k]].add(as<double>(mesh.positions[i].xyz()));
      }
    }
  }
  for (const MorphTarget& target : mesh.morph_targets) {
    morphs_.emplace_back(box_of(target.positions)).add(Vec3d{0, 0, 0});
  }
}

Box MeshBounds::in_world(const Pose& pose) const {
  Box reach{{0, 0, 0}, {0, 0, 0}};
  for (std::size_t i = 0; i < pose.morph_weights.size(); ++i) {
    const auto weight = static_cast<double>(pose.morph_weights[i]);
    const Box& box = morphs_[i];
    reach = {reach.low + (weight < 0 ? box.high : box.low) * weight,
             reach.high + (weight < 0 ? box.low : box.high) * weight};
  }
  const auto morphed = [&](const Box& box) {
    return Box{box.low + reach.low, box.high + reach.high};
  };
  const Matrix model = to_doubles(pose.model);
  if (pose.joints.empty()) return morphed(whole_).transformed(model);
  Box result;
  for (const auto& [joint, box] : joints_) {
    result.add(morphed(box).transformed(model * to_doubles(pose.joints[joint])));
  }
  return result;
}

}  // namespace assay
