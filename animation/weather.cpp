#include "animation/weather.hpp"

#include <algorithm>

#include "animation/precipitation.hpp"
#include "animation/weather_maps.hpp"
#include "core/float_mode.hpp"

namespace assay {
namespace {

Scenery sprite_material(const Sprites& sprites, const TextureSlot& texture) {
  Scenery material;
  material.unlit = true;
  material.alpha_mode = AlphaMode::blend;
  material.cull = Cull::none;
  material.color = sprites.color;
  material.alpha = sprites.opacity;
  material.color_texture = sprites.texture ? sprites.texture : texture;
  return material;
}

/// A stage that the scene has turned on by itself stays on.
template <class Layer>
void turn_on(const WeatherMix::Part& part, float frame_rate, Layer& layer) {
  if (!layer.runs()) layer.since = static_cast<float>(part.since) / frame_rate;
  layer.amount = max(layer.amount, part.share);
}

/// Whoever has turned them on.
void complete_layers(Clouds& clouds, RainSheet& sheet) {
  if (sheet.runs() && !sheet.texture) sheet.texture = rain_sheet_map();
  if (clouds.runs() && !clouds.texture) clouds.texture = cloud_map();
  for (const CloudPrecision& own :
       {clouds.precision, clouds.right_half.value_or(clouds.precision)}) {
    if (own.planes.x >= own.planes.y) fail(R"(/stages/clouds: "planes" must be near, then far)");
  }
}

void thicken(const Fog& target, float share, Fog& fog) {
  // Fog that is not there has no colour or start to blend from.
  const float own = fog.density > 0 ? share : 1;
  fog = {lerp(fog.color, target.color, own), lerp(fog.start, target.start, own),
         lerp(fog.density, target.density, share)};
}

}  // namespace

WeatherMix weather_at(std::span<const WeatherChange> timeline, int frame) {
  WeatherMix mix;
  WeatherState state = WeatherState::clear;
  mix[state].share = 1;
  for (const WeatherChange& change : timeline) {
    if (std::cmp_greater(change.frame, frame)) break;
    if (change.state == state) continue;
    const std::uint32_t passed = frame - change.frame;
    const float share =
        passed >= change.blend ? 1 : static_cast<float>(passed) / static_cast<float>(change.blend);
    mix[state].share = 1 - share;
    state = change.state;
    mix[state] = {share, change.frame};
  }
  return mix;
}

WeatherManager::WeatherManager(const Scene& scene)
    : weather_(scene.weather),
      seed_(scene.simulations.seed),
      frame_rate_(scene.frame_rate),
      object_(static_cast<std::uint32_t>(scene.objects.size())) {
  const DefaultFloatMode float_mode;
  const Snow& snow = weather_.snow;
  if (!snow.texture && snow.columns * snow.rows > 1) {
    fail(R"(/weather/snow: "columns" and "rows" need a "texture")");
  }
  if (std::ranges::count(weather_.timeline, WeatherState::snow, &WeatherChange::state) > 0) {
    flakes_ = flake_map(snow.per_sprite);
  }
}

Wind WeatherManager::wind(const Wind& own, int number) const {
  const float share = 1 - weather_at(weather_.timeline, number)[WeatherState::clear].share;
  if (share == 0) return own;
  const Vec3f sum = normalize(own.direction) * own.strength +
                    Vec3f{weather_.wind.x, 0, weather_.wind.y} * (weather_.sway * share);
  return {sum, sqrt(dot(sum, sum))};
}

std::vector<Draw> WeatherManager::apply(const Vec3d& character, Frame& frame) const {
  using enum WeatherState;
  const WeatherMix mix = weather_at(weather_.timeline, frame.number);
  const Vec3f wind{weather_.wind.x, 0, weather_.wind.y};

  auto& clouds = std::get<Clouds>(frame.stages.all);
  if (mix[cloudy].share > 0) {
    turn_on(mix[cloudy], frame_rate_, clouds);
    clouds.velocity = clouds.velocity + weather_.wind;
  }
  auto& sheet = std::get<RainSheet>(frame.stages.all);
  if (mix[rain_sheet].share > 0) {
    turn_on(mix[rain_sheet], frame_rate_, sheet);
    sheet.slant += dot(wind, frame.camera.right) / weather_.rain.speed;
  }
  complete_layers(clouds, sheet);
  if (const float gloom = mix[overcast].share + mix[rain].share; gloom > 0) {
    frame.final.tint = frame.final.tint * lerp(grey(1.0F), weather_.tint, saturate(gloom));
  }

  std::vector<Draw> draws;
  const auto add = [&](const char* name, Mesh mesh, const Scenery& material) {
    if (mesh.triangles.empty()) return;
    Draw& draw = draws.emplace_back();
    draw.object_name = "weather";
    draw.material_name = name;
    draw.object = object_;
    draw.mesh = std::make_shared<const Mesh>(std::move(mesh));
    draw.material = frame.materials.size();
    frame.materials.emplace_back(material);
  };
  const auto moment = [&](WeatherState state) {
    return WeatherMoment{frame.camera, frame.number / static_cast<double>(frame_rate_), seed_,
                         as<double>(wind), mix[state].share};
  };
  if (mix[rain].share > 0) {
    add("ripples", rain_ripples(weather_.ripples, character, moment(rain)),
        sprite_material(weather_.ripples, ripple_map()));
    add("rain", rain_streaks(weather_.rain, moment(rain)),
        sprite_material(weather_.rain, streak_map()));
  }
  if (mix[snow].share > 0) {
    thicken(weather_.snow.fog, mix[snow].share, frame.lighting.fog);
    add("snow", snow_flakes(weather_.snow, moment(snow)), sprite_material(weather_.snow, flakes_));
  }
  return draws;
}

}  // namespace assay
