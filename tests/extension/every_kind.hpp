// Uses each way in that the example does not: a replaced material, lighting and final, and added
// stages. With its defaults, only the lighting changes the picture.
#pragma once

#include "materials/body.hpp"
#include "materials/screen_stage.hpp"

namespace every_kind {

using namespace assay;

struct DimmedBody : Body {
  static constexpr int version = 3;
  float gain = 1;

  void declare(auto& key) {
    Body::declare(key);
    key("gain", gain, unit_range);
  }
};

template <Number T>
Surface<T> shade(const DimmedBody& body, const Fragment<T>& fragment, const Uniforms& uniforms,
                 Tracer<T>& trace) {
  Surface<T> surface = shade(static_cast<const Body&>(body), fragment, uniforms, trace);
  surface.albedo = with_alpha(surface.albedo.rgb() * body.gain, surface.albedo.a);
  return surface;
}

struct PlainLighting : ScreenStage {
  static constexpr std::string_view name = "lighting";
  bool too_early = false;

  void declare(auto& key) { key("too_early", too_early); }
};

template <Number T>
Vec3<T> shade(const PlainLighting& stage, const Screen<T>& screen, Tracer<T>& trace) {
  if (stage.too_early) return grey(screen.motion().x);
  const auto covered = trace.branch("covered", screen.stencil(0xFF) > 0.0F);
  const T sun = screen.sunlight(screen.position(), screen.normal());
  return select(covered, lerp(screen.aux().rgb(), screen.albedo().rgb(), sun), grey(T(0.25F)));
}

struct Shift : ScreenStage {
  static constexpr std::string_view name = "shift";
  static constexpr std::string_view before = "edge";
  int right = 0;
  int down = 0;

  void declare(auto& key) {
    key("right", right, Limits{-100, 100});
    key("down", down, Limits{-100, 100});
  }
};

template <Number T>
Vec3<T> shade(const Shift& shift, const Screen<T>& screen, Tracer<T>& /*trace*/) {
  return screen.color(-shift.right, -shift.down);
}

struct Warp : ScreenStage {
  static constexpr std::string_view name = "warp";
  static constexpr std::string_view before = "final";
  float right = 0;
  TextureSlot mask;

  void declare(auto& key) {
    key("right", right, Limits{-100, 100});
    key("mask", mask, data_table);
  }
};

template <Number T>
Vec3<T> shade(const Warp& warp, const Screen<T>& screen, Tracer<T>& trace) {
  const Vec2<T> uv = screen.uv();
  const Vec3<T> color =
      warp.right == 0 ? screen.color()
                      : screen.color_at({uv.x - warp.right / to_float(screen.size().width), uv.y});
  return warp.mask ? color * warp.mask.look_up(uv, screen.uniforms().profile, trace).r : color;
}

struct Inspect : ScreenStage {
  static constexpr std::string_view name = "inspect";
  static constexpr std::string_view before = "final";
  bool bytes = false;

  void declare(auto& key) { key("bytes", bytes); }
};

template <Number T>
Vec3<T> shade(const Inspect& inspect, const Screen<T>& screen, Tracer<T>& trace) {
  trace("pixel", screen.pixel());
  if (!inspect.bytes) return screen.color();
  return {screen.category(0x3F), screen.flags(0xFF) + screen.scalar(), screen.distance()};
}

struct Exposed : ScreenStage {
  static constexpr std::string_view name = "final";
  float gain = 1;

  void declare(auto& key) { key("gain", gain, not_negative); }
};

template <Number T>
Vec3<T> shade(const Exposed& exposed, const Screen<T>& screen, Tracer<T>& /*trace*/) {
  return screen.color() * exposed.gain;
}

}  // namespace every_kind
