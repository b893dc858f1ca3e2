#include "animation/precipitation.hpp"

#include "animation/chance.hpp"
#include "animation/weather_maps.hpp"

namespace assay {
namespace {

/// Keeps the three kinds' random numbers apart.
enum : std::uint8_t { rain_stream, ripple_stream, snow_stream };

struct Sprite {
  Vec3d centre;
  /// From its centre to its sides.
  Vec3d right;
  Vec3d up;
  double alpha;
  /// Left, top, right and bottom.
  Vec4f cell{0, 0, 1, 1};
};

void add_sprite(const Sprite& sprite, Mesh& mesh) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (const auto [x, y] : {Vec2<double>{-1, 1}, {-1, -1}, {1, -1}, {1, 1}}) {
    mesh.positions.push_back(
        with_w(as<float>(sprite.centre + sprite.right * x + sprite.up * y), 0));
    mesh.normals.push_back({0, 1, 0, 0});
    mesh.uvs.push_back(
        {x < 0 ? sprite.cell.x : sprite.cell.z, y > 0 ? sprite.cell.y : sprite.cell.w, 0, 0});
    mesh.colors.push_back({1, 1, 1, static_cast<float>(sprite.alpha)});
  }
  mesh.triangles.push_back({first, first + 1, first + 2});
  mesh.triangles.push_back({first, first + 2, first + 3});
}

std::uint64_t shown_count(int count, float share) { return to_int(to_float(count) * share + 0.5F); }

/// A drop keeps its path through the world, and the box shows whichever repeat of it lies inside.
Vec3d fallen_place(const Falling& falling, const Vec3d& travelled, std::uint64_t stream,
                   std::uint64_t index, const WeatherMoment& now) {
  const Vec3d size = as<double>(falling.volume);
  const Vec3d low =
      as<double>(now.camera.position) - as<double>(now.camera.back) * size * 0.5 - size * 0.5;
  const auto along = [&](double Vec3d::*axis, std::uint64_t key) {
    const double turns =
        chance({0, 1}, {now.seed, stream, index, key}) + (travelled.*axis - low.*axis) / size.*axis;
    return low.*axis + (turns - std::floor(turns)) * size.*axis;
  };
  return {along(&Vec3d::x, 0), along(&Vec3d::y, 1), along(&Vec3d::z, 2)};
}

/// What is about to touch the lens would cover the picture.
double clear_of_lens(const Vec3d& place, const Camera& camera) {
  return std::clamp(2 * length(place - as<double>(camera.position)) - 1, 0.0, 1.0);
}

}  // namespace

Mesh rain_streaks(const Rain& rain, const WeatherMoment& now) {
  Mesh mesh;
  for (std::uint64_t i = 0; i < shown_count(rain.count, now.share); ++i) {
    const double speed =
        static_cast<double>(rain.speed) * chance({0.85F, 1.15F}, {now.seed, rain_stream, i, 3});
    const Vec3d velocity = now.wind - Vec3d{0, speed, 0};
    const Vec3d place = fallen_place(rain, velocity * now.seconds, rain_stream, i, now);
    const Vec3d up = normalize(-velocity);
    const Vec3d to_camera = now.camera.orthographic ? as<double>(now.camera.back)
                                                    : as<double>(now.camera.position) - place;
    add_sprite({place, normalize(cross(up, to_camera)) * static_cast<double>(rain.size / 2),
                up * static_cast<double>(rain.length / 2), clear_of_lens(place, now.camera)},
               mesh);
  }
  return mesh;
}

Mesh rain_ripples(const Ripples& ripples, const Vec3d& centre, const WeatherMoment& now) {
  Mesh mesh;
  const auto radius = static_cast<double>(ripples.radius);
  // As with the drops, each stays where it is in the world while the centre moves.
  for (std::uint64_t i = 0; i < shown_count(ripples.count, now.share) && radius > 0; ++i) {
    const double lives = now.seconds / static_cast<double>(ripples.life) +
                         chance({0, 1}, {now.seed, ripple_stream, i});
    const auto life = static_cast<std::uint64_t>(lives);
    const double age = lives - static_cast<double>(life);
    const auto offset = [&](double middle, std::uint64_t key) {
      const double turns =
          chance({0, 1}, {now.seed, ripple_stream, i, life, key}) - middle / (2 * radius);
      return (2 * (turns - std::floor(turns)) - 1) * radius;
    };
    const Vec3d from_centre{offset(centre.x, 0), 0, offset(centre.z, 1)};
    const double inside = std::min(5 * (1 - length(from_centre) / radius), 1.0);
    if (inside <= 0) continue;
    const double reach = static_cast<double>(ripples.size / 2) * std::sqrt(age);
    add_sprite({from_centre + Vec3d{centre.x, static_cast<double>(ripples.ground), centre.z},
                {reach, 0, 0},
                {0, 0, -reach},
                (1 - age) * inside},
               mesh);
  }
  return mesh;
}

Mesh snow_flakes(const Snow& snow, const WeatherMoment& now) {
  Mesh mesh;
  const int sprites = (snow.count + snow.per_sprite - 1) / snow.per_sprite;
  const float side = snow.size * to_float(snow.texture ? 1 : flake_cells(snow.per_sprite));
  const auto cells = static_cast<std::uint64_t>(snow.columns) * snow.rows;
  for (std::uint64_t i = 0; i < shown_count(sprites, now.share); ++i) {
    const auto own = [&](const Vec2f& range, std::uint64_t key) {
      return chance(range, {now.seed, snow_stream, i, key});
    };
    const Vec3d velocity =
        now.wind - Vec3d{0, static_cast<double>(snow.speed) * own({0.7F, 1.3F}, 3), 0};
    const auto [x, z] = sin_cos_degrees(own({0, 360}, 4) + own({90, 240}, 5) * now.seconds);
    const Vec3d travelled =
        velocity * now.seconds + Vec3d{x, 0, z} * static_cast<double>(snow.flutter);
    const Vec3d place = fallen_place(snow, travelled, snow_stream, i, now);

    const auto cell = static_cast<int>(
        static_cast<std::uint64_t>(own({0, 1}, 6) * static_cast<double>(cells) +
                                   now.seconds * static_cast<double>(snow.flip_rate)) %
        cells);
    const Vec2f step{1 / to_float(snow.columns), 1 / to_float(snow.rows)};
    const Vec2f corner{to_float(cell % snow.columns) * step.x,
                       to_float(cell / snow.columns) * step.y};
    const double reach = static_cast<double>(side / 2) * own({0.6F, 1.2F}, 7);
    // Turned, so that sprites of several flakes do not all show one pattern.
    const auto [sine, cosine] = sin_cos_degrees(snow.per_sprite > 1 ? own({0, 360}, 8) : 0);
    const Vec3d right = as<double>(now.camera.right) * reach;
    const Vec3d up = as<double>(now.camera.up) * reach;
    add_sprite({place,
                right * cosine + up * sine,
                up * cosine - right * sine,
                clear_of_lens(place, now.camera),
                {corner.x, corner.y, corner.x + step.x, corner.y + step.y}},
               mesh);
  }
  return mesh;
}

}  // namespace assay
