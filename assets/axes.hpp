// Converts between the axes of glTF, Unity and Blender. Every step is exact.
#pragma once

#include "assets/model.hpp"

namespace assay {

enum class AxisSystem { gltf, unity, blender };

constexpr std::array<std::string_view, 3> names_of(AxisSystem /*unused*/) {
  return {"gltf", "unity", "blender"};
}

class AxisChange {
 public:
  AxisChange(AxisSystem from, AxisSystem to);

  [[nodiscard]] Vec3d vector(const Vec3d& v) const { return transform_direction(change_, v); }
  [[nodiscard]] Vec3d scale(const Vec3d& s) const;
  [[nodiscard]] Quaternion rotation(const Quaternion& q) const;
  [[nodiscard]] Matrix matrix(const Matrix& m) const;
  /// Triangles wind the other way if the handedness changes.
  [[nodiscard]] Mesh mesh(Mesh mesh) const;
  [[nodiscard]] Model model(Model model) const;

 private:
  void convert_keys(ClipChannel& channel) const;

  /// Each row has a single 1 or -1.
  Matrix change_;
};

}  // namespace assay
