#pragma once

#include "materials/toon.hpp"

namespace assay {

struct Cloth : Toon {
  static constexpr std::string_view type = "cloth";

  /// A second normal map, usually tiled. Each group gates and scales it.
  TextureSlot detail_texture;

  void declare(auto& key) {
    Toon::declare(key);
    key("detail_texture", detail_texture, data_map);
  }
};

/// Both maps share the tangent frame of the base map's UVs, if there is one. Their slopes add up.
template <Number T>
Vec3<T> cloth_normal(const Cloth& cloth, const T& detail_strength, const Fragment<T>& fragment,
                     const Uniforms& uniforms, Tracer<T>& trace) {
  const NormalMap& map = cloth.normal_map;
  if (!cloth.detail_texture) return mapped_normal(map, fragment, uniforms, trace);
  const Vec3<T> base =
      map.texture
          ? unpack_normal(map.texture.read(fragment.uvs, uniforms.profile, trace), T(map.strength))
          : Vec3<T>{0.0F, 0.0F, 1.0F};
  const Vec3<T> detail =
      unpack_normal(cloth.detail_texture.read(fragment.uvs, uniforms.profile, trace), T(1.0F));
  trace("detail_normal", detail);
  const TextureSlot& placed = map.texture ? map.texture : cloth.detail_texture;
  const TangentFrame<T> frame = tangent_frame(fragment.position, normalize(fragment.normal),
                                              placed.place(fragment.uvs), uniforms.derivatives);
  return frame.to_world({base.x + detail.x * detail_strength, base.y + detail.y * detail_strength,
                         base.z * lerp(T(1.0F), detail.z, saturate(detail_strength))});
}

template <Number T>
Surface<T> shade(const Cloth& cloth, const Fragment<T>& fragment, const Uniforms& uniforms,
                 Tracer<T>& trace) {
  const Control<T> control = read_control(cloth.control_map, fragment, uniforms, trace);
  const Vec3<T> normal = cloth_normal(cloth, control.detail_strength, fragment, uniforms, trace);
  trace("normal", normal);
  return shade_toon(cloth, control, normal, fragment, uniforms, trace);
}

}  // namespace assay
