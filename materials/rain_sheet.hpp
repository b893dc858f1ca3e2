// The cheap form of rain: one scrolling layer and the lightning, added to the picture.
#pragma once

#include "materials/screen_stage.hpp"
#include "materials/scroll.hpp"

namespace assay {

struct RainSheet : ScreenStage {
  static constexpr std::string_view name = "rain_sheet";
  static constexpr std::string_view before = "final";

  float amount = 0;
  /// The scene's time at which it came on.
  float since = 0;
  ScrollClock clock;
  TextureSlot texture;
  /// In the picture's height.
  float tiles = 1.5F;
  /// Tiles a second, downwards.
  float speed = 2.7F;
  /// To the right, for each unit down.
  float slant = 0;
  float intensity = 0.3F;
  Vec3f thunder{0, 0, 0};

  void declare(auto& key) {
    key("amount", amount, unit_range);
    key("since", since, any_number);
    clock.declare(key);
    key("texture", texture, tiled_color_table);
    key("tiles", tiles, Limits{1e-3F, 1000});
    key("speed", speed, Limits{-1000, 1000});
    key("slant", slant, any_number);
    key("intensity", intensity, radiance_range);
    key("thunder", thunder, radiance_range);
  }

  [[nodiscard]] bool runs() const { return amount > 0; }
};

template <Number T>
Vec3<T> shade(const RainSheet& sheet, const Screen<T>& screen, Tracer<T>& trace) {
  const Uniforms& uniforms = screen.uniforms();
  const float density = sheet.tiles / to_float(screen.size().height);
  const Vec2<T> place =
      (screen.pixel() + Vec2<T>{0.5F, 0.5F}) * give_or_take(T(density), T(density * 0x1p-21F));
  const T fallen = scrolled(T(sheet.speed), sheet.clock.after(uniforms.time - sheet.since));
  const Vec2<T> uv{place.x - place.y * sheet.slant, place.y - fallen};
  trace("sheet_uv", uv);
  const Rgba<T> texel = sheet.texture.look_up(uv, uniforms.profile, trace);
  const Vec3<T> rain = texel.rgb() * (texel.a * sheet.intensity) + as<T>(sheet.thunder);
  trace("rain", rain);
  return screen.color() + rain * T(sheet.amount);
}

}  // namespace assay
