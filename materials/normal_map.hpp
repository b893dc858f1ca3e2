// Normal maps without vertex tangents. After Schüler, "Normal mapping without precomputed
// tangents", 2006.
#pragma once

#include "materials/surface.hpp"

namespace assay {

struct NormalMap {
  TextureSlot texture;
  float strength = 1;

  void declare(auto& key) {
    key("normal_texture", texture, data_map);
    key("normal_strength", strength, Limits{-100, 100});
  }
};

/// Unit vectors. The tangent points to the texture's right, and the bitangent to its top.
template <class T>
struct TangentFrame {
  Vec3<T> tangent, bitangent, normal;

  [[nodiscard]] Vec3<T> to_world(const Vec3<T>& v) const {
    return normalize(tangent * v.x + bitangent * v.y + normal * v.z);
  }
};

/// From the quad's differences of position and UV. Where the UV does not change, only the normal
/// is left.
template <Number T>
TangentFrame<T> tangent_frame(const Vec3<T>& position, const Vec3<T>& normal, const Vec2<T>& uv,
                              Derivatives kind) {
  const Vec3<T> across = ddx(position, kind);
  const Vec3<T> dual_across = cross(ddy(position, kind), normal);
  const Vec3<T> dual_down = cross(normal, across);
  const T orientation = select(dot(across, dual_across) < 0.0F, T(-1.0F), T(1.0F));
  const auto gradient = [&](const T& value) {
    return normalize(dual_across * ddx(value, kind) + dual_down * ddy(value, kind)) * orientation;
  };
  return {gradient(uv.x), -gradient(uv.y), normal};
}

/// The map's direction in tangent space. Only red and green are read, so two-channel maps work.
template <Number T>
Vec3<T> unpack_normal(const Rgba<T>& texel, const T& strength) {
  const T x = texel.r * 2.0F - 1.0F;
  const T y = texel.g * 2.0F - 1.0F;
  return {x * strength, y * strength, sqrt(1.0F - min(x * x + y * y, T(1.0F)))};
}

template <Number T>
Vec3<T> mapped_normal(const NormalMap& map, const Fragment<T>& fragment, const Uniforms& uniforms,
                      Tracer<T>& trace) {
  const Vec3<T> normal = normalize(fragment.normal);
  if (!map.texture) return normal;
  return tangent_frame(fragment.position, normal, map.texture.place(fragment.uvs),
                       uniforms.derivatives)
      .to_world(
          unpack_normal(map.texture.read(fragment.uvs, uniforms.profile, trace), T(map.strength)));
}

}  // namespace assay
