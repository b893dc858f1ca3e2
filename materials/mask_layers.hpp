// Coats of colour that any material can stack on its own, each through a mask.
#pragma once

#include "materials/parameters.hpp"

namespace assay {

struct MaskLayer {
  /// Without one, it covers everything.
  TextureSlot mask;
  Channel channel = Channel::r;
  /// 1, but 0 for a layer that has no texture and is white, as an absent one is.
  std::optional<float> opacity;
  Vec3f color{1, 1, 1};
  TextureSlot color_texture;
  bool multiply = false;

  void declare(auto& key) {
    key("mask", mask, data_map);
    key("channel", channel);
    key("opacity", opacity, unit_range);
    key("color", color, unit_range);
    key("color_texture", color_texture, color_map);
    key("multiply", multiply);
  }

  [[nodiscard]] float strength() const {
    return opacity.value_or(mask || color_texture || color != Vec3f{1, 1, 1} ? 1.0F : 0.0F);
  }
};

/// From the bottom up.
using MaskLayers = std::array<MaskLayer, 3>;

template <Number T>
ASSAY_OUT_OF_LINE Vec3<T> under_layer(const MaskLayer& layer, const Vec3<T>& below,
                                      const Vec4<T>& uvs, const Profile& profile,
                                      Tracer<T>& trace) {
  const auto scope = trace.group("mask_layer");
  const T cover =
      channel_of(layer.mask.read(uvs, profile, trace), layer.channel) * layer.strength();
  const Vec3<T> paint = layer.color_texture.read(uvs, profile, trace).rgb() * as<T>(layer.color);
  trace("layer_cover", cover);
  return layer.multiply ? below * lerp(grey(T(1.0F)), paint, cover) : lerp(below, paint, cover);
}

template <Number T>
Vec3<T> layered(const MaskLayers& layers, Vec3<T> color, const Vec4<T>& uvs, const Profile& profile,
                Tracer<T>& trace) {
  for (const MaskLayer& layer : layers) {
    if (layer.strength() > 0) color = under_layer(layer, color, uvs, profile, trace);
  }
  return color;
}

}  // namespace assay
