#include "animation/weather_maps.hpp"

#include "animation/chance.hpp"

namespace assay {
namespace {

TextureSlot painted(Size size, const TextureUse& use, const auto& color) {
  Image image(use.srgb ? Format::rgba8_srgb : Format::rgba16, size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      image.store(x, y,
                  color(Vec2f{(to_float(x) + 0.5F) / to_float(size.width),
                              (to_float(y) + 0.5F) / to_float(size.height)}));
    }
  }
  return {std::make_shared<const Texture>(std::move(image), default_sampler(use))};
}

Rgba<float> white(float alpha) { return {1, 1, 1, alpha}; }

float by_chance(const Vec2f& range, int a, int b, int c) {
  const auto key = [](int part) { return static_cast<std::uint64_t>(part); };
  return static_cast<float>(chance(range, {key(a), key(b), key(c)}));
}

/// From -1 to 1, eased between random values on a grid of so many cells.
float value_noise(const Vec2f& uv, int cells) {
  const Vec2f place = uv * to_float(cells);
  const auto row = [&](int down) {
    const auto corner = [&](int across) {
      return by_chance({-1, 1}, cells, (to_int(place.x) + across) % cells,
                       (to_int(place.y) + down) % cells);
    };
    return lerp(corner(0), corner(1), smooth_step(0, 1, fraction(place.x)));
  };
  return lerp(row(0), row(1), smooth_step(0, 1, fraction(place.y)));
}

}  // namespace

const TextureSlot& cloud_map() {
  static const TextureSlot map = painted({256, 256}, tiled_data_table, [](const Vec2f& uv) {
    const float sum = 0.3F * value_noise(uv, 5) + 0.17F * value_noise(uv, 11) +
                      0.08F * value_noise(uv, 23) + 0.04F * value_noise(uv, 47);
    return with_alpha(grey(0.5F + sum), 1);
  });
  return map;
}

const TextureSlot& rain_sheet_map() {
  static const TextureSlot map = painted({256, 256}, tiled_color_table, [](const Vec2f& uv) {
    // Each column of texels has one streak, and most are faint.
    const int column = to_int(uv.x * 256);
    const float along =
        fraction(uv.y + by_chance({0, 1}, column, 0, 1)) / by_chance({0.1F, 0.3F}, column, 0, 2);
    const float strength = by_chance({0, 1}, column, 0, 3);
    return with_alpha(Vec3f{0.8F, 0.88F, 1},
                      along < 1 ? along * strength * strength * strength : 0);
  });
  return map;
}

const TextureSlot& streak_map() {
  static const TextureSlot map = painted({8, 32}, color_decal, [](const Vec2f& uv) {
    return white(smooth_step(0.5F, 0.15F, abs(uv.x - 0.5F)) * uv.y * smooth_step(1, 0.9F, uv.y));
  });
  return map;
}

const TextureSlot& ripple_map() {
  static const TextureSlot map = painted({64, 64}, color_decal, [](const Vec2f& uv) {
    const float reach = 2 * plane_length(uv - Vec2f{0.5F, 0.5F});
    const auto ring = [&](float radius) { return smooth_step(0.1F, 0, abs(reach - radius)); };
    return white(ring(0.86F) + 0.5F * ring(0.55F));
  });
  return map;
}

int flake_cells(int flakes) { return flakes == 1 ? 1 : 2 * flakes; }

TextureSlot flake_map(int flakes) {
  const int cells = flake_cells(flakes);
  const int side = std::max(32, static_cast<int>(std::bit_ceil(8U * cells)));
  std::vector<Vec2f> centres;
  centres.reserve(flakes);
  for (int i = 0; i < flakes; ++i) {
    const float row = floor(by_chance({0, to_float(cells)}, flakes, i, 0));
    centres.push_back({to_float(2 * i) + 0.5F, row + 0.5F});
  }
  return painted({side, side}, color_decal, [&](const Vec2f& uv) {
    float nearest = 1;
    for (const Vec2f& centre : centres) {
      nearest = min(nearest, plane_length(uv * to_float(cells) - centre));
    }
    return white(smooth_step(0.48F, 0.2F, nearest));
  });
}

}  // namespace assay
