#include "tests/same_bits/still_life.hpp"
#include "tests/support/random.hpp"

namespace assay::test {
namespace {

/// Slopes with noise on them, in sides that do not halve evenly.
TextureSlot mottled(Random& random, const TextureUse& use, Format format) {
  Image image(format, {23, 14});
  for (int y = 0; y < 14; ++y) {
    for (int x = 0; x < 23; ++x) {
      const float across = to_float(x) / 32;
      const float down = to_float(y) / 20;
      image.store(x, y,
                  {across + random.between(0, 0.3F), down + random.between(0, 0.3F),
                   random.between(0.6F, 1), 0.7F - across + random.between(0, 0.3F)});
    }
  }
  return {std::make_shared<Texture>(std::move(image), default_sampler(use))};
}

}  // namespace

std::vector<Material> still_life_materials() {
  Random random(17);
  const auto map = [&](const TextureUse& use) {
    return mottled(random, use, use.srgb ? Format::rgba8_srgb : Format::rgba8);
  };

  Scenery ground;
  ground.color_texture = map(color_map);
  ground.color_texture.transform = uv_transform({0.1F, 0.2F}, 0.4F, {9, 9});
  ground.normal_map = {map(data_map), 0.3F};
  ground.light_map.texture = mottled(random, data_map, Format::rgba16f).texture;
  ground.reflectance = 0.1F;
  ground.cast_shadow = false;

  Scenery lace;
  lace.color_texture = map(color_map);
  lace.alpha_mode = AlphaMode::mask;
  lace.cull = Cull::none;
  lace.emission = {2, 0.5F, 0};
  lace.emission_texture = map(color_map);

  Body body;
  body.color = {1, 0.8F, 0.7F};
  body.shade_texture = map(color_map);
  body.matcap_texture = map(color_table);
  body.matcap_color = {0.2F, 0.1F, 0.1F};
  body.rim.color = {0.4F, 0.4F, 0.2F};
  body.outline.width = 0.04F;
  body.outline.width_texture = map(data_map);

  Cloth cloth;
  cloth.color_texture = map(color_map);
  cloth.normal_map.texture = map(data_map);
  cloth.detail_texture = map(data_map);
  cloth.control_map.texture = map(data_map);
  cloth.terminator.ramp = map(color_table);
  cloth.metal_texture = map(color_table);
  cloth.metal_threshold = 0.6F;
  cloth.specular_ramp = map(color_table);
  cloth.outline.width = 0.01F;
  cloth.outline.unit = WidthUnit::screen;
  cloth.outline.surface_mix = 0.5F;
  cloth.outline.color = {0.4F, 0.1F, 0.1F};

  Face face;
  face.color = {1, 0.85F, 0.75F};
  face.sdf = mottled(random, data_decal, Format::rgba16);
  face.mirror = 0;
  face.steepness = 20;
  face.control_map.texture = map(data_map);
  face.expression.atlas = map(color_map);
  face.expression.columns = 2;
  face.expression.second_index = 1;
  face.expression.speed = 40;

  Eye eye;
  eye.color_texture = map(color_map);
  eye.ramp = map(data_table);
  eye.matcap.texture = map(color_table);
  eye.matcap.strength = 0.2F;
  for (std::size_t i = 0; i < eye.layers.size(); ++i) {
    eye.layers[i] = {.texture = map(color_map),
                     .blend = static_cast<LayerBlend>(i),
                     .opacity = 0.5F,
                     .speed = 25,
                     .oscillation = {0.1F, 0},
                     .convert = i == 0};
  }

  Hair hair;
  hair.color = {0.7F, 0.3F, 0.1F};
  hair.control_map.texture = map(data_map);
  hair.temporal = Temporal::responsive;

  Socks socks;
  socks.color = {0.1F, 0.1F, 0.2F};
  socks.sheerness = 0.5F;
  socks.sheen_color = {0.5F, 0.5F, 0.5F};
  socks.fade = 0.7F;

  TwoMap toon;
  toon.shade_texture = map(color_map);
  toon.glow_texture = map(data_map);
  toon.mask_layers[0] = {.mask = map(data_map), .opacity = 0.8F, .color_texture = map(color_map)};

  HumanEye eyeball;
  eyeball.iris.texture = map(color_decal);
  eyeball.iris.radius = 0.4F;
  eyeball.vein_texture = map(data_decal);
  eyeball.eyelids.sharpness = {1, 2};

  Mouth mouth;
  mouth.lips = {{{-4, 1, 2}, {-1, 3, 2}, {1, 3, 2}, {4, 1, 2}, {1, 0, 2}, {-1, 0.5F, 2}}};

  Glass glass;
  glass.refraction = map(data_table);
  glass.environment = map(tiled_color_table);
  glass.side = 8;

  Body veil;
  veil.color_texture = map(color_map);
  veil.alpha_mode = AlphaMode::blend;
  veil.cull = Cull::none;

  Scenery glow;
  glow.color = {0.6F, 0.3F, 0.1F};
  glow.unlit = true;
  glow.alpha_mode = AlphaMode::add;

  return {ground, lace, body,    cloth, face,  eye,  hair,
          socks,  toon, eyeball, mouth, glass, veil, glow};
}

ScreenStages still_life_stages() {
  Random random(18);
  ScreenStages stages;
  std::get<LinearDepth>(stages.all).enabled = true;
  std::get<ObjectId>(stages.all).enabled = true;
  auto& clouds = std::get<Clouds>(stages.all);
  clouds.amount = 0.8F;
  clouds.texture = mottled(random, tiled_data_table, Format::rgba16);
  clouds.size = 3;
  clouds.velocity = {2, -1};
  clouds.right_half = {.clock = {1e5F, 0}, .mantissa_bits = 7, .depth_bits = 12};
  auto& sheet = std::get<RainSheet>(stages.all);
  sheet.amount = 0.5F;
  sheet.texture = mottled(random, tiled_color_table, Format::rgba8_srgb);
  sheet.slant = 0.2F;
  return stages;
}

}  // namespace assay::test
