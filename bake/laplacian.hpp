// Repairs a region of a captured frame. After Sorkine and others, "Laplacian surface editing",
// 2004.
#pragma once

#include <memory>

#include "core/mesh.hpp"

namespace assay {

/// It works on each point's move from the reference. Where the Laplacian of that is 0, the frame
/// has the reference's differential coordinates.
class LaplacianRepair {
 public:
  /// `trust` is, for each point, the weight of its captured place against its Laplacian. A point
  /// with an infinite one stays as it is.
  LaplacianRepair(std::span<const Triangle> triangles, std::vector<double> trust);
  ~LaplacianRepair();
  LaplacianRepair(const LaplacianRepair&) = delete;
  LaplacianRepair& operator=(const LaplacianRepair&) = delete;

  void repair(std::span<Vec3d> moves) const;

 private:
  struct System;

  std::vector<double> trust_;
  std::unique_ptr<System> system_;
};

}  // namespace assay
