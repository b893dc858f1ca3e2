// KHR_draco_mesh_compression. The library only unpacks integers here. Its own conversion to floats
// is built with fused multiplies on some machines, so it would not give the same bits everywhere.

#include <draco/attributes/attribute_octahedron_transform.h>
#include <draco/attributes/attribute_quantization_transform.h>
#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <cmath>

#include "assets/gltf_file.hpp"
#include "core/limits.hpp"

namespace assay {
namespace {

struct DracoCounts {
  std::uint32_t triangles = 0;
  std::uint32_t vertices = 0;
};

DracoCounts claimed_counts(draco::DecoderBuffer buffer) {
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) fail("has no Draco header");
  if (header.version_major != 2 || header.version_minor != 2 ||
      header.encoder_type != draco::TRIANGULAR_MESH) {
    fail("is not a mesh in version 2.2 of the bitstream, as glTF requires");
  }
  const auto count = [&](std::uint32_t& value) { return draco::DecodeVarint(&value, &buffer); };
  draco::GeometryMetadata metadata;
  std::uint8_t traversal = 0;
  DracoCounts counts;
  const bool whole =
      ((header.flags & METADATA_FLAG_MASK) == 0 ||
       draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) &&
      (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING
           ? count(counts.triangles) && count(counts.vertices)
           : buffer.Decode(&traversal) && count(counts.vertices) && count(counts.triangles));
  if (!whole) fail("is cut short, inside its header");
  return counts;
}

/// The library allocates for whatever the header claims. Exporters often leave the accessors'
/// counts as they were before Draco dropped triangles or split vertices, so they are only bounds.
void check_claims(const DracoCounts& claimed, const tinygltf::Model& gltf,
                  const tinygltf::Primitive& primitive) {
  if (claimed.triangles > limits::triangles || claimed.vertices > 3 * limits::triangles) {
    fail("claims {} triangles and {} vertices, past the limit of {} triangles", claimed.triangles,
         claimed.vertices, limits::triangles);
  }
  const auto position = primitive.attributes.find("POSITION");
  if (position == primitive.attributes.end()) fail("a primitive has no POSITION");
  const std::size_t vertices = element(gltf.accessors, position->second, "accessor").count;
  const std::size_t corners = primitive.indices < 0
                                  ? vertices
                                  : element(gltf.accessors, primitive.indices, "accessor").count;
  const std::size_t triangles = primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : corners;
  if (claimed.triangles > triangles || claimed.vertices > std::max(vertices, 3 * triangles)) {
    fail("claims {} triangles and {} vertices, and its accessors have {} and {}", claimed.triangles,
         claimed.vertices, triangles, vertices);
  }
}

std::unique_ptr<draco::Mesh> unpack_draco(draco::DecoderBuffer buffer, bool keep_integers) {
  draco::Decoder decoder;
  for (int type = 0; keep_integers && type < draco::GeometryAttribute::NAMED_ATTRIBUTES_COUNT;
       ++type) {
    decoder.SetSkipAttributeTransform(static_cast<draco::GeometryAttribute::Type>(type));
  }
  auto mesh = decoder.DecodeMeshFromBuffer(&buffer);
  if (!mesh.ok()) fail("is damaged: {}", mesh.status().error_msg_string());
  return std::move(mesh).value();
}

AccessorData stored_numbers(const draco::PointAttribute& attribute, std::uint32_t vertices) {
  AccessorData data{attribute.num_components(), {}};
  if (data.width == 0) fail("its elements have no numbers");
  data.numbers.resize(data.width * vertices);
  for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
    const bool mapped = attribute.is_mapping_identity() || vertex < attribute.indices_map_size();
    if (!mapped || attribute.mapped_index(draco::PointIndex(vertex)).value() >= attribute.size() ||
        !attribute.ConvertValue(attribute.mapped_index(draco::PointIndex(vertex)),
                                &data.numbers[vertex * data.width])) {
      fail("it has no value for vertex {}", vertex);
    }
  }
  return data;
}

/// Each pair is a place on an octahedron that is unfolded around its corner at +X.
AccessorData unfold_normals(const AccessorData& pairs, int bits) {
  const double centre = (1 << (bits - 1)) - 1;
  AccessorData normals{3, {}};
  for (std::size_t i = 0; i < pairs.count(); ++i) {
    const double y = pairs.numbers[2 * i] - centre;
    const double z = pairs.numbers[2 * i + 1] - centre;
    const double x = centre - std::fabs(y) - std::fabs(z);
    const double fold = std::max(-x, 0.0);
    const Vec3d normal =
        normalize(Vec3d{x, y < 0 ? y + fold : y - fold, z < 0 ? z + fold : z - fold});
    normals.numbers.insert(normals.numbers.end(), {normal.x, normal.y, normal.z});
  }
  return normals;
}

