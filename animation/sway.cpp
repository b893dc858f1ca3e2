#include "animation/sway.hpp"

#include <algorithm>

#include "core/rotation.hpp"

namespace assay {
namespace {

double wave(double turns) { return sin_cos_degrees(360 * turns).x; }

/// About an axis of length 1.
Vec3d turned(const Vec3d& v, const Vec3d& axis, const Vec2<double>& sine_and_cosine) {
  const Vec3d across = cross(axis, v);
  return v + across * sine_and_cosine.x + cross(axis, across) * (1 - sine_and_cosine.y);
}

}  // namespace

Mesh swayed(Mesh mesh, const Matrix& to_model, bool leaves, const SwayMoment& moment) {
  const Sway& keys = moment.keys;
  const bool colored = keys.amplitude == SwayAmplitude::color;
  const std::vector<Vec4f> colors = colored ? std::exchange(mesh.colors, {}) : std::vector<Vec4f>();
  if (determinant(moment.to_world * to_model) == 0) return mesh;

  const Vec3d downwind = normalize(as<double>(moment.wind.direction));
  const Vec3d axis =
      normalize(cross({0, 1, 0}, transform_direction(inverse(moment.to_world), downwind)));
  const auto strength = static_cast<double>(moment.wind.strength);
  // A swell is 8 m long, and travels downwind.
  const double phase = dot(origin_of(moment.to_world), downwind) / 8;
  const double bend =
      static_cast<double>(keys.bend) * strength *
      (0.6 + 0.4 * wave(static_cast<double>(keys.bend_frequency) * moment.seconds - phase));
  const double flutter = leaves ? static_cast<double>(keys.flutter) * strength : 0;
  const double beat = static_cast<double>(keys.flutter_frequency) * moment.seconds - phase;

  const Matrix from_model = inverse(to_model);
  const Matrix normals_in = normal_matrix(to_model);
  const Matrix normals_out = inverse(normals_in);
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    const Vec3d p = transform_point(to_model, as<double>(mesh.positions[i].xyz()));
    const double height = std::clamp(p.y / static_cast<double>(keys.height), 0.0, 1.0);
    const Vec2<double> share =
        colored ? as<double>(Vec2f{colors[i].x, colors[i].y}) : Vec2<double>{height, height};
    const Vec2<double> turn = sin_cos_degrees(bend * share.x);
    Vec3d moved = turned(p, axis, turn);
    if (flutter * share.y != 0) {
      moved = moved + Vec3d{wave(beat + 2 * p.y), wave(beat + 2 * p.z), wave(beat + 2 * p.x)} *
                          (flutter * share.y);
    }
    const Vec3d normal = transform_direction(normals_in, as<double>(mesh.normals[i].xyz()));
    mesh.positions[i] = with_w(as<float>(transform_point(from_model, moved)), 0);
    mesh.normals[i] =
        with_w(as<float>(transform_direction(normals_out, turned(normal, axis, turn))), 0);
  }
  return mesh;
}

}  // namespace assay
