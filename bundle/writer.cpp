#include "bundle/writer.hpp"

#include "bundle/index.hpp"
#include "bundle/key_writer.hpp"
#include "core/dds_file.hpp"
#include "core/hash.hpp"

namespace assay {
namespace {

/// An engine's own bundle lists none, so nothing of it is ever replaced.
std::vector<std::filesystem::path> files_of_bundle(const std::filesystem::path& folder) {
  if (!std::filesystem::exists(folder / bundle_index_name)) return {};
  Loader loader([](const std::string& /*warning*/) {});
  const std::vector<FileName> files = read_index(folder / bundle_index_name, loader).files;
  return {files.begin(), files.end()};
}

CameraRecord record_of(const Camera& camera) {
  return {camera, camera.world_to_clip, camera.clip_to_relative, camera.view_height};
}

}  // namespace

BundleWriter::BundleWriter(const std::filesystem::path& folder)
    : staged_(folder, "bundle", files_of_bundle) {}

FileName BundleWriter::add_file(FileName name, std::string_view bytes) {
  if (files_.insert(name).second) {
    staged_.write(name, bytes);
    bytes_ += bytes.size();
  }
  return name;
}

template <class Element>
FileName BundleWriter::add_buffer(const std::vector<Element>& elements, std::size_t bytes) {
  std::string file;
  file.reserve(elements.size() * bytes);
  for (const Element& element : elements) {
    file.append(reinterpret_cast<const char*>(&element), bytes);
  }
  return add_file(fmt::format("buffers/{}.bin", hash_bytes(file)), file);
}

FileName BundleWriter::add_images(std::span<const Image> levels) {
  const std::string file = encode_dds(levels);
  return add_file(fmt::format("textures/{}.dds", hash_bytes(file)), file);
}

FileName BundleWriter::add_texture(const std::shared_ptr<const Texture>& texture) {
  now_.textures.insert(before_.textures.extract(texture));
  FileName& name = now_.textures[texture];
  if (name.empty()) name = add_images(texture->images());
  return name;
}

const MeshRecord& BundleWriter::add_mesh(const std::shared_ptr<const Mesh>& mesh) {
  now_.meshes.insert(before_.meshes.extract(mesh));
  MeshRecord& record = now_.meshes[mesh];
  if (!record.positions.empty()) return record;
  const auto if_any = [&](const std::vector<Vec4f>& stream, std::size_t bytes) {
    return stream.empty() ? std::nullopt : std::optional(add_buffer(stream, bytes));
  };
  record.positions = add_buffer(mesh->positions, sizeof(Vec3f));
  record.normals = add_buffer(mesh->normals, sizeof(Vec3f));
  record.uvs = if_any(mesh->uvs, sizeof(Vec4f));
  record.colors = if_any(mesh->colors, sizeof(Vec4f));
  for (const Influences& set : mesh->influences) {
    record.influences.push_back({add_buffer(set.joints), add_buffer(set.weights)});
  }
  for (const MorphTarget& target : mesh->morph_targets) {
    record.morph_targets.push_back(
        {if_any(target.positions, sizeof(Vec3f)), if_any(target.normals, sizeof(Vec3f))});
  }
  record.indices = add_buffer(mesh->triangles);
  if (const VatStreams& vat = mesh->vat; !vat.elements.empty()) {
    record.vat = {add_buffer(vat.elements), if_any(vat.weights, sizeof(Vec4f)),
                  if_any(vat.pivots, sizeof(Vec4f))};
  }
  return record;
}

PoseRecord BundleWriter::add_pose(const Pose& pose) {
  return {pose.morph_weights,
          pose.joints.empty() ? std::nullopt : std::optional(add_buffer(pose.joints)),
          pose.model,
          pose.normal,
          pose.hull_width,
          pose.vat_rows,
          pose.vat_blend};
}

void BundleWriter::add_frame(const Frame& frame) {
  if (index_.frames.empty()) {
    index_.size = {frame.size.width, frame.size.height};
    index_.first_frame = frame.number;
    index_.conventions = {frame.conventions};
    const auto if_any = [&](const Image& image) {
      return image.size() == Size{} ? std::nullopt : std::optional(add_images({&image, 1}));
    };
    if (frame.history) {
      index_.history = {if_any(frame.history->sensor_state), if_any(frame.history->taa)};
    }
  }
  before_ = std::exchange(now_, {});

  FrameRecord record{frame, record_of(frame.camera), record_of(frame.previous_camera), {}, {}, {}};
  for (const Material& material : frame.materials) record.materials.push_back({material});
  std::map<const Mesh*, std::uint32_t> places;
  const auto place_of = [&](const std::shared_ptr<const Mesh>& mesh) {
    const auto [place, added] = places.emplace(mesh.get(), places.size());
    if (added) record.meshes.push_back(add_mesh(mesh));
    return place->second;
  };
  for (const Draw& draw : frame.draws) {
    record.draws.push_back(
        {draw.object_name, draw.material_name, place_of(draw.mesh),
         static_cast<std::uint32_t>(draw.material), draw.object, draw.first_triangle,
         add_pose(draw.pose),
         draw.previous_pose ? std::optional(add_pose(*draw.previous_pose)) : std::nullopt,
         draw.previous_mesh ? std::optional(place_of(draw.previous_mesh)) : std::nullopt, draw.hull,
         draw.mirrored, draw.head, draw.sensor_slot, render_state(frame, draw),
         draw.vat ? std::optional(*draw.vat) : std::nullopt, draw.height_map});
  }
  const Json json = KeyWriter::write(record, std::bind_front(&BundleWriter::add_texture, this));
  index_.frames.push_back(
      add_file(fmt::format("frames/{:04}.json", frame.number), format_bundle_json(json)));
}

void BundleWriter::commit(std::array<int, 2> chosen_frames) {
  index_.chosen_frames = chosen_frames;
  index_.files.assign(files_.begin(), files_.end());
  index_.files.emplace_back(bundle_index_name);
  add_file(index_.files.back(), format_bundle_json(KeyWriter::write(index_)));
  staged_.commit();
}

}  // namespace assay
