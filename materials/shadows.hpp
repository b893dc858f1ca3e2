// Where the shadow maps lie in the world, and how they are read.
#pragma once

#include "core/tracer.hpp"
#include "materials/parameters.hpp"

namespace assay {

inline constexpr Size scene_shadow_size{4096, 2048};
inline constexpr Size character_shadow_size{2048, 2048};
/// The atlas holds two rows of two.
inline constexpr Size cascade_size{2048, 1024};

/// The sun's orthographic view of some part of the world.
struct ShadowView {
  Mat4f world_to_clip = identity_mat4f;
  /// Metres that a lookup moves along the normal, so that a surface does not shade itself.
  float normal_offset = 0;

  void declare(auto& key) {
    key.require({"world_to_clip"});
    key("world_to_clip", world_to_clip, any_float);
    key("normal_offset", normal_offset, any_float);
  }
};

/// Serves the points inside its sphere that no earlier cascade does.
struct Cascade {
  ShadowView view;
  Vec3f centre{0, 0, 0};
  float radius = 0;

  void declare(auto& key) {
    view.declare(key);
    key.require({"centre", "radius"});
    key("centre", centre, any_float);
    key("radius", radius, any_float);
  }
};

struct ShadowLayout {
  std::array<Cascade, 4> cascades;
  ShadowView character;
  float constant_bias = 0;
  float slope_bias = 0;

  void declare(auto& key) {
    key.require({"cascades", "character"});
    key("cascades", cascades);
    key("character", character);
    key("constant_bias", constant_bias, any_number);
    key("slope_bias", slope_bias, any_number);
  }
};

struct ShadowMaps {
  const ShadowLayout& layout;
  const Image& scene;
  const Image& character;
};

inline constexpr Sampler shadow_sampler{
    .mip_filter = MipFilter::none, .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp};

/// u, v and depth.
template <Number T>
Vec3<T> shadow_coordinates(const ShadowView& view, const Vec3<T>& position, const Vec3<T>& normal) {
  const Vec4<T> clip = transform_point(view.world_to_clip, position + normal * view.normal_offset);
  return {clip.x * 0.5F + 0.5F, clip.y * 0.5F + 0.5F, clip.z};
}

/// In the atlas. A point in no cascade gets depth 0, which nothing shades.
template <Number T>
Vec3<T> cascade_coordinates(const ShadowLayout& layout, const Vec3<T>& position,
                            const Vec3<T>& normal, Tracer<T>& trace) {
  Vec3<T> coordinates = grey(T(0.0F));
  T chosen = 4.0F;
  for (int index = 0; index < 4 && any(chosen > 3.5F); ++index) {
    const auto scope = trace.group("", chosen > 3.5F);
    const Cascade& cascade = layout.cascades[index];
    const Vec3<T> offset = position - as<T>(cascade.centre);
    const auto serves =
        trace.branch("in_cascade", dot(offset, offset) < cascade.radius * cascade.radius) &
        (chosen > 3.5F);
    if (!any(serves)) continue;
    const Vec3<T> own = shadow_coordinates(cascade.view, position, normal);
    const Vec3<T> in_atlas{(own.x + to_float(index % 2)) * 0.5F,
                           (own.y + to_float(index / 2)) * 0.5F, own.z};
    coordinates = select(serves, in_atlas, coordinates);
    chosen = select(serves, T(to_float(index)), chosen);
  }
  trace("cascade", chosen);
  return coordinates;
}

/// The share of a bilinear read's taps that the sun reaches.
template <Number T>
T compare_depth(const Image& map, const Vec3<T>& at, const Profile& profile, Tracer<T>& trace) {
  const T share = sample_compare(map, shadow_sampler, Vec2<T>{at.x, at.y}, at.z, profile, trace);
  trace.compare(map, shadow_sampler, at, share);
  return share;
}

/// The mean of four comparison samples, half a texel away along each diagonal.
template <Number T>
T filter_shadow(const Image& map, const Vec3<T>& at, const Profile& profile, Tracer<T>& trace) {
  const float across = 0.5F / to_float(map.size().width);
  const float down = 0.5F / to_float(map.size().height);
  const Vec2<T> low{at.x - across, at.y - down};
  const Vec2<T> high{at.x + across, at.y + down};
  std::array<T, 4> shares;
  if constexpr (std::is_same_v<T, Lanes>) {
    shares = sample_compare_square(map, shadow_sampler, low, high, at.z, profile);
    trace.reads += shares.size();
  } else {
    shares = at_corners(low, high, [&](const Vec2<T>& uv) {
      return compare_depth(map, Vec3<T>{uv.x, uv.y, at.z}, profile, trace);
    });
  }
  return (shares[0] + shares[1] + shares[2] + shares[3]) * 0.25F;
}

/// The share of the sun that reaches a point, past everything.
template <Number T>
T scene_sunlight(const ShadowMaps& maps, const Vec3<T>& position, const Vec3<T>& normal,
                 const Profile& profile, Tracer<T>& trace) {
  return filter_shadow(maps.scene, cascade_coordinates(maps.layout, position, normal, trace),
                       profile, trace);
}

/// The share that gets past the characters, for a point on one of them.
template <Number T>
T character_sunlight(const ShadowMaps& maps, const Vec3<T>& position, const Vec3<T>& normal,
                     const Profile& profile, Tracer<T>& trace) {
  return filter_shadow(maps.character, shadow_coordinates(maps.layout.character, position, normal),
                       profile, trace);
}

}  // namespace assay
