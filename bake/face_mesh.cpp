// Thresholds from a head's shape: drawn once in UV space, and once from the light at each angle.

#include <algorithm>
#include <deque>

#include "animation/bounds.hpp"
#include "bake/face_sdf.hpp"
#include "core/error.hpp"
#include "raster/rasterizer.hpp"

namespace assay {
namespace {

constexpr int light_steps = 90;
constexpr Size shadow_size{1024, 1024};

struct Texel {
  bool covered = false;
  Vec3f position{};
  Vec3f normal{};
};

class Unwrapper final : public Program {
 public:
  Unwrapper(const Mesh& mesh, int width, std::span<Texel> texels)
      : mesh_(mesh), width_(width), texels_(texels) {}

  void shade(const Fragments& fragments, Tile& /*tile*/) const override {
    const Vec3<Lanes> p = fragments.interpolate(mesh_.positions).xyz();
    const Vec3<Lanes> n = normalize(fragments.interpolate(mesh_.normals).xyz());
    for_each_bit(mask_bits(fragments.live), [&](int i) {
      texels_[fragments.y[i] * width_ + fragments.x[i]] = {
          true, {p.x[i], p.y[i], p.z[i]}, {n.x[i], n.y[i], n.z[i]}};
    });
  }

 private:
  const Mesh& mesh_;
  std::size_t width_;
  std::span<Texel> texels_;
};

void draw(std::span<const Vec4f> clip, const Mesh& mesh, Shading shading, const Program& program,
          Image& depth, const Workers& workers) {
  DrawState state;
  if (shading == Shading::none) state.depth_bias = {.constant = 0, .slope = 2};
  const std::array draws{RasterDraw{clip, mesh.triangles, state, shading}};
  Bins bins;
  rasterize({{0, 0, depth.size()}, &depth, nullptr, 1.0F, draws, neutral_profile}, program, bins,
            workers);
}

/// Where UVs overlap, as they do when projected from the front, the front of the head wins.
std::vector<Texel> unwrap(const Mesh& head, const Box& bounds, Size size, const Workers& workers) {
  std::vector<Vec4f> clip;
  for (std::size_t i = 0; i < head.uvs.size(); ++i) {
    const double behind =
        (bounds.high.z - static_cast<double>(head.positions[i].z)) / length(bounds.size());
    clip.push_back(
        {head.uvs[i].x * 2 - 1, head.uvs[i].y * 2 - 1, static_cast<float>(0.25 + behind / 2), 1});
  }
  std::vector<Texel> texels(static_cast<std::size_t>(size.width) * size.height);
  Image depth(Format::d32, size);
  draw(clip, head, Shading::last, Unwrapper(head, size.width, texels), depth, workers);
  return texels;
}

/// The light leaves a surface at a right angle past the heading of its normal.
double threshold_of_normal(const Vec3f& normal) {
  if (normal.z < 0) return normal.x > 0 ? 1 : 0;
  return 0.5 + 0.5 * normalize(as<double>(Vec3f{normal.x, 0, normal.z})).x;
}

/// Lowers each threshold to just after the last angle at which the light still gets there. A shadow
/// that passes over earlier cannot be held in one threshold.
void cast_shadows(const Mesh& head, const Box& bounds, std::span<const Texel> texels,
                  std::span<double> values, const Workers& workers) {
  const double radius = length(bounds.size()) * 0.51;
  const auto lift = static_cast<float>(3 * radius / shadow_size.width);
  std::vector<double> last_lit(texels.size(), 0);
  std::vector<Vec4f> clip(head.positions.size());
  Image depth(Format::d32, shadow_size);
  for (int step = 0; step < light_steps; ++step) {
    const double degrees = 180.0 * step / light_steps;
    const auto [x, z] = sin_cos_degrees(degrees);
    const Mat4f to_clip =
        to_floats(compose({0, 0, 0.5}, {0, 0, 0, 1}, {1 / radius, 1 / radius, -0.5 / radius}) *
                  look_at(bounds.centre(), bounds.centre() - Vec3d{x, 0, z}, {0, 1, 0}));
    std::ranges::transform(head.positions, clip.begin(),
                           [&](const Vec4f& p) { return transform_point(to_clip, p.xyz()); });
    draw(clip, head, Shading::none, Program(), depth, workers);

    const double now = threshold_at(degrees);
    // Two steps on, as a facet may hide a texel a little before its smooth normal turns away.
    const double soon = threshold_at(std::min(degrees + 2 * 180.0 / light_steps, 180.0));
    for (std::size_t i = 0; i < texels.size(); ++i) {
      if (!texels[i].covered || values[i] < now) continue;
      const Vec4f at = transform_point(to_clip, texels[i].position + texels[i].normal * lift);
      const auto pixel = [](float ndc) { return to_int(clamp((ndc + 1) * 512, 0, 1023)); };
      if (at.z <= depth.load(pixel(at.x), pixel(at.y)).r) last_lit[i] = soon;
    }
  }
  for (std::size_t i = 0; i < texels.size(); ++i) values[i] = std::min(values[i], last_lit[i]);
}

void fill_gaps(std::span<Texel> texels, Thresholds& result) {
  const auto [width, height] = result.size;
  std::deque<int> front;
  for (int i = 0; i < width * height; ++i) {
    if (texels[i].covered) front.push_back(i);
  }
  if (front.empty()) fail("its UVs cover no texel between 0 and 1");
  for (; !front.empty(); front.pop_front()) {
    const int from = front.front();
    for (const Vec2<int>& step : std::array<Vec2<int>, 4>{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}}) {
      const int to = std::clamp(from / width + step.y, 0, height - 1) * width +
                     std::clamp(from % width + step.x, 0, width - 1);
      if (std::exchange(texels[to].covered, true)) continue;
      result.values[to] = result.values[from];
      front.push_back(to);
    }
  }
}

}  // namespace

Thresholds thresholds_from_mesh(const Mesh& head, Size size, const Workers& workers) {
  if (head.uvs.empty()) fail("has no UVs");
  const Box bounds = box_of(head.positions);
  std::vector<Texel> texels = unwrap(head, bounds, size, workers);
  Thresholds result{size, std::vector<double>(texels.size())};
  std::ranges::transform(texels, result.values.begin(),
                         [](const Texel& texel) { return threshold_of_normal(texel.normal); });
  cast_shadows(head, bounds, texels, result.values, workers);
  fill_gaps(texels, result);
  return result;
}

}  // namespace assay
