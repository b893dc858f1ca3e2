#include "bundle/reader.hpp"

#include "assets/key_reader.hpp"
#include "assets/overrides.hpp"
#include "bundle/key_writer.hpp"
#include "core/dds_file.hpp"
#include "core/float_mode.hpp"
#include "pipeline/deformers.hpp"

namespace assay {
namespace {

Camera resolve_camera(const CameraRecord& record, Size size) {
  Camera camera = record.given;
  const Matrix still = to_doubles(camera.world_to_still_clip);
  camera.world_to_clip = record.world_to_clip.value_or(
      to_floats(jitter_matrix(as<double>(camera.jitter), size) * still));
  const Mat4f undone = to_floats(compose(-as<double>(camera.position), {0, 0, 0, 1}, {1, 1, 1}) *
                                 inverse(to_doubles(camera.world_to_clip)));
  camera.clip_to_relative = record.clip_to_relative.value_or(is_finite(undone) ? undone : Mat4f{});
  camera.view_height = record.view_height.value_or(view_height(still));
  return camera;
}

void require_own_state(RenderState given, RenderState own) {
  const Json found = KeyWriter::write(given);
  const Json wanted = KeyWriter::write(own);
  for (const auto& entry : wanted.items()) {
    if (found[entry.key()] != entry.value()) {
      fail("its state has the {} {}, but its material and the conventions give {}", entry.key(),
           found[entry.key()].dump(), entry.value().dump());
    }
  }
}

template <class List>
const auto& element_at(const List& list, std::uint32_t index, std::string_view what) {
  if (index >= list.size()) fail("its {} is {}, and there are only {}", what, index, list.size());
  return list[index];
}

}  // namespace

std::optional<std::filesystem::path> find_bundle(const std::filesystem::path& input) {
  std::error_code unreadable;
  if (input.filename() == bundle_index_name) return input;
  if (std::filesystem::is_directory(input, unreadable)) return input / bundle_index_name;
  return std::nullopt;
}

BundleReader::BundleReader(const std::filesystem::path& index, std::vector<std::string> overrides,
                           const Warn& warn)
    : folder_(index.parent_path()),
      overrides_(std::move(overrides)),
      loader_(warn),
      index_(read_index(index, loader_)) {
  history_ = within(index, [&] {
    return std::make_shared<const History>(
        History{read_history(index_.history.sensor_state, {sensor_columns, 1}),
                read_history(index_.history.taa_color, {index_.size[0], index_.size[1]})});
  });
}

std::vector<Image> BundleReader::read_dds(const FileName& name) {
  const std::filesystem::path path = file_in_bundle(folder_, name);
  const std::string bytes = loader_.read(path);
  return within(path, [&] { return decode_dds(bytes); });
}

Image BundleReader::read_history(const std::optional<FileName>& name, Size size) {
  if (!name) return {};
  Image image = std::move(read_dds(*name).front());
  if (image.format() != Format::rgba16f || image.size() != size) {
    fail("the history {} must be {}x{} rgba16f, not {}x{} {}", *name, size.width, size.height,
         image.size().width, image.size().height, name_of(image.format()));
  }
  return image;
}

TextureSlot BundleReader::read_texture(const KeyValue& json, const TextureSlot& slot,
                                       const TextureUse& use) {
  TextureRecord record{"", default_sampler(use), slot.uv_set, {}};
  json.read(record);
  const auto find = [&](const InUse& in_use) -> std::shared_ptr<const Texture> {
    for (const KnownTexture& known : in_use.textures) {
      if (known.file == record.file && known.texture->sampler() == record.sampler) {
        return known.texture;
      }
    }
    return nullptr;
  };
  std::shared_ptr<const Texture> texture = find(now_);
  if (!texture) {
    texture = find(before_);
    if (!texture) {
      texture = within(json.pointer(), [&] {
        return std::make_shared<const Texture>(read_dds(record.file), record.sampler);
      });
    }
    now_.textures.push_back({record.file, texture});
  }
  return {texture, record.uv_set, record.transform};
}

const BundleMesh& BundleReader::mesh(const MeshRecord& record) {
  const auto find = [&](const InUse& in_use) -> const BundleMesh* {
    for (auto [at, end] = in_use.meshes.equal_range(record.positions); at != end; ++at) {
      if (at->second.record == record) return &at->second;
    }
    return nullptr;
  };
  if (const BundleMesh* const known = find(now_)) return *known;
  const BundleMesh* const earlier = find(before_);
  return now_.meshes
      .emplace(record.positions,
               earlier != nullptr ? *earlier : read_mesh(record, folder_, loader_))
      ->second;
}

Pose BundleReader::resolve(const PoseRecord& record, const BundleMesh& mesh) {
  Pose pose{record.morph_weights,
            {},
            record.model,
            record.normal.value_or(to_floats(normal_matrix(to_doubles(record.model)))),
            record.hull_width,
            record.vat_rows,
            record.vat_blend};
  if (pose.morph_weights.size() > mesh.mesh->morph_targets.size()) {
    fail("it has {} morph weights, and its mesh has {} morph targets", pose.morph_weights.size(),
         mesh.mesh->morph_targets.size());
  }
  if (!record.joints) return pose;
  if (mesh.mesh->influences.empty()) fail("it has joints, and its mesh has no influences");
  pose.joints = read_joints(*record.joints, folder_, loader_);
  if (pose.joints.size() < mesh.joints_needed) {
    fail("its mesh names joint {}, and {} holds {} joints", mesh.joints_needed - 1, *record.joints,
         pose.joints.size());
  }
  return pose;
}

Draw BundleReader::resolve(const DrawRecord& record, std::span<const BundleMesh* const> meshes,
                           const Frame& frame) {
  const auto index = static_cast<std::uint32_t>(frame.draws.size());
  const Material& material = element_at(frame.materials, record.material, "material");
  const BundleMesh& own = *element_at(meshes, record.mesh, "mesh");
  const BundleMesh& earlier =
      *element_at(meshes, record.previous_mesh.value_or(record.mesh), "previous_mesh");
  const auto shape = [](const Mesh& m) {
    return std::array{m.positions.size(), m.influences.size(), m.morph_targets.size()};
  };
  if (shape(*own.mesh) != shape(*earlier.mesh)) {
    fail("its previous_mesh must have as many vertices, influences and morph targets as its mesh");
  }
  if (record.hull && (part_of<Character>(material) == nullptr || common(material).blends())) {
    fail("a hull needs an opaque character's material");
  }
  if (index > 0 && !common(material).blends() &&
      common(frame.materials[frame.draws.back().material]).blends()) {
    fail("it is opaque, so it must come before the blended draws");
  }

  Draw draw{.object_name = record.object_name.value_or(fmt::format("draw {}", index)),
            .material_name = record.material_name.value_or(std::string(name_of(type_of(material)))),
            .mesh = own.mesh,
            .material = record.material,
            .object = record.object.value_or(index),
            .first_triangle = record.first_triangle,
            .pose = resolve(record.pose, own),
            .previous_pose = std::nullopt,
            .previous_mesh = record.previous_mesh ? earlier.mesh : nullptr,
            .hull = record.hull,
            .head = record.head,
            .sensor_slot = record.sensor_slot,
            .mirrored = record.mirrored,
            .vat = record.vat ? std::make_shared<const Vat>(*record.vat) : nullptr,
            .height_map = record.height_map};
  if (record.previous_pose || record.previous_mesh) {
    draw.previous_pose = resolve(record.previous_pose.value_or(record.pose), earlier);
  }
  require_playable(draw);
  if (record.state) require_own_state(*record.state, render_state(frame, draw));
  return draw;
}

Frame BundleReader::resolve(FrameRecord& record) {
  Frame frame = std::move(record.given);
  frame.size = {index_.size[0], index_.size[1]};
  frame.conventions = index_.conventions;
  frame.camera = resolve_camera(record.camera, frame.size);
  frame.previous_camera =
      resolve_camera(record.previous_camera.value_or(record.camera), frame.size);
  if (is_black(frame.lighting.sun.direction)) fail("/sun/direction: must not be zero");
  if (record.draws.size() > 2 * limits::draws) {
    fail("/draws: goes past the limit of {}", 2 * limits::draws);
  }
  for (MaterialRecord& material : record.materials) {
    frame.materials.push_back(std::move(material.value));
  }
  std::vector<const BundleMesh*> meshes;
  for (const MeshRecord& own : record.meshes) {
    within(fmt::format("/meshes/{}", meshes.size()), [&] { meshes.push_back(&mesh(own)); });
  }
  std::size_t load = 0;
  for (const DrawRecord& draw : record.draws) {
    within(fmt::format("/draws/{}", frame.draws.size()),
           [&] { frame.draws.push_back(resolve(draw, meshes, frame)); });
    const Mesh& drawn = *frame.draws.back().mesh;
    // A scene's triangles are counted without their outlines.
    load += std::max(drawn.triangles.size(), drawn.positions.size() / 3);
    if (load > 2 * limits::triangles) {
      fail("/draws: goes past the limit of {} triangles", 2 * limits::triangles);
    }
  }
  return frame;
}

Frame BundleReader::frame(int number) {
  const DefaultFloatMode float_mode;
  const std::filesystem::path path = within(folder_ / bundle_index_name, [&] {
    return file_in_bundle(folder_, index_.frames[number - index_.first_frame]);
  });
  const std::string text = loader_.read(path);
  before_ = std::exchange(now_, {});
  Frame frame = within(path, [&] {
    Json json = parse_json(text);
    apply_overrides(json, overrides_);
    // The state is that of the materials before they were changed.
    if (!overrides_.empty() && json.contains("draws")) {
      for (Json& draw : json["draws"]) {
        if (draw.is_object()) draw.erase("state");
      }
    }
    const ReadContext context{.loader = loader_,
                              .folder = folder_,
                              .root = "",
                              .null_is_absent = true,
                              .read_texture = std::bind_front(&BundleReader::read_texture, this)};
    FrameRecord record;
    KeyValue(json, context).read(record);
    return resolve(record);
  });
  before_ = {};
  frame.number = number;
  if (number == index_.first_frame) frame.history = history_;
  return frame;
}

}  // namespace assay
