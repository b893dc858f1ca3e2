#include "tests/same_bits/still_life.hpp"

namespace assay::test {
namespace {

/// Odd sides leave partial quads, vectors and tiles.
constexpr Size picture_size{205, 117};
constexpr Vec3d towards_sun{0.6, 0.7, 0.4};

/// `place` gives the position and the normal at a UV.
template <class Place>
Mesh grid(std::uint32_t cells, const Place& place) {
  Mesh mesh;
  for (std::uint32_t row = 0; row <= cells; ++row) {
    for (std::uint32_t column = 0; column <= cells; ++column) {
      const float u = static_cast<float>(column) / static_cast<float>(cells);
      const float v = static_cast<float>(row) / static_cast<float>(cells);
      const auto [position, normal] = place(u, v);
      const auto corner = static_cast<std::uint32_t>(mesh.positions.size());
      mesh.positions.push_back({position.x, position.y, position.z, 1});
      mesh.normals.push_back({normal.x, normal.y, normal.z, 0});
      mesh.uvs.push_back({u, v, v, u});
      mesh.colors.push_back({1, 1 - u / 4, 1 - v / 4, 1});
      if (row == cells || column == cells) continue;
      mesh.triangles.push_back({corner, corner + cells + 1, corner + 1});
      mesh.triangles.push_back({corner + 1, corner + cells + 1, corner + cells + 2});
    }
  }
  return mesh;
}

/// It reaches behind the camera, so it is clipped.
Mesh wide_ground() {
  return grid(3, [](float u, float v) {
    return std::pair(Vec3f{u * 60 - 30, 0, v * 30 - 6}, Vec3f{0, 1, 0});
  });
}

/// The second joint takes over towards the top, and the morph target makes ridges.
Mesh soft_ball() {
  Mesh mesh = grid(13, [](float u, float v) {
    const Vec3f normal{-sin(2 * pi * u) * sin(pi * v), cos(pi * v), -cos(2 * pi * u) * sin(pi * v)};
    return std::pair(normal * 0.5F, normal);
  });
  Influences& influences = mesh.influences.emplace_back();
  MorphTarget& ridges = mesh.morph_targets.emplace_back();
  for (const Vec4f& at : mesh.positions) {
    const float top = clamp(at.y + 0.5F, 0, 1);
    influences.joints.push_back({0, 1, 0, 0});
    influences.weights.push_back({1 - top, top, 0, 0});
    ridges.positions.push_back({at.x * sin(at.y * 12) / 4, 0, at.z * sin(at.y * 12) / 4, 0});
    ridges.normals.push_back({0, cos(at.y * 12) / -2, 0, 0});
  }
  mesh.vat = {influences.joints, influences.weights, {}};
  return mesh;
}

VatTexture wavy_texture(Format format, const Rgba<float>& low, const Rgba<float>& high) {
  Image image(format, {4, 3});
  for (int i = 0; i < 12; ++i) {
    const auto wave = [&](float pace) { return 0.5F + 0.5F * sin(pace * to_float(i)); };
    image.store(i % 4, i / 4, {wave(1), wave(2), wave(4), wave(5)});
  }
  VatTexture texture{{}, low, high};
  texture.texture.texture =
      std::make_shared<const Texture>(std::move(image), default_sampler(data_table));
  return texture;
}

/// Two clips of two bones, whose six rows wrap into a second block of columns.
std::shared_ptr<const Vat> wobble() {
  const auto clip = [](Format format) {
    return VatClip{2, wavy_texture(format, {0, 0, 0, 0}, {0.1F, 0.1F, 0.1F, 1}),
                   wavy_texture(format, {-0.2F, -0.2F, -0.2F, 0.9F}, {0.2F, 0.2F, 0.2F, 1}),
                   wavy_texture(format, {0.9F, 0.9F, 0.9F, 1}, {1.1F, 1.1F, 1.1F, 1})};
  };
  return std::make_shared<const Vat>(
      Vat{VatKind::bones, {clip(Format::rgba8), clip(Format::rgba16)}});
}

Vec3d ball_centre(std::size_t index) {
  // In two rows and one behind, and those that blend in front of all.
  if (index >= 12) return {index == 12 ? -0.7 : 1.1, 1, 1.2};
  if (index >= 8) return {static_cast<double>(index) * 1.4 - 13.3, 2.6, -1};
  return {static_cast<double>(index) * 0.62 - 2.5, index % 2 == 0 ? 1.6 : 0.55, 0};
}

Pose ball_pose(std::size_t index, const Material& material, int number) {
  const Matrix model =
      compose(ball_centre(index), {0, 0, 0, 1}, {1, 1.1, 1}) * euler_rotation({0, 5.0 * number, 0});
  const Character* const character = part_of<Character>(material);
  return {.morph_weights = {0.3F + 0.1F * to_float(number)},
          .joints = {identity_mat4f, to_floats(euler_rotation({5, 0, 10 + 4.0 * number}))},
          .model = to_floats(model),
          .normal = to_floats(normal_matrix(model)),
          .hull_width = character != nullptr ? character->outline.width : 0,
          .vat_rows = {{number + 2, number + 3, 0.3F}, {1, 2, 0.6F}},
          .vat_blend = 0.4F};
}

void add_ball(const std::shared_ptr<const Mesh>& mesh, std::size_t index, Frame& frame) {
  const Material& material = frame.materials[index];
  Draw draw;
  draw.mesh = mesh;
  draw.material = index;
  draw.object = static_cast<std::uint32_t>(index);
  draw.pose = ball_pose(index, material, frame.number);
  draw.previous_pose = ball_pose(index, material, frame.number - 1);
  draw.sensor_slot = static_cast<int>(index);
  if (index % 3 == 0) {
    draw.vat = wobble();
    draw.height_map = HeightMap{
        draw.vat->clips[1].positions.texture, HeightMode::displace, {-3, 0, -2}, {6, 4}, 0.1F};
  }
  frame.draws.push_back(draw);
  draw.hull = true;
  if (draw.pose.hull_width > 0) frame.draws.push_back(draw);

  for (int i = 0; i < probes_per_column; ++i) {
    const Vec3f point = as<float>(ball_centre(index) + Vec3d{0.3 * i - 0.6, -0.2 * i, -0.6});
    frame.probes[index % color_columns][i] = {point, 1};
    frame.probes[color_columns + index][i] = {point, 1};
  }
}

Camera moving_camera(const Conventions& conventions, int number, Vec2<double> jitter) {
  // Depth runs from 0.1 to 50 metres.
  const double at_near = conventions.reversed_z ? 1 : 0;
  const double at_far = 1 - at_near;
  const Matrix projection{
      {{{2.4 * picture_size.height / picture_size.width, 0, 0, 0},
        {0, -2.4, 0, 0},
        {0, 0, (at_near * 0.1 - at_far * 50) / 49.9, (at_near - at_far) * 5 / 49.9},
        {0, 0, -1, 0}}}};
  return make_camera(look_at({0.05 * number, 1.8, 3.8}, {0, 0.9, 0}, {0, 1, 0}), projection,
                     conventions, picture_size, jitter);
}

/// Of what is within `reach` of the origin. Wide views keep the texels to fill few.
ShadowView sun_view(double reach) {
  const Matrix projection =
      compose({0, 0, 0.5}, {0, 0, 0, 1}, {1 / reach, -1 / reach, -0.25 / reach});
  return {to_floats(projection * look_at({0, 0, 0}, -towards_sun, {0, 1, 0})), 0.05F};
}

ShadowLayout nested_shadows() {
  ShadowLayout layout{
      .cascades = {}, .character = sun_view(24), .constant_bias = 2, .slope_bias = 1.5F};
  double reach = 1.5;
  for (Cascade& cascade : layout.cascades) {
    cascade = {sun_view(20 + reach), {0, 0, 0}, static_cast<float>(reach)};
    reach *= 2;
  }
  return layout;
}

}  // namespace

std::vector<Frame> still_life(const Conventions& conventions) {
  Frame start;
  start.size = picture_size;
  start.conventions = conventions;
  start.lighting.sun.direction = as<float>(towards_sun);
  start.lighting.fog.density = 0.04F;
  start.shadows = nested_shadows();
  start.final = {.exposure = 1.1F, .shoulder = 0.7F};
  start.stages = still_life_stages();
  start.materials = still_life_materials();
  start.draws.emplace_back().mesh = std::make_shared<Mesh>(wide_ground());

  const auto ball = std::make_shared<const Mesh>(soft_ball());
  std::vector<Frame> frames;
  for (const Vec2<double> jitter : {Vec2<double>{0, -0.17}, {-0.25, 0.17}, {0.25, -0.39}}) {
    Frame frame = start;
    frame.number = static_cast<int>(frames.size());
    frame.time = to_float(frame.number) / 30;
    frame.camera = moving_camera(conventions, frame.number, jitter);
    frame.previous_camera = moving_camera(conventions, frame.number - 1, {0, 0});
    frame.history_weight = to_float(frame.number) / to_float(frame.number + 1);
    for (std::size_t index = 1; index < frame.materials.size(); ++index) {
      add_ball(ball, index, frame);
    }
    frames.push_back(std::move(frame));
  }
  return frames;
}

}  // namespace assay::test
