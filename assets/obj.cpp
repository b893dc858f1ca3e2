// Wavefront OBJ geometry.

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <unordered_map>

#include "assets/obj_materials.hpp"
#include "assets/triangulate.hpp"

namespace assay {
namespace {

/// Lets the library number the `usemtl` statements without reading any file.
class NameNumberer final : public tinyobj::MaterialReader {
 public:
  explicit NameNumberer(const std::set<std::string>& names) : names_(names) {}

  bool operator()(const std::string& /*library*/, std::vector<tinyobj::material_t>* /*materials*/,
                  std::map<std::string, int>* numbers, std::string* /*warning*/,
                  std::string* /*error*/) override {
    for (const std::string& name : names_) numbers->emplace(name, numbers->size());
    return true;
  }

 private:
  const std::set<std::string>& names_;
};

struct Polygon {
  std::span<const tinyobj::index_t> corners;
  std::size_t material;
  /// 0 is flat.
  unsigned smoothing;
};

/// A position, a texture coordinate, and a normal or else the negated smoothing group.
using VertexKey = std::array<std::int64_t, 3>;

struct KeyHash {
  std::size_t operator()(const VertexKey& key) const {
    return (static_cast<std::size_t>(key[0]) * 1000003 + static_cast<std::size_t>(key[1])) * 8191 +
           static_cast<std::size_t>(key[2]);
  }
};

class MeshBuilder {
 public:
  MeshBuilder(const tinyobj::attrib_t& attributes, std::span<const Polygon> all)
      : attributes_(attributes),
        colored_(std::ranges::any_of(attributes.colors, [](float c) { return c != 1; })) {
    for (const Polygon& polygon : all) {
      if (polygon.smoothing == 0) continue;
      const Vec3d area = polygon_area(positions(polygon));
      for (const tinyobj::index_t& corner : polygon.corners) {
        if (corner.normal_index >= 0) continue;
        Vec3d& sum = smooth_normals_[{corner.vertex_index, 0, polygon.smoothing}];
        sum = sum + area;
      }
    }
  }

  [[nodiscard]] Mesh build(std::span<const Polygon> polygons) const {
    Mesh mesh;
    std::unordered_map<VertexKey, std::uint32_t, KeyHash> known;
    std::vector<std::uint32_t> indices;
    for (const Polygon& polygon : polygons) {
      const std::vector<Vec3d> points = positions(polygon);
      indices.clear();
      for (const tinyobj::index_t& corner : polygon.corners) {
        const auto fresh = static_cast<std::uint32_t>(mesh.positions.size());
        const std::int64_t normal =
            corner.normal_index >= 0 ? corner.normal_index : -std::int64_t{polygon.smoothing};
        const bool flat = corner.normal_index < 0 && polygon.smoothing == 0;
        indices.push_back(
            flat ? fresh
                 : known.try_emplace({corner.vertex_index, corner.texcoord_index, normal}, fresh)
                       .first->second);
        if (indices.back() == fresh) add_vertex(mesh, corner, normal_at(corner, polygon, points));
      }
      for (const Triangle& t : triangulate(points)) {
        mesh.triangles.push_back({indices[t[0]], indices[t[1]], indices[t[2]]});
      }
    }
    return mesh;
  }

 private:
  static Vec3f triple(const std::vector<float>& numbers, std::size_t index) {
    return {numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]};
  }

  [[nodiscard]] std::vector<Vec3d> positions(const Polygon& polygon) const {
    std::vector<Vec3d> points;
    points.reserve(polygon.corners.size());
    for (const tinyobj::index_t& corner : polygon.corners) {
      points.push_back(as<double>(triple(attributes_.vertices, corner.vertex_index)));
    }
    return points;
  }

  [[nodiscard]] Vec3f normal_at(const tinyobj::index_t& corner, const Polygon& polygon,
                                std::span<const Vec3d> points) const {
    if (corner.normal_index >= 0) return triple(attributes_.normals, corner.normal_index);
    return as<float>(normalize(
        polygon.smoothing == 0 ? polygon_area(points)
                               : smooth_normals_.at({corner.vertex_index, 0, polygon.smoothing})));
  }

