#include "animation/camera.hpp"

#include <algorithm>

namespace assay {
namespace {

Matrix perspective(const Vec2<double>& slope, double near, double far,
                   const Conventions& conventions) {
  const double least = conventions.depth_range == DepthRange::zero_to_one ? 0 : -1;
  const double at_near = conventions.reversed_z ? 1 : least;
  const double at_far = conventions.reversed_z ? least : 1;
  return {{{{1 / slope.x, 0, 0, 0},
            {0, (conventions.clip_y == ClipY::down ? -1 : 1) / slope.y, 0, 0},
            {0, 0, (at_near * near - at_far * far) / (far - near),
             (at_near - at_far) * near * far / (far - near)},
            {0, 0, -1, 0}}}};
}

/// From the front, a little to the side and above. What lies flat is seen from higher up.
Vec3d fitted_position(const Box& subject, const Vec3d& target, const Vec2<double>& slope) {
  const bool flat = subject.size().y < 0.3 * subject.size().z;
  const Vec3d back = normalize(Vec3d{0.3, flat ? 0.8 : 0.2, 1});
  const Matrix view = look_at(target, target - back, {0, 1, 0});
  constexpr double margin = 1.08;
  double distance = 1e-6;
  for (const Vec3d& corner : subject.corners()) {
    const Vec3d p = transform_point(view, corner);
    distance = std::max(distance,
                        p.z + margin * std::max(std::abs(p.x) / slope.x, std::abs(p.y) / slope.y));
  }
  return target + back * distance;
}

double halton(int index, int base) {
  double result = 0;
  for (double place = 1.0 / base; index > 0; index /= base, place /= base) {
    result += place * (index % base);
  }
  return result;
}

}  // namespace

Lens resolve_camera(const CameraSettings& camera, const Scene& scene, const Box& subject) {
  const auto [sine, cosine] = sin_cos_degrees(static_cast<double>(camera.fov_y) / 2);
  const Vec2<double> slope{sine / cosine * scene.size.width / scene.size.height, sine / cosine};
  const bool fit = camera.fit && !subject.empty();
  const auto given_or = [](const std::optional<Vec3f>& given, const Vec3d& fallback) {
    return given ? as<double>(*given) : fallback;
  };
  const Vec3d target = given_or(camera.target, fit ? subject.centre() : Vec3d{0, 0, 0});
  const Vec3d position =
      given_or(camera.position, fit ? fitted_position(subject, target, slope) : Vec3d{0, 0, 3});

  if (camera.view && (camera.position || camera.target)) {
    fail(R"(/camera: give either "view", or "position" and "target")");
  }
  const Matrix view =
      camera.view ? to_doubles(*camera.view) : look_at(position, target, as<double>(camera.up));
  if (!is_finite(to_floats(inverse(view)))) {
    fail("/camera: {}", camera.view ? "\"view\" has no inverse"
                                    : "it is at its target, or looks straight along \"up\"");
  }
  if (camera.projection) return {view, to_doubles(*camera.projection)};

  double near = 0.1;
  double far = 100;
  if (fit) {
    const Box seen = subject.transformed(view);
    far = std::max(-2 * seen.low.z, 1e-6);
    near = std::max(-seen.high.z / 2, far / 1000);
  }
  if (camera.near) near = static_cast<double>(*camera.near);
  if (camera.far) far = static_cast<double>(*camera.far);
  if (near >= far) fail(R"(/camera: "near" ({:g}) must be less than "far" ({:g}))", near, far);
  return {view, perspective(slope, near, far, scene.conventions)};
}

Vec2<double> jitter_at(int frame) {
  return {halton(frame % 16 + 1, 2) - 0.5, halton(frame % 16 + 1, 3) - 0.5};
}

}  // namespace assay
