#include "animation/probes.hpp"

#include <algorithm>

namespace assay {
namespace {

/// Half of the box's extent along a direction.
double reach_along(const Box& box, const Vec3d& direction) {
  return dot(box.size(), each(direction, [](double x) { return std::abs(x); })) / 2;
}

/// Two to each side of the character as the camera sees it, and one below.
std::vector<Vec3d> beside(const Box& box, const Camera& camera) {
  const Vec3d right = as<double>(camera.right) * reach_along(box, as<double>(camera.right));
  const Vec3d up = as<double>(camera.up) * reach_along(box, as<double>(camera.up));
  std::vector<Vec3d> points;
  for (const Vec2<double>& at : std::array<Vec2<double>, 5>{
           {{-1.25, 0.4}, {1.25, 0.4}, {-1.25, -0.6}, {1.25, -0.6}, {0, -1.1}}}) {
    points.push_back(box.centre() + right * at.x + up * at.y);
  }
  return points;
}

/// Up the character's middle, each moved towards the sun until the character cannot shade it.
std::vector<Vec3d> towards_sun(const Box& box, const Vec3d& sun) {
  const Vec3d size = box.size();
  const auto leaves = [](double room, double speed) {
    return room / std::max(std::abs(speed), 1e-9);
  };
  std::vector<Vec3d> points;
  for (const double height : {0.1, 0.3, 0.5, 0.7, 0.9}) {
    const double way = std::min({leaves(size.x / 2, sun.x), leaves(size.z / 2, sun.z),
                                 leaves(size.y * (sun.y > 0 ? 1 - height : height), sun.y)});
    points.push_back(box.centre() + Vec3d{0, size.y * (height - 0.5), 0} +
                     sun * (way + 0.03 * length(size)));
  }
  return points;
}

}  // namespace

void place_probes(const SensedCharacter& character, int slot, const Vec3d& sun, Frame& frame) {
  const auto fill = [&](int column, const std::optional<std::vector<Vec3f>>& own,
                        const std::vector<Vec3d>& usual, float control) {
    for (std::size_t i = 0; i < (own ? own->size() : usual.size()); ++i) {
      frame.probes[column][i] = {
          as<float>(own ? transform_point(character.to_world, as<double>((*own)[i])) : usual[i]),
          control};
    }
  };
  const ObjectSensor& settings = character.settings;
  if (slot < color_columns) {
    fill(slot, settings.color_probes, beside(character.bounds, frame.camera), 1);
  }
  fill(color_columns + slot, settings.shadow_probes, towards_sun(character.bounds, sun),
       settings.control);
}

}  // namespace assay
