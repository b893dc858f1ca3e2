// A frame from a program's own meshes, by way of a scene.

#include <nlohmann/json.hpp>

#include "animation/animator.hpp"
#include "assets/scene_json.hpp"
#include "core/float_mode.hpp"
#include "core/limits.hpp"
#include "core/names.hpp"
#include "core/stb_file.hpp"
#include "library/frames.hpp"

namespace assay::api {
namespace {

template <std::size_t Count>
std::vector<Vec4f> to_stream(const std::vector<std::array<float, Count>>& given,
                             std::size_t vertices, std::string_view name) {
  if (given.size() != vertices) fail("it has {} positions and {} {}", vertices, given.size(), name);
  std::vector<Vec4f> stream;
  stream.reserve(vertices);
  for (const std::array<float, Count>& entry : given) {
    if (!std::ranges::all_of(entry, [](float x) { return std::isfinite(x); })) {
      fail("entry {} of its {} is not finite", stream.size(), name);
    }
    std::array<float, 4> whole{};
    std::ranges::copy(entry, whole.begin());
    stream.push_back(std::bit_cast<Vec4f>(whole));
  }
  return stream;
}

std::shared_ptr<const assay::Mesh> to_mesh(const Mesh& given) {
  const std::size_t vertices = given.positions.size();
  auto mesh = std::make_shared<assay::Mesh>();
  mesh->positions = to_stream(given.positions, vertices, "positions");
  mesh->normals = to_stream(given.normals, vertices, "normals");
  if (!given.uvs.empty()) mesh->uvs = to_stream(given.uvs, vertices, "uvs");
  if (!given.colors.empty()) mesh->colors = to_stream(given.colors, vertices, "colors");
  const std::vector<std::uint32_t>& indices = given.indices;
  if (indices.empty() || indices.size() % 3 != 0) {
    fail("it has {} indices, and needs three for each triangle", indices.size());
  }
  if (const std::uint32_t last = std::ranges::max(indices); last >= vertices) {
    fail("it has the index {}, and only {} vertices", last, vertices);
  }
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    mesh->triangles.push_back({indices[i], indices[i + 1], indices[i + 2]});
  }
  return mesh;
}

assay::Object to_object(const Object& given, const Scene& scene) {
  if (std::ranges::count(scene.objects, given.name, &assay::Object::name) > 0) {
    fail("another has its name");
  }
  std::vector<std::string_view> materials(scene.materials.size());
  std::ranges::transform(scene.materials, materials.begin(), &NamedMaterial::name);
  auto model = std::make_shared<Model>();
  model->nodes.emplace_back().matrix = to_doubles(std::bit_cast<Mat4f>(given.transform));
  model->node_order = {0};
  model->parts.emplace_back().mesh = to_mesh(given.mesh);
  model->material_names = {given.material};

  assay::Object object;
  object.name = given.name;
  object.model = model;
  object.materials[0] =
      within("material", [&] { return index_of_name(given.material, materials); });
  return object;
}

std::string to_png(const Texture& texture) {
  assay::Image image(Format::rgba8, checked_size(texture.width, texture.height));
  const std::size_t row = image.row(0).size();
  if (texture.bytes.size() != row * texture.height) {
    fail("has {} bytes, and needs {}", texture.bytes.size(), row * texture.height);
  }
  for (int y = 0; y < texture.height; ++y) {
    std::copy_n(&texture.bytes[y * row], row, image.texel(0, y));
  }
  return encode_png(image);
}

Scene to_scene(const FrameContent& content) {
  Loader loader(or_stderr(content.warn));
  for (const auto& entry : content.textures) {
    loader.give(entry.first, within(entry.first, [&] { return to_png(entry.second); }));
  }
  Scene scene = within("the frame's scene", [&] {
    Json json = parse_json(content.scene);
    if (!json.is_object() || json.contains("objects")) {
      fail("must be an object without \"objects\"");
    }
    json["objects"] = Json::array();
    return read_scene_json(json, loader, "");
  });
  CameraSettings& camera = scene.settings.value.camera;
  for (const auto& [given, own] :
       {std::pair(&content.view, &camera.view), {&content.projection, &camera.projection}}) {
    if (!*given) continue;
    *own = std::bit_cast<Mat4f>(**given);
    if (!is_finite(**own)) fail("the frame's view or projection is not finite");
  }

  std::size_t triangles = 0;
  for (const Object& object : content.objects) triangles += object.mesh.indices.size() / 3;
  if (content.objects.size() > limits::draws || triangles > limits::triangles) {
    fail("the frame is past the limit of {} objects or {} triangles", limits::draws,
         limits::triangles);
  }
  for (const Object& object : content.objects) {
    within(fmt::format("object \"{}\"", object.name),
           [&] { scene.objects.push_back(to_object(object, scene)); });
  }
  return scene;
}

/// One that is new, or has other triangles, has not moved.
void take_motion(const assay::Frame& before, assay::Frame& frame) {
  if (before.size != frame.size) fail("the frame has another size than the one before");
  frame.previous_camera = before.camera;
  for (Draw& draw : frame.draws) {
    const auto earlier = std::ranges::find(before.draws, draw.object_name, &Draw::object_name);
    if (earlier == before.draws.end() || earlier->mesh->triangles != draw.mesh->triangles ||
        earlier->mesh->positions.size() != draw.mesh->positions.size()) {
      continue;
    }
    if (earlier->mesh->positions != draw.mesh->positions ||
        earlier->mesh->normals != draw.mesh->normals) {
      draw.previous_mesh = earlier->mesh;
    }
    if (draw.previous_mesh || earlier->pose.model != draw.pose.model ||
        earlier->pose.hull_width != draw.pose.hull_width) {
      draw.previous_pose = earlier->pose;
    }
  }
}

Frame build_after(const FrameContent& content,
                  const std::shared_ptr<const Frame::State>& previous) {
  const DefaultFloatMode float_mode;
  std::optional<Vec2<double>> jitter;
  if (content.jitter) {
    jitter = as<double>(std::bit_cast<Vec2f>(*content.jitter));
    if (!std::isfinite(jitter->x + jitter->y)) fail("the frame's jitter is not finite");
  }
  assay::Frame frame =
      Animator(to_scene(content)).frame(previous ? previous->frame.number + 1 : 0, jitter);
  if (previous) take_motion(previous->frame, frame);
  return Frame(std::make_shared<const Frame::State>(Frame::State{std::move(frame), {}, previous}));
}

}  // namespace

Frame build_frame(const FrameContent& content) { return build_after(content, nullptr); }

Frame build_frame(const FrameContent& content, const Frame& previous) {
  return build_after(content, previous.state());
}

}  // namespace assay::api
