// Small rigs, and where the deformers take their vertices.
#pragma once

#include "animation/animator.hpp"
#include "core/rotation.hpp"
#include "pipeline/deformers.hpp"
#include "tests/support/scenes.hpp"

namespace assay::test {

/// The scenes that show the deformers.
inline const auto deformer_scenes =
    ::testing::Values("unity-asset", "vat", "dynamic-bones", "sway", "captured-face");

inline std::string scene_as_name(const ::testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::erase(name, '-');
  return name;
}

inline fs::path scene_file(const std::string& name) {
  return source_file("scenes") / (name + ".json");
}

MATCHER_P2(is_within, tolerance, expected, "") {
  const Vec3d gap = as<double>(Vec3<decltype(arg.x)>{arg.x, arg.y, arg.z}) - expected;
  *result_listener << fmt::format("({}, {}, {}) is {} from ({}, {}, {})", arg.x, arg.y, arg.z,
                                  length(gap), expected.x, expected.y, expected.z);
  return length(gap) <= tolerance;
}

inline auto is_at(const Vec3d& place, double tolerance = 1e-6) {
  return is_within(tolerance, place);
}

inline Vec3d vertex_of(const Mesh& mesh, std::size_t i) {
  return as<double>(mesh.positions.at(i).xyz());
}

inline double greatest_gap(const Mesh& a, const Mesh& b) {
  double gap = 0;
  for (std::size_t i = 0; i < std::max(a.positions.size(), b.positions.size()); ++i) {
    gap = std::max(gap, length(vertex_of(a, i) - vertex_of(b, i)));
  }
  return gap;
}

/// In the world, with all of the object's parts as one.
inline Mesh shape_of(const Animator& animator, int frame, std::uint32_t object = 0) {
  Mesh whole;
  for (const Draw& draw : animator.frame(frame).draws) {
    if (draw.object == object && !draw.hull) append_surface(deform_alone(draw), whole);
  }
  return whole;
}

/// A square from -1 to 1 in x and y as an OBJ, with `cells` along each side and z from `depth`.
inline std::string sheet_obj(int cells, const std::function<double(double, double)>& depth) {
  std::string text;
  for (int i = 0; i < (cells + 1) * (cells + 1); ++i) {
    const auto [row, column] = std::div(i, cells + 1);
    const double x = 2.0 * column / cells - 1;
    const double y = 2.0 * row / cells - 1;
    text += fmt::format("v {} {} {}\nvt {} {}\n", x, y, depth(x, y), (x + 1) / 2, (y + 1) / 2);
  }
  text += "s 1\n";
  for (int i = 0; i < cells * cells; ++i) {
    const int a = i + i / cells + 1;
    text += fmt::format("f {0}/{0} {1}/{1} {2}/{2}\nf {0}/{0} {2}/{2} {3}/{3}\n", a, a + 1,
                        a + cells + 2, a + cells + 1);
  }
  return text;
}

/// `assets` is the scenes' folder of that name. `rig` is written as rig.unity.json.
class Deforming : public Scenes {
 protected:
  Deforming() { fs::create_directory_symlink(source_file("scenes/assets"), files / "assets"); }

  [[nodiscard]] Animator open(const fs::path& input) const {
    return Animator(read_scene(input, options.overrides, options.warn));
  }

  /// A scene at 60 frames a second, whose first object is the rig with `object`'s keys.
  fs::path rigged(std::string_view object = "", std::string_view settings = "") {
    files.write("rig.unity.json", rig.dump());
    return scene(fmt::format(R"({}{} "frame_rate": 60, "objects": [{{{}{} "mesh": "{}"}}])",
                             settings, settings.empty() ? "" : ",", object,
                             object.empty() ? "" : ",", "rig.unity.json"));
  }

  /// Merges into the rig, and into its mesh.
  void change(std::string_view json) { rig.merge_patch(parse_json(json)); }
  void change_mesh(std::string_view json) { rig["meshes"][0].merge_patch(parse_json(json)); }

  /// One triangle that faces +Z.
  Json rig = parse_json(R"({"version": 1, "axes": "gltf", "meshes": [{"vertex_count": 3,
      "positions": [0, 0, 0, 1, 0, 0, 0, 1, 0], "normals": [0, 0, 1, 0, 0, 1, 0, 0, 1],
      "submeshes": [{"indices": [0, 1, 2]}]}]})");
};

}  // namespace assay::test
