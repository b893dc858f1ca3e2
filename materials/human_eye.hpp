// A realistic eye, which the lighting stage lights. Its first UVs are a flat projection from the
// front that the eyeball just fills, and lengths are in those units: 1 is its diameter.
#pragma once

#include "core/error.hpp"
#include "materials/character.hpp"
#include "materials/eyelids.hpp"
#include "materials/lights.hpp"

namespace assay {

struct Iris {
  /// The iris just fills it.
  TextureSlot texture;
  Vec3f color{1, 1, 1};
  float radius = 0.25F;
  /// It fades into the sclera over this much to each side.
  float limbus = 0.015F;

  void declare(auto& key) {
    key("texture", texture, color_decal);
    key("color", color, unit_range);
    key("radius", radius, Limits{0.01F, 0.5F});
    key("limbus", limbus, Limits{0.001F, 0.25F});
  }
};

/// In radii of the iris.
struct Pupil {
  float size = 0.3F;
  /// As the iris's texture has it.
  float painted_size = 0.3F;
  /// Right and up.
  Vec2f offset{0, 0};

  void declare(auto& key) {
    key("size", size, Limits{0.02F, 0.95F});
    key("painted_size", painted_size, Limits{0.02F, 0.95F});
    key("offset", offset, Limits{-0.5F, 0.5F});
  }
};

struct Cornea {
  /// From its apex to the iris.
  float height = 0.13F;
  float thickness = 0.023F;
  float index = 1.376F;
  /// Of the aqueous humour behind it.
  float humour_index = 1.336F;

  void declare(auto& key) {
    key("height", height, unit_range);
    key("thickness", thickness, unit_range);
    key("index", index, Limits{1, 3});
    key("humour_index", humour_index, Limits{1, 3});
  }
};

/// Its base colour is the sclera's.
struct HumanEye : Common {
  static constexpr std::string_view type = "human_eye";
  static constexpr std::uint8_t stencil = stencil::scenery;
  static constexpr int category() { return category::scenery; }

  Iris iris;
  Pupil pupil;
  Cornea cornea;
  Eyelids eyelids;
  /// Its red is where the veins are.
  TextureSlot vein_texture;
  Vec3f vein_color{0.6F, 0.06F, 0.05F};
  float vein_strength = 0.6F;
  float reflectance = 0.025F;
  Vec3f glint_color{1, 1, 1};
  float shininess = 800;

  void declare(auto& key) {
    Common::declare(key);
    key("iris", iris);
    key("pupil", pupil);
    key("cornea", cornea);
    key("eyelids", eyelids);
    key("vein_texture", vein_texture, data_decal);
    key("vein_color", vein_color, unit_range);
    key("vein_strength", vein_strength, unit_range);
    key("reflectance", reflectance, unit_range);
    key("glint_color", glint_color, radiance_range);
    key("shininess", shininess, Limits{0, 10000});
  }

