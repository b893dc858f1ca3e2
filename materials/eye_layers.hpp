// The moving layers that are painted over a pupil.
#pragma once

#include "materials/surface.hpp"

namespace assay {

enum class LayerBlend { add, multiply, overlay };

constexpr std::array<std::string_view, 3> names_of(LayerBlend /*unused*/) {
  return {"add", "multiply", "overlay"};
}

struct EyeLayer {
  TextureSlot texture;
  Vec3f color{1, 1, 1};
  LayerBlend blend = LayerBlend::add;
  float opacity = 1;
  /// From 0, on the eye's surface, to 1, in the bowl with the pupil.
  float depth = 1;
  /// UV units a second.
  Vec2f scroll{0, 0};
  /// Degrees, and degrees a second.
  float angle = 0;
  float speed = 0;
  /// The reach of a sine wave in UV units, and its cycles a second.
  Vec2f oscillation{0, 0};
  float frequency = 1;
  /// Takes the texture's colour through `approximate_linear`.
  bool convert = false;

  void declare(auto& key) {
    key("texture", texture, color_map);
    key("color", color, radiance_range);
    key("blend", blend);
    key("opacity", opacity, unit_range);
    key("depth", depth, unit_range);
    key("scroll", scroll, Limits{-1000, 1000});
    key("angle", angle, Limits{-1e5F, 1e5F});
    key("speed", speed, Limits{-1e5F, 1e5F});
    key("oscillation", oscillation, signed_unit_range);
    key("frequency", frequency, Limits{0, 1000});
    key("convert", convert);
  }
};

/// The v of each layer's curve in the ramp.
inline constexpr std::array<float, 3> layer_ramp_rows{0.875F, 0.625F, 0.375F};

/// A cubic that stands in for sRGB decoding.
template <Number T>
T approximate_linear(const T& c) {
  return ((0.305306F * c + 0.682171F) * c + 0.012523F) * c;
}

template <Number T>
Vec2<T> layer_uv(const EyeLayer& layer, const Vec2<T>& uv, const Vec2f& centre, float time) {
  const float cycles = layer.frequency * time;
  const T wave = give_or_take(T(sin(fraction(cycles) * (2 * pi))), T(wave_error + cycles * 1e-6F));
  return rotate(uv - as<T>(centre), layer.angle + layer.speed * time) +
         (as<T>(centre) + as<T>(layer.scroll) * time + as<T>(layer.oscillation) * wave);
}

template <Number T>
Vec3<T> blend_layer(LayerBlend blend, const Vec3<T>& below, const Vec3<T>& layer) {
  if (blend == LayerBlend::add) return below + layer;
  if (blend == LayerBlend::multiply) return below * layer;
  const auto overlay = [](const T& a, const T& b) {
    return select(a < 0.5F, 2.0F * a * b, 1.0F - 2.0F * (1.0F - a) * (1.0F - b));
  };
  return {overlay(below.x, layer.x), overlay(below.y, layer.y), overlay(below.z, layer.z)};
}

}  // namespace assay