  void add_vertex(Mesh& mesh, const tinyobj::index_t& corner, const Vec3f& normal) const {
    mesh.positions.push_back(with_w(triple(attributes_.vertices, corner.vertex_index), 0));
    mesh.normals.push_back(with_w(normal, 0));
    if (colored_) mesh.colors.push_back(with_w(triple(attributes_.colors, corner.vertex_index), 1));
    if (attributes_.texcoords.empty()) return;
    Vec2f uv{0, 0};
    if (corner.texcoord_index >= 0) {
      const float* const pair =
          &attributes_.texcoords[2 * static_cast<std::size_t>(corner.texcoord_index)];
      uv = {pair[0], 1 - pair[1]};
    }
    mesh.uvs.push_back({uv.x, uv.y, uv.x, uv.y});
  }

  const tinyobj::attrib_t& attributes_;
  bool colored_;
  std::unordered_map<VertexKey, Vec3d, KeyHash> smooth_normals_;
};

std::vector<tinyobj::shape_t> load_shapes(const WavefrontText& checked,
                                          tinyobj::attrib_t& attributes) {
  std::istringstream text("mtllib all\n" + checked.text);
  NameNumberer numberer(checked.used_materials);
  std::vector<tinyobj::shape_t> shapes;
  std::vector<tinyobj::material_t> unused;
  std::string notes;
  std::string error;
  constexpr bool fan = false;
  if (!tinyobj::LoadObj(&attributes, &shapes, &unused, &notes, &error, &text, &numberer, fan)) {
    fail("{}", error);
  }
  return shapes;
}

std::vector<Part> read_parts(const WavefrontText& checked) {
  tinyobj::attrib_t attributes;
  const std::vector<tinyobj::shape_t> shapes = load_shapes(checked, attributes);
  std::vector<Polygon> polygons;
  for (const tinyobj::shape_t& shape : shapes) {
    std::span<const tinyobj::index_t> corners = shape.mesh.indices;
    for (std::size_t face = 0; face < shape.mesh.num_face_vertices.size(); ++face) {
      const std::size_t count = shape.mesh.num_face_vertices[face];
      polygons.push_back({corners.first(count),
                          static_cast<std::size_t>(shape.mesh.material_ids[face] + 1),
                          shape.mesh.smoothing_group_ids[face]});
      corners = corners.subspan(count);
    }
  }
  if (polygons.empty()) fail("has no faces");

  const MeshBuilder builder(attributes, polygons);
  std::vector<Part> parts;
  std::uint32_t triangles = 0;
  for (auto first = polygons.begin(); first != polygons.end();) {
    const auto end = std::find_if(first, polygons.end(),
                                  [&](const Polygon& p) { return p.material != first->material; });
    parts.push_back({std::make_shared<const Mesh>(builder.build({first, end})), 0, std::nullopt,
                     first->material, triangles});
    triangles += static_cast<std::uint32_t>(parts.back().mesh->triangles.size());
    first = end;
  }
  return parts;
}

std::string describe_statement(const std::string& keyword) {
  if (keyword == "p") return "points";
  if (keyword == "l") return "lines";
  return fmt::format("\"{}\" statements", keyword);
}

}  // namespace

std::vector<Vec3f> read_obj_points(const std::filesystem::path& path, Loader& loader) {
  const std::string bytes = loader.read(path);
  tinyobj::attrib_t attributes;
  within(path, [&] { load_shapes(check_wavefront(bytes, WavefrontKind::obj), attributes); });
  const std::vector<float>& v = attributes.vertices;
  std::vector<Vec3f> points;
  for (std::size_t i = 0; i < v.size(); i += 3) points.push_back({v[i], v[i + 1], v[i + 2]});
  return points;
}

ModelFile read_obj(const std::filesystem::path& path, Loader& loader) {
  const std::string bytes = loader.read(path);
  return within(path, [&] {
    const WavefrontText text = check_wavefront(bytes, WavefrontKind::obj);
    for (const std::string& keyword : text.skipped) {
      loader.warn(path, describe_statement(keyword) + " are not supported, and are left out");
    }
    const auto materials = std::make_shared<ObjMaterials>(path, text, loader);
    Model model;
    model.nodes.resize(1);
    model.node_order = {0};
    model.parts = read_parts(text);
    model.material_names = materials->names();
    return ModelFile{std::make_shared<const Model>(std::move(model)),
                     [materials](std::size_t index) { return materials->read(index); }};
  });
}

}  // namespace assay