  void follow(const Whereabouts& where, const Lighting& /*lighting*/) {
    if (where.anchors.empty()) return;
    std::array<Vec3f, 4> opening{};
    if (where.anchors.size() != opening.size()) {
      fail("a human_eye needs 4 anchors, not {}: its two corners, and its upper and lower lid",
           where.anchors.size());
    }
    for (std::size_t i = 0; i < opening.size(); ++i) {
      opening[i] = normalize(where.axes.of(where.anchors[i] - where.origin));
    }
    const auto between_corners = [&](const Vec3f& lid) {
      const Vec3f across = opening[1] - opening[0];
      return dot(lid - opening[0], across) > 0 && dot(opening[1] - lid, across) > 0;
    };
    if (!between_corners(opening[2]) || !between_corners(opening[3])) {
      fail("the first two anchors must be the eye's corners, with the other two between them");
    }
    eyelids.fit(opening);
  }
};

/// How far a ray goes right and up for each unit inwards, once in a medium of this index.
template <Number T>
Vec2<T> refracted_slope(const Vec3<T>& ray, const Vec3<T>& normal, float index) {
  const T cosine = saturate(-dot(ray, normal));
  // Snell's law, times the index.
  const Vec3<T> bent = ray - normal * (sqrt(cosine * cosine + (index * index - 1)) - cosine);
  return Vec2<T>{bent.x, bent.y} * (1.0F / max(-bent.z, T(0.1F)));
}

/// Where a point of the iris, in its radii from its middle, lies in the texture.
template <Number T>
Vec2<T> painted_place(const Pupil& pupil, const Vec2<T>& point) {
  const Vec2<T> moved = point - as<T>(pupil.offset) * saturate(1.0F - plane_length(point));
  const T reach = max(plane_length(moved), T(pupil.size));
  const float stretch = (1 - pupil.painted_size) / (1 - pupil.size);
  const T scale = stretch + (pupil.painted_size - pupil.size * stretch) / reach;
  return {0.5F + 0.5F * moved.x * scale, 0.5F - 0.5F * moved.y * scale};
}

/// `point` is on the cornea, right and up from the eye's axis. `ray` and `normal` are in its axes.
template <Number T>
Vec2<T> iris_place(const HumanEye& eye, const Vec2<T>& point, const Vec3<T>& ray,
                   const Vec3<T>& normal, Tracer<T>& trace) {
  const Cornea& cornea = eye.cornea;
  const T from_axis = plane_length(point) / eye.iris.radius;
  const T depth = cornea.height * saturate(1.0F - from_axis * from_axis);
  const Vec2<T> hit =
      point + refracted_slope(ray, normal, cornea.index) * min(depth, T(cornea.thickness)) +
      refracted_slope(ray, normal, cornea.humour_index) * max(depth - cornea.thickness, T(0.0F));
  trace("chamber_depth", depth);
  trace("iris_hit", hit);
  return painted_place(eye.pupil, hit * (1.0F / T(eye.iris.radius)));
}

/// `pow`, but 0 where that is under 2^-43, which no colour can raise to a code.
template <Number T>
T sharp_lobe(const T& cosine, float shininess) {
  const auto bright = (1.0F - cosine) * shininess < 30.0F;
  return any(bright) ? select(bright, pow(cosine, T(shininess)), T(0.0F)) : T(0.0F);
}

template <Number T>
Surface<T> shade(const HumanEye& eye, const Fragment<T>& fragment, const Uniforms& uniforms,
                 Tracer<T>& trace) {
  const Profile& profile = uniforms.profile;
  const Vec3<T> normal = normalize(fragment.normal);
  const Vec2<T> point{fragment.uvs.x - 0.5F, 0.5F - fragment.uvs.y};
  const T from_axis = plane_length(point);

  Vec3<T> color = base_color(eye, fragment, uniforms, trace).rgb();
  if (eye.vein_texture) {
    const T vein = eye.vein_texture.read(fragment.uvs, profile, trace).r * eye.vein_strength;
    color = lerp(color, as<T>(eye.vein_color), vein);
  }
  const Iris& iris = eye.iris;
  const T sclera = smooth_step(iris.radius - iris.limbus, iris.radius + iris.limbus, from_axis);
  trace("sclera", sclera);
  if (any(sclera < 1.0F)) {
    const auto scope = trace.group("iris", sclera < 1.0F);
    const Vec2<T> iris_uv =
        iris_place(eye, point, uniforms.head.of(-towards_camera(fragment, uniforms)),
                   uniforms.head.of(normal), trace);
    trace("iris_uv", iris_uv);
    const Vec3<T> own = iris.texture.read_at(iris_uv, profile, trace).rgb() * as<T>(iris.color);
    color = select(sclera < 1.0F, lerp(own, color, sclera), color);
  }
  trace("base_color", color);

  const T forward = sqrt(saturate(1.0F - 4.0F * from_axis * from_axis));
  const T open = past_eyelids(eye.eyelids, Vec3<T>{point.x * 2.0F, point.y * 2.0F, forward});
  trace("eyelid_visibility", open);
  const T glint = sharp_lobe(half_cosine(normal, fragment, uniforms, trace), eye.shininess) * open;
  trace("glint", glint);
  const Vec3<T> glow = emitted(eye, fragment, uniforms, trace) + as<T>(eye.glint_color) * glint;
  return {normal, with_alpha(color * open, eye.reflectance * open), with_alpha(glow, 1.0F), 1.0F};
}

}  // namespace assay
