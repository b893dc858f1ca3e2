#include "animation/shadow_fit.hpp"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

/// The map of a box that is given in the sun's view space, where the sun is towards +z.
ShadowView view_of(const Box& box, const Matrix& sun_view, Size texels, float normal_offset) {
  const Vec3d size = box.size();
  const Vec3d centre = box.centre();
  const Matrix projection{{{{2 / size.x, 0, 0, -2 * centre.x / size.x},
                            {0, -2 / size.y, 0, 2 * centre.y / size.y},
                            {0, 0, -1 / size.z, box.high.z / size.z},
                            {0, 0, 0, 1}}}};
  const double texel = std::max(size.x / texels.width, size.y / texels.height);
  return {to_floats(projection * sun_view), static_cast<float>(texel) * normal_offset};
}

/// The points at this depth on the four edges of the camera's view.
void add_view_corners(const Camera& camera, double depth, std::vector<Vec3d>& corners) {
  const Matrix inverse = to_doubles(camera.clip_to_relative);
  const Vec3d forward = -as<double>(camera.back);
  for (int i = 0; i < 4; ++i) {
    const auto on_edge = [&](double z) {
      const Vec3d clip{(i & 1) != 0 ? 1.0 : -1.0, (i & 2) != 0 ? 1.0 : -1.0, z};
      const std::array<double, 4>& w = inverse.rows[3];
      return transform_point(inverse, clip) * (1 / (dot(Vec3d{w[0], w[1], w[2]}, clip) + w[3]));
    };
    const Vec3d from = on_edge(0.25);
    const Vec3d along = on_edge(0.75) - from;
    corners.push_back(as<double>(camera.position) + from +
                      along * ((depth - dot(from, forward)) / dot(along, forward)));
  }
}

/// Mostly in equal ratios, which keeps texels about as large as pixels, and partly in equal steps.
std::array<double, 5> slice_depths(double near, double far) {
  const double start = std::max(near, far / 1000);
  const double ratio = std::sqrt(std::sqrt(far / start));
  std::array<double, 5> depths{near, 0, 0, 0, far};
  double geometric = start;
  for (int i = 1; i < 4; ++i) {
    geometric *= ratio;
    depths[i] = lerp(geometric, lerp(near, far, i / 4.0), 0.25);
  }
  return depths;
}

Cascade fit_cascade(std::span<const Vec3d> corners, const Box& everything, const Matrix& sun_view,
                    float normal_offset) {
  Vec3d centre{0, 0, 0};
  for (const Vec3d& corner : corners) centre = centre + corner * 0.125;
  double radius = 0;
  for (const Vec3d& corner : corners) radius = std::max(radius, length(corner - centre));
  // A small scene needs no more than a sphere around itself. So does a camera with no inverse.
  if (const double whole = std::max(length(everything.size()) * 0.505, 1e-6);
      !(radius > 0 && radius < whole)) {
    centre = everything.centre();
    radius = whole;
  }

  // The margin keeps the filter inside this part of the atlas. Moving in whole texels keeps the
  // shadows' edges still as the camera moves.
  const double reach =
      radius * (1 + 2 * (4 + static_cast<double>(normal_offset)) / cascade_size.height);
  const double texel = 2 * reach / cascade_size.height;
  const Vec3d seen = transform_point(sun_view, centre);
  const double x = std::floor(seen.x / texel) * texel;
  const double y = std::floor(seen.y / texel) * texel;
  const double nearest = std::max(everything.transformed(sun_view).high.z + texel, seen.z + reach);
  const Box box{{x - reach, y - reach, seen.z - reach}, {x + reach, y + reach, nearest}};
  return {view_of(box, sun_view, cascade_size, normal_offset), as<float>(centre),
          static_cast<float>(radius)};
}

}  // namespace

ShadowLayout fit_shadows(const ShadowSettings& settings, const Camera& camera, const Vec3d& sun,
                         const Box& everything, const Box& characters) {
  ShadowLayout layout;
  layout.constant_bias = settings.constant_bias;
  layout.slope_bias = settings.slope_bias;
  if (everything.empty()) return layout;
  const Matrix sun_view =
      look_at({0, 0, 0}, -sun, std::abs(sun.y) < 0.99 ? Vec3d{0, 1, 0} : Vec3d{0, 0, -1});

  Box depths;
  for (const Vec3d& corner : everything.corners()) {
    depths.add(grey(dot(as<double>(camera.position) - corner, as<double>(camera.back))));
  }
  const double near = settings.distance ? 0 : std::max(depths.low.x, 0.0);
  const double far = settings.distance ? static_cast<double>(*settings.distance)
                                       : std::max(depths.high.x, near * 1.001 + 1e-6);
  const std::array<double, 5> slices = slice_depths(near, far);
  for (std::size_t i = 0; i < layout.cascades.size(); ++i) {
    std::vector<Vec3d> corners;
    add_view_corners(camera, slices[i], corners);
    add_view_corners(camera, slices[i + 1], corners);
    layout.cascades[i] = fit_cascade(corners, everything, sun_view, settings.normal_offset);
  }

  if (characters.empty()) return layout;
  const Box tight = characters.transformed(sun_view);
  const Vec3d margin = grey(length(tight.size()) * 0.02 + 1e-6);
  layout.character = view_of({tight.low - margin, tight.high + margin}, sun_view,
                             character_shadow_size, settings.normal_offset);
  return layout;
}

}  // namespace assay
