#include "bench/workloads.hpp"

#include <random>

namespace assay {
namespace {

constexpr int sheet_joints = 56;

constexpr Size picture{1920, 1080};
constexpr int sheets = 4;

TextureSlot noise_map(Format format, std::mt19937& random) {
  const auto next = [&] { return static_cast<float>(random() % 256) / 255; };
  Image image(format, {1024, 1024});
  for (int i = 0; i < 1024 * 1024; ++i) {
    image.store(i % 1024, i / 1024, {next(), next(), next(), next()});
  }
  return {std::make_shared<const Texture>(std::move(image), Sampler{})};
}

void add_sheet(Mesh& mesh, float distance, std::uint32_t columns, std::uint32_t rows) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (std::uint32_t row = 0; row <= rows; ++row) {
    for (std::uint32_t column = 0; column <= columns; ++column) {
      const float u = static_cast<float>(column) / static_cast<float>(columns);
      const float v = static_cast<float>(row) / static_cast<float>(rows);
      const float w = distance + 0.1F * sin(20 * u) * cos(14 * v);
      mesh.positions.push_back({(2 * u - 1) * w, (1 - 2 * v) * w, -w, 0});
      mesh.normals.push_back(with_w(normalize(Vec3f{cos(20 * u), sin(14 * v), 1}), 0));
      // About 1.4 texels to a pixel.
      mesh.uvs.push_back({2.6F * u, 1.5F * v, 0, 0});
      if (row == rows || column == columns) continue;
      const std::uint32_t top = first + row * (columns + 1) + column;
      const std::uint32_t bottom = top + columns + 1;
      mesh.triangles.push_back({top, bottom, top + 1});
      mesh.triangles.push_back({top + 1, bottom, bottom + 1});
    }
  }
}

}  // namespace

Frame sheets_frame(int triangles, DrawOrder order) {
  std::mt19937 random(1);
  const float cells = to_float(triangles) / (2 * sheets);
  const float columns = round_even(sqrt(cells * 16 / 9));
  Mesh mesh;
  for (int sheet = 0; sheet < sheets; ++sheet) {
    add_sheet(mesh, to_float(2 + sheet), to_int(columns), to_int(cells / columns) + 1);
  }
  for (std::size_t i = mesh.triangles.size(); order == DrawOrder::shuffled && i > 1; --i) {
    std::swap(mesh.triangles[i - 1], mesh.triangles[random() % i]);
  }

  Cloth cloth;
  cloth.color_texture = noise_map(Format::rgba8_srgb, random);
  cloth.control_map.texture = noise_map(Format::rgba8, random);
  cloth.normal_map.texture = noise_map(Format::rgba8, random);
  cloth.detail_texture = noise_map(Format::rgba8, random);
  cloth.cast_shadow = false;

  Frame frame;
  frame.size = picture;
  const Matrix projection{{{{1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, -1, -1}, {0, 0, -1, 0}}}};
  frame.camera = frame.previous_camera = make_camera({}, projection, {}, picture, {0, 0});
  frame.materials = {cloth};
  frame.draws.emplace_back().mesh = std::make_shared<const Mesh>(std::move(mesh));
  return frame;
}

Mesh skinned_sheet(std::uint32_t vertices) {
  const auto columns = static_cast<std::uint32_t>(sqrt(static_cast<float>(vertices)));
  std::minstd_rand random(1);
  const auto joint = [&] { return static_cast<Int>(random() % sheet_joints); };
  Mesh mesh;
  Influences& influences = mesh.influences.emplace_back();
  for (std::uint32_t i = 0; i < vertices; ++i) {
    const std::uint32_t row = i / columns;
    const float x = static_cast<float>(i % columns) / static_cast<float>(columns);
    const float y = static_cast<float>(row) / static_cast<float>(columns);
    mesh.positions.push_back({x, y, 0.05F * sin(9 * x) * sin(7 * y), 0});
    mesh.normals.push_back({0, 0, 1, 0});
    influences.joints.push_back({joint(), joint(), joint(), joint()});
    influences.weights.push_back({0.4F, 0.3F, 0.2F, 0.1F});
    if (row == 0 || i % columns == 0) continue;
    mesh.triangles.push_back({i, i - 1, i - columns});
    mesh.triangles.push_back({i - 1, i - columns - 1, i - columns});
  }
  return mesh;
}

Frame skinned_frame(std::uint32_t vertices) {
  Frame frame;
  frame.size = {64, 64};
  frame.materials.emplace_back();
  Draw& draw = frame.draws.emplace_back();
  draw.mesh = std::make_shared<const Mesh>(skinned_sheet(vertices));
  for (int joint = 0; joint < sheet_joints; ++joint) {
    draw.pose.joints.push_back(to_floats(euler_rotation({1.0 * joint, 10, 0})));
  }
  return frame;
}

}  // namespace assay