void dequantize(AccessorData& data, const draco::AttributeQuantizationTransform& grid) {
  const double steps = (1 << grid.quantization_bits()) - 1;
  for (std::size_t i = 0; i < data.numbers.size(); ++i) {
    data.numbers[i] = static_cast<double>(grid.min_values()[i % data.width]) +
                      static_cast<double>(grid.range()) * data.numbers[i] / steps;
  }
}

/// As glTF reads an integer of the accessor's type.
void scale_normalized(AccessorData& data, int component_type) {
  const bool is_signed = component_type == TINYGLTF_COMPONENT_TYPE_BYTE ||
                         component_type == TINYGLTF_COMPONENT_TYPE_SHORT;
  const int bytes = tinygltf::GetComponentSizeInBytes(component_type);
  if (bytes != 1 && bytes != 2) fail("only bytes and shorts can be normalised");
  const double largest = (1 << (8 * bytes - (is_signed ? 1 : 0))) - 1;
  for (double& number : data.numbers) number = std::max(number / largest, -1.0);
}

AccessorData draco_attribute(const draco::PointAttribute& attribute, std::uint32_t vertices,
                             const tinygltf::Accessor& accessor) {
  AccessorData data = stored_numbers(attribute, vertices);
  if (draco::AttributeQuantizationTransform grid; grid.InitFromAttribute(attribute)) {
    dequantize(data, grid);
  } else if (draco::AttributeOctahedronTransform folded; folded.InitFromAttribute(attribute)) {
    const int bits = folded.quantization_bits();
    if (bits < 2 || bits > 30) fail("its normals have {} bits, where 2 to 30 are allowed", bits);
    data = unfold_normals(data, bits);
  } else if (accessor.normalized && !attribute.normalized() &&
             attribute.data_type() != draco::DT_FLOAT32) {
    scale_normalized(data, accessor.componentType);
  }
  if (!std::ranges::all_of(data.numbers, [](double x) { return std::fabs(x) < 3.4e38; })) {
    fail("it holds a NaN or an infinity");
  }
  return data;
}

std::vector<Triangle> draco_triangles(const draco::Mesh& mesh) {
  std::vector<Triangle> triangles;
  for (draco::FaceIndex i(0); i < mesh.num_faces(); ++i) {
    const draco::Mesh::Face& face = mesh.face(i);
    triangles.push_back({face[0].value(), face[1].value(), face[2].value()});
    if (const std::uint32_t last = std::ranges::max(triangles.back()); last >= mesh.num_points()) {
      fail("the index {} is out of range for {} vertices", last, mesh.num_points());
    }
  }
  return triangles;
}

int whole_number_at(const tinygltf::Value& object, const std::string& key) {
  if (!object.Has(key) || !object.Get(key).IsInt()) fail("\"{}\" must be a whole number", key);
  return object.Get(key).GetNumberAsInt();
}

}  // namespace

DracoMesh read_draco(const GltfFile& file, const tinygltf::Primitive& primitive,
                     const tinygltf::Value& extension) {
  const std::span<const unsigned char> bytes = file.view(whole_number_at(extension, "bufferView"));
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  check_claims(claimed_counts(buffer), file.gltf(), primitive);
  // Draco 1.5.5 forgets the ids of the attributes that it leaves as integers.
  const std::unique_ptr<draco::Mesh> with_ids = unpack_draco(buffer, false);
  const std::unique_ptr<draco::Mesh> mesh = unpack_draco(buffer, true);

  if (!extension.Has("attributes")) fail("lists no attributes");
  const tinygltf::Value& ids = extension.Get("attributes");
  DracoMesh decoded{{}, draco_triangles(*mesh)};
  for (const auto& attribute : primitive.attributes) {
    const std::string& name = attribute.first;
    if (!ids.Has(name)) continue;
    const int id = whole_number_at(ids, name);
    decoded.attributes[name] = within(name, [&] {
      const int place = with_ids->GetAttributeIdByUniqueId(id);
      if (place < 0) fail("there is no attribute {}", id);
      return draco_attribute(*mesh->attribute(place), mesh->num_points(),
                             element(file.gltf().accessors, attribute.second, "accessor"));
    });
  }
  return decoded;
}

}  // namespace assay
