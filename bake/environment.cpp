#include "bake/environment.hpp"

#include <algorithm>

#include "animation/animator.hpp"
#include "core/names.hpp"
#include "pipeline/renderer.hpp"

namespace assay {
namespace {

struct CubeFace {
  Vec3d ahead, along_u, along_v;
};

constexpr std::array<CubeFace, 6> cube_faces{{{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                              {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
                                              {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
                                              {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
                                              {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
                                              {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}}};

double texels_around(EnvironmentLayout layout, double width) {
  return layout == EnvironmentLayout::cube ? width * 4 / 6 : width;
}

/// In every shot. It keeps their planes.
void aim(Scene& scene, const Vec3d& point, const CubeFace& face) {
  const auto own = [&](Animated<Settings>& settings) {
    std::erase_if(settings.tracks,
                  [](const Track& track) { return track.path.starts_with("/camera/"); });
    CameraSettings camera;
    camera.near = settings.value.camera.near;
    camera.far = settings.value.camera.far;
    camera.fov_y = 90;
    camera.view = to_floats(look_at(point, point + face.ahead, -face.along_v));
    settings.value.camera = camera;
  };
  own(scene.settings);
  for (Shot& shot : scene.shots) own(shot.settings);
}

}  // namespace

Vec3d environment_direction(EnvironmentLayout layout, Vec2<double> uv) {
  if (layout == EnvironmentLayout::cube) {
    const int index = std::min(static_cast<int>(6 * uv.x), 5);
    const CubeFace& face = cube_faces[index];
    return normalize(face.ahead + face.along_u * (2 * (6 * uv.x - index) - 1) +
                     face.along_v * (2 * uv.y - 1));
  }
  const auto [east, north] = sin_cos_degrees(360 * (uv.x - 0.5));
  const auto [level, height] = sin_cos_degrees(180 * uv.y);
  return {east * level, height, -north * level};
}

Size environment_size(EnvironmentLayout layout, int side) {
  const std::int64_t unit = side;
  return layout == EnvironmentLayout::cube ? checked_size(6 * unit, unit)
                                           : checked_size(4 * unit, 2 * unit);
}

Image convert_environment(const Texture& source, EnvironmentLayout layout, Size size,
                          const Workers& workers) {
  const std::optional<EnvironmentLayout> own = environment_layout(source);
  if (!own) fail("{}", environment_shapes);
  const auto taps = static_cast<int>(
      std::ceil(texels_around(*own, static_cast<double>(source.levels().front().width)) /
                texels_around(layout, size.width)));
  Image result(Format::rgba32f, size);
  workers.for_each("environment", size.height, [&](std::size_t row) {
    const auto y = static_cast<int>(row);
    for (int left = 0; left < size.width; left += lane_count) {
      Vec3<Lanes> sum = grey(Lanes(0.0F));
      for (int tap = 0; tap < taps * taps; ++tap) {
        const int across = tap % taps;
        const int down = tap / taps;
        PerLane<Vec4f> directions{};
        for (int lane = 0; lane < lane_count; ++lane) {
          const Vec2<double> uv{(left + lane + (across + 0.5) / taps) / size.width,
                                (y + (down + 0.5) / taps) / size.height};
          directions[lane] = with_w(as<float>(environment_direction(layout, uv)), 0);
        }
        Tracer<Lanes> trace;
        const Vec2<Lanes> at = environment_uv(source, load_vectors(directions, 0).xyz(), trace);
        sum = sum + sample_level(source, at, Lanes(0.0F), neutral_profile).rgb();
      }
      const Vec3<Lanes> mean = sum * Lanes(1 / to_float(taps * taps));
      for (int lane = 0; lane < std::min(lane_count, size.width - left); ++lane) {
        result.store(left + lane, y, {mean.x[lane], mean.y[lane], mean.z[lane], 1});
      }
    }
  });
  return result;
}

Image capture_environment(const Scene& scene, const EnvironmentCapture& capture,
                          const Workers& workers, Isa isa) {
  for (const std::string& name : capture.hidden) {
    if (name == "weather") continue;
    within("--hide", [&] { return index_of_name(name, names_in(scene.objects)); });
  }
  const int side = capture.side;
  Image cube(Format::rgba32f, environment_size(EnvironmentLayout::cube, side));
  Renderer renderer(workers, isa, neutral_profile);
  for (int index = 0; index < 6; ++index) {
    Scene view = scene;
    view.size = {side, side};
    aim(view, as<double>(capture.point), cube_faces[index]);
    Frame frame = Animator(std::move(view)).frame(capture.frame, Vec2<double>{0, 0});
    frame.cut = true;
    std::erase_if(frame.draws, [&](const Draw& draw) {
      return std::ranges::count(capture.hidden, draw.object_name) > 0;
    });
    renderer.render(frame, {Stage::edge});
    // A cube's faces are mirrored, as they were first defined for a left-handed world.
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        cube.store(index * side + x, y, renderer.targets().edge.load(side - 1 - x, y));
      }
    }
  }
  return cube;
}

}  // namespace assay
