// One glTF primitive as a mesh.

#include <numeric>

#include "assets/gltf_file.hpp"
#include "assets/triangulate.hpp"

namespace assay {
namespace {

/// Of a primitive, or of one of its morph targets.
struct Attributes {
  const std::map<std::string, int>& accessors;
  /// What Draco gave, in place of some of the accessors.
  std::map<std::string, AccessorData> decoded;
};

/// Empty if the attribute is absent. A `count` of 0 takes any length.
std::vector<Vec4f> read_stream(const GltfFile& file, const Attributes& attributes,
                               const std::string& name, std::size_t count, std::size_t least,
                               std::size_t most) {
  const auto found = attributes.accessors.find(name);
  if (found == attributes.accessors.end()) return {};
  const AccessorData data = within(name, [&] {
    if (!attributes.decoded.contains(name)) return file.accessor(found->second, least, most);
    const AccessorData& decoded = attributes.decoded.at(name);
    if (decoded.width < least || decoded.width > most) {
      fail("its elements have {} numbers, where {} are needed", decoded.width, most);
    }
    return decoded;
  });
  if (count > 0 && data.count() != count) {
    fail("{} has {} vertices, and POSITION has {}", name, data.count(), count);
  }
  std::vector<Vec4f> stream(data.count());
  for (std::size_t i = 0; i < stream.size(); ++i) {
    std::array<float, 4> vector{0, 0, 0, 1};
    for (std::size_t c = 0; c < data.width; ++c) {
      vector[c] = static_cast<float>(data.numbers[i * data.width + c]);
    }
    stream[i] = std::bit_cast<Vec4f>(vector);
  }
  return stream;
}

/// Two sets from `first` on, in one stream. A missing second set repeats the first.
std::vector<Vec4f> read_uv_pair(const GltfFile& file, const Attributes& attributes, int first,
                                std::size_t count) {
  const auto set = [&](int number) {
    return read_stream(file, attributes, fmt::format("TEXCOORD_{}", number), count, 2, 2);
  };
  std::vector<Vec4f> uvs = set(first);
  const std::vector<Vec4f> second = set(first + 1);
  for (std::size_t i = 0; i < uvs.size(); ++i) {
    const Vec4f other = second.empty() ? uvs[i] : second[i];
    uvs[i].z = other.x;
    uvs[i].w = other.y;
  }
  return uvs;
}

std::vector<Triangle> read_triangles(const GltfFile& file, const tinygltf::Primitive& primitive,
                                     std::size_t vertices) {
  std::vector<std::uint32_t> indices;
  if (primitive.indices < 0) {
    indices.resize(vertices);
    std::iota(indices.begin(), indices.end(), 0);
  } else {
    for (const double index : file.accessor(primitive.indices, 1, 1).numbers) {
      if (index < 0 || index >= static_cast<double>(vertices)) {
        fail("the index {} is out of range for {} vertices", index, vertices);
      }
      indices.push_back(static_cast<std::uint32_t>(index));
    }
  }
  const bool list = primitive.mode == TINYGLTF_MODE_TRIANGLES;
  if (list && indices.size() % 3 != 0) {
    fail("{} indices are not a whole number of triangles", indices.size());
  }
  std::vector<Triangle> triangles;
  for (std::size_t i = 0; i + 2 < indices.size(); i += list ? 3 : 1) {
    const std::size_t odd = list ? 0 : i % 2;
    triangles.push_back(primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN
                            ? Triangle{indices[i + 1], indices[i + 2], indices[0]}
                            : Triangle{indices[i], indices[i + 1 + odd], indices[i + 2 - odd]});
  }
  return triangles;
}

std::vector<Influences> read_influences(const GltfFile& file, const Attributes& attributes,
                                        std::size_t count) {
  std::vector<Influences> sets;
  while (true) {
    const auto stream = [&](std::string_view kind) {
      return read_stream(file, attributes, fmt::format("{}_{}", kind, sets.size()), count, 4, 4);
    };
    const std::vector<Vec4f> joints = stream("JOINTS");
    Influences set{{}, stream("WEIGHTS")};
    if (joints.size() != set.weights.size()) {
      fail("JOINTS_{0} and WEIGHTS_{0} must come together", sets.size());
    }
    if (joints.empty()) return sets;
    // Exporters leave any number in a slot with no weight.
    const auto joint = [](float index, float weight) {
      return weight > 0 ? to_int(clamp(index, -1, 1e9F)) : 0;
    };
    for (std::size_t i = 0; i < count; ++i) {
      const Vec4f& j = joints[i];
      const Vec4f& w = set.weights[i];
      set.joints.push_back({joint(j.x, w.x), joint(j.y, w.y), joint(j.z, w.z), joint(j.w, w.w)});
    }
    sets.push_back(std::move(set));
  }
}

/// Gives each triangle vertices of its own, and its own normal, as glTF asks where there is none.
void flatten(Mesh& mesh) {
  mesh = pick_vertices(mesh, corners_in(mesh));
  for (MorphTarget& target : mesh.morph_targets) target.normals.clear();

  for (std::uint32_t first = 0; first < mesh.positions.size(); first += 3) {
    mesh.triangles.push_back({first, first + 1, first + 2});
    const auto normal = [&](std::span<const Vec4f> offsets) {
      const auto corner = [&](std::size_t i) {
        return as<double>(mesh.positions[i].xyz() +
                          (offsets.empty() ? grey(0.0F) : offsets[i].xyz()));
      };
      return as<float>(
          normalize(polygon_area(std::array{corner(first), corner(first + 1), corner(first + 2)})));
    };
    mesh.normals.insert(mesh.normals.end(), 3, with_w(normal({}), 0));
    for (MorphTarget& target : mesh.morph_targets) {
      target.normals.insert(target.normals.end(), 3,
                            with_w(normal(target.positions) - normal({}), 0));
    }
  }
}

}  // namespace

std::shared_ptr<const Mesh> read_primitive(const GltfFile& file,
                                           const tinygltf::Primitive& primitive) {
  if (primitive.mode < TINYGLTF_MODE_POINTS || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
    fail("the primitive mode {} is not valid", primitive.mode);
  }
  if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
    file.warn(fmt::format("{} are not supported, and are left out",
                          primitive.mode == TINYGLTF_MODE_POINTS ? "points" : "lines"));
    return nullptr;
  }
  const auto extension = primitive.extensions.find("KHR_draco_mesh_compression");
  const bool compressed = extension != primitive.extensions.end();
  DracoMesh unpacked;
  if (compressed) {
    unpacked = within("Draco data", [&] { return read_draco(file, primitive, extension->second); });
    if (!unpacked.attributes.contains("POSITION")) fail("its Draco data has no POSITION");
  }
  const Attributes attributes{primitive.attributes, std::move(unpacked.attributes)};
  Mesh mesh;
  mesh.positions = read_stream(file, attributes, "POSITION", 0, 3, 3);
  const std::size_t count = mesh.positions.size();
  if (count == 0) fail("a primitive has no POSITION");
  mesh.normals = read_stream(file, attributes, "NORMAL", count, 3, 3);
  mesh.colors = read_stream(file, attributes, "COLOR_0", count, 3, 4);
  mesh.uvs = read_uv_pair(file, attributes, 0, count);
  mesh.more_uvs = read_uv_pair(file, attributes, 2, count);
  mesh.influences = read_influences(file, attributes, count);
  for (const std::map<std::string, int>& accessors : primitive.targets) {
    const Attributes target{accessors, {}};
    mesh.morph_targets.push_back({read_stream(file, target, "POSITION", count, 3, 3),
                                  read_stream(file, target, "NORMAL", count, 3, 3)});
  }
  mesh.triangles =
      compressed ? std::move(unpacked.triangles) : read_triangles(file, primitive, count);
  if (mesh.triangles.empty()) fail("a primitive has no triangle");
  if (mesh.normals.empty()) flatten(mesh);
  return std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace assay
