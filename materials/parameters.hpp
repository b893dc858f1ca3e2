// A struct of parameters lists them once, in `declare(key)`, as `key(name, member, details...)`.
// Reading, animation and export are each a `key` that visits that list.
#pragma once

#include <array>
#include <memory>
#include <optional>

#include "core/hints.hpp"
#include "core/sampler.hpp"

namespace assay {

/// The values that a number, or each component of a vector, may take. Both ends are allowed.
struct Limits {
  float low;
  float high;
};

inline constexpr Limits unit_range{0, 1};
inline constexpr Limits signed_unit_range{-1, 1};
inline constexpr Limits any_number{-1e9F, 1e9F};
inline constexpr Limits not_negative{0, 1e9F};
inline constexpr Limits any_float{-3e38F, 3e38F};
/// Up to the largest half float.
inline constexpr Limits radiance_range{0, 65504};

enum class Channel { r, g, b, a };

constexpr std::array<std::string_view, 4> names_of(Channel /*unused*/) {
  return {"r", "g", "b", "a"};
}

template <class T>
T channel_of(const Rgba<T>& texel, Channel channel) {
  return std::array{texel.r, texel.g, texel.b, texel.a}[static_cast<std::size_t>(channel)];
}

/// How a texture's file is read, unless the scene says otherwise.
struct TextureUse {
  bool srgb;
  Wrap wrap;
  /// Looked up by a computed value, so it has no mips and does not move with the mesh's UVs.
  bool table;
};

inline constexpr TextureUse color_map{true, Wrap::repeat, false};
inline constexpr TextureUse data_map{false, Wrap::repeat, false};
inline constexpr TextureUse color_decal{true, Wrap::clamp, false};
inline constexpr TextureUse data_decal{false, Wrap::clamp, false};
inline constexpr TextureUse color_table{true, Wrap::clamp, true};
inline constexpr TextureUse data_table{false, Wrap::clamp, true};
inline constexpr TextureUse tiled_color_table{true, Wrap::repeat, true};
inline constexpr TextureUse tiled_data_table{false, Wrap::repeat, true};

inline Sampler default_sampler(const TextureUse& use) {
  return {.mip_filter = use.table ? MipFilter::none : MipFilter::linear,
          .wrap_u = use.wrap,
          .wrap_v = use.wrap};
}

/// The second filter and the second wrap mode default to the first.
void declare_sampler(auto& key, Sampler& sampler) {
  const Sampler before = sampler;
  key("filter", sampler.mag_filter);
  if (sampler.mag_filter != before.mag_filter) sampler.min_filter = sampler.mag_filter;
  key("min_filter", sampler.min_filter);
  key("mip_filter", sampler.mip_filter);
  key("mip_bias", sampler.mip_bias, Limits{-16, 16});
  key("wrap", sampler.wrap_u);
  if (sampler.wrap_u != before.wrap_u) sampler.wrap_v = sampler.wrap_u;
  key("wrap_v", sampler.wrap_v);
}

/// Two rows, applied to (u, v, 1).
using UvTransform = std::array<Vec3f, 2>;

/// Scales, turns counter-clockwise about (0, 0), and then moves, as glTF does.
inline UvTransform uv_transform(const Vec2f& offset, float radians, const Vec2f& scale) {
  const float sine = sin(radians);
  const float cosine = cos(radians);
  return {{{cosine * scale.x, sine * scale.y, offset.x},
           {-sine * scale.x, cosine * scale.y, offset.y}}};
}

/// Turns a point about the origin, by any number of degrees.
template <class T>
Vec2<T> rotate(const Vec2<T>& point, float degrees) {
  const float radians = (degrees - 360 * floor(degrees / 360)) * (pi / 180);
  const T error = wave_error + abs(degrees) * 0x1p-27F;
  const T sine = give_or_take(T(sin(radians)), error);
  const T cosine = give_or_take(T(cos(radians)), error);
  return {point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

/// A texture, and where it lies on a mesh. It may be empty.
struct TextureSlot {
  std::shared_ptr<const Texture> texture;
  int uv_set = 0;
  std::optional<UvTransform> transform = std::nullopt;

  explicit operator bool() const { return texture != nullptr; }

  template <Number T>
  [[nodiscard]] Vec2<T> place(const Vec4<T>& uvs) const {
    const Vec2<T> uv = uv_set == 0 ? Vec2<T>{uvs.x, uvs.y} : Vec2<T>{uvs.z, uvs.w};
    if (!transform) return uv;
    const auto row = [&](const Vec3f& r) { return uv.x * r.x + uv.y * r.y + r.z; };
    return {row(transform->front()), row(transform->back())};
  }

  /// White if the slot is empty, as with `read_at` and `look_up`.
  template <Number T>
  [[nodiscard]] Rgba<T> read(const Vec4<T>& uvs, const Profile& profile, Tracer<T>& trace) const {
    if (!texture) return {1.0F, 1.0F, 1.0F, 1.0F};
    return read_placed(place(uvs), profile, trace);
  }

  /// Reads at a computed place.
  template <Number T>
  [[nodiscard]] Rgba<T> read_at(const Vec2<T>& at, const Profile& profile, Tracer<T>& trace) const {
    return read(Vec4<T>{at.x, at.y, at.x, at.y}, profile, trace);
  }

  /// Reads the base level at a computed place.
  template <Number T>
  [[nodiscard]] Rgba<T> look_up(const Vec2<T>& at, const Profile& profile, Tracer<T>& trace) const {
    if (!texture) return {1.0F, 1.0F, 1.0F, 1.0F};
    return look_up_placed(place(Vec4<T>{at.x, at.y, at.x, at.y}), profile, trace);
  }

  template <Number T>
  [[nodiscard]] Rgba<T> read_placed(const Vec2<T>& uv, const Profile& profile,
                                    Tracer<T>& trace) const {
    Rgba<T> texel = sample(*texture, uv, profile, trace);
    trace.read(this, *texture, uv, false, texel);
    return texel;
  }

  template <Number T>
  [[nodiscard]] Rgba<T> look_up_placed(const Vec2<T>& uv, const Profile& profile,
                                       Tracer<T>& trace) const {
    Rgba<T> texel = sample_level(*texture, uv, T(0.0F), profile, trace);
    trace.read(this, *texture, uv, true, texel);
    return texel;
  }
};

}  // namespace assay
