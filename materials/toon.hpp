// The model of `cloth` and `body`: a control map that picks one of five parameter groups and steers
// the split of light from shade, a hard highlight, metal, and two ramps.
#pragma once

#include "materials/character.hpp"
#include "materials/normal_map.hpp"

namespace assay {

enum class Channel { r, g, b, a };

constexpr std::array<std::string_view, 4> names_of(Channel /*unused*/) {
  return {"r", "g", "b", "a"};
}

/// Which channel of the control map means what.
struct ControlChannels {
  Channel specular = Channel::r;
  Channel occlusion = Channel::g;
  Channel highlight_size = Channel::b;

  void declare(auto& key) {
    key("specular", specular);
    key("occlusion", occlusion);
    key("highlight_size", highlight_size);
  }
};

struct Group {
  /// The v of its row in the shadow ramp.
  float ramp_row = 0;
  Vec3f shade_color{1, 1, 1};
  Vec3f highlight_color{1, 1, 1};
  float shininess = 20;
  float detail_strength = 1;

  void declare(auto& key) {
    key("ramp_row", ramp_row, unit_range);
    key("shade_color", shade_color, unit_range);
    key("highlight_color", highlight_color, radiance_range);
    key("shininess", shininess, Limits{0, 10000});
    key("detail_strength", detail_strength, Limits{0, 100});
  }
};

/// A map whose alpha sorts texels into five groups.
struct ControlMap {
  TextureSlot texture;
  /// What every texel holds if there is no texture.
  Rgba<float> control{0, 1, 0, 0};
  ControlChannels channels;
  std::array<float, 4> group_thresholds{0.2F, 0.4F, 0.6F, 0.8F};
  std::array<Group, 5> groups{{{0.05F}, {0.15F}, {0.25F}, {0.35F}, {0.45F}}};

  void declare(auto& key) {
    key("control_texture", texture, data_map);
    key("control", control, unit_range);
    key("control_channels", channels);
    key("group_thresholds", group_thresholds, unit_range);
    key("groups", groups);
  }
};

template <class T>
struct Control {
  T specular, occlusion, highlight_size;
  T group;
  // That group's parameters.
  Vec3<T> shade_color, highlight_color;
  T ramp_row, shininess, detail_strength;
};

template <Number T>
Control<T> read_control(const ControlMap& map, const Fragment<T>& fragment,
                        const Uniforms& uniforms, Tracer<T>& trace) {
  const Rgba<T> texel =
      map.texture ? map.texture.read(fragment.uvs, uniforms.profile) : as<T>(map.control);
  const auto channel = [&](Channel which) {
    return std::array{texel.r, texel.g, texel.b, texel.a}[static_cast<std::size_t>(which)];
  };
  const Group& first = map.groups[0];
  Control<T> control{channel(map.channels.specular),
                     channel(map.channels.occlusion),
                     channel(map.channels.highlight_size),
                     0.0F,
                     as<T>(first.shade_color),
                     as<T>(first.highlight_color),
                     first.ramp_row,
                     first.shininess,
                     first.detail_strength};
  trace("control_alpha", texel.a);
  for (int index = 1; index < 5; ++index) {
    const auto reached = trace.branch("group_threshold", texel.a >= map.group_thresholds[index - 1]);
    if (!any(reached)) continue;
    const Group& group = map.groups[index];
    control.group = select(reached, T(to_float(index)), control.group);
    control.shade_color = select(reached, as<T>(group.shade_color), control.shade_color);
    control.highlight_color = select(reached, as<T>(group.highlight_color), control.highlight_color);
    control.ramp_row = select(reached, T(group.ramp_row), control.ramp_row);
    control.shininess = select(reached, T(group.shininess), control.shininess);
    control.detail_strength = select(reached, T(group.detail_strength), control.detail_strength);
  }
  trace("group", control.group);
  return control;
}

/// 1 where the lobe is inside the size that the control map gives, and otherwise 0.
template <Number T>
T hard_highlight(const T& lobe, const Control<T>& control, Tracer<T>& trace) {
  return select(trace.branch("highlight", lobe > 1.03F - control.highlight_size), T(1.0F), T(0.0F));
}

/// Where light turns to shade, and the colours along the way.
struct Terminator {
  float threshold = 0.5F;
  float softness = 0.02F;
  TextureSlot ramp;
  /// Added to the ramp's row. 0.5 turns five day rows into five night rows.
  float ramp_offset = 0;

  void declare(auto& key) {
    key("shade_threshold", threshold, Limits{-1, 2});
    key("shade_softness", softness, unit_range);
    key("shadow_ramp", ramp, color_table);
    key("ramp_offset", ramp_offset, signed_unit_range);
  }
};

template <Number T>
Tones<T> split_tones(const Terminator& terminator, const T& light, const Vec3<T>& base,
                     const Vec3<T>& shade, const T& ramp_row, const Uniforms& uniforms,
                     Tracer<T>& trace) {
  const T lit = linear_step(terminator.threshold - terminator.softness,
                            terminator.threshold + terminator.softness, light);
  trace("lit", lit);
  const Vec3<T> color = lerp(shade, base, lit);
  if (!terminator.ramp) return {color, shade, lit};
  const auto ramp = [&](const T& u) {
    return terminator.ramp.look_up(Vec2<T>{u, ramp_row + terminator.ramp_offset}, uniforms.profile)
        .rgb();
  };
  return {color * ramp(lit), shade * ramp(0.0F), lit};
}

struct Toon : Character {
  NormalMap normal_map;
  ControlMap control_map;
  Terminator terminator;
  /// A matcap that multiplies the base colour of metal. Without one, nothing is metal.
  TextureSlot metal_texture;
  float metal_threshold = 0.9F;
  /// Colours the highlight of metal, by the lobe's value.
  TextureSlot specular_ramp;
  /// A matcap that is added everywhere.
  TextureSlot matcap_texture;
  Vec3f matcap_color{1, 1, 1};

  void declare(auto& key) {
    Character::declare(key);
    normal_map.declare(key);
    control_map.declare(key);
    terminator.declare(key);
    key("metal_texture", metal_texture, color_table);
    key("metal_threshold", metal_threshold, unit_range);
    key("specular_ramp", specular_ramp, color_table);
    key("matcap_texture", matcap_texture, color_table);
    key("matcap_color", matcap_color, radiance_range);
  }
};

template <Number T>
Surface<T> shade_toon(const Toon& material, const Control<T>& control, const Vec3<T>& normal,
                      const Fragment<T>& fragment, const Uniforms& uniforms, Tracer<T>& trace) {
  const Profile& profile = uniforms.profile;
  Vec3<T> base = base_color(material, fragment, uniforms).rgb();
  const float metal_above = material.metal_texture ? material.metal_threshold : infinity;
  const auto metal = trace.branch("metal", control.specular > metal_above);
  if (any(metal)) {
    const Vec3<T> response = material.metal_texture.look_up(matcap_uv(normal, uniforms), profile).rgb();
    base = select(metal, base * response, base);
  }
  trace("base_color", base);

  const T vertex_value = material.vertex_color == VertexColor::control ? fragment.color.r : T(1.0F);
  const T light = half_lambert(normal, uniforms, trace) * control.occlusion * vertex_value;
  const Vec3<T> shade = shade_side(material, base, fragment, uniforms) * control.shade_color;
  Tones<T> tones =
      split_tones(material.terminator, light, base, shade, control.ramp_row, uniforms, trace);

  if (any(control.specular > 0.0F)) {
    const T lobe = specular_lobe(normal, control.shininess, fragment, uniforms, trace);
    Vec3<T> highlight = grey(hard_highlight(lobe, control, trace) * control.specular);
    if (material.specular_ramp && any(metal)) {
      const Vec3<T> ramp = material.specular_ramp.look_up(Vec2<T>{lobe, 0.5F}, profile).rgb();
      highlight = select(metal, ramp, highlight);
    }
    tones.color = tones.color + highlight * control.highlight_color * tones.lit;
  }
  if (material.matcap_texture) {
    const Vec3<T> matcap =
        material.matcap_texture.look_up(matcap_uv(normal, uniforms), profile).rgb() *
        as<T>(material.matcap_color);
    tones = {tones.color + matcap, tones.shade + matcap, tones.lit};
  }
  return finish(material, tones, normal, fragment, uniforms, trace);
}

}  // namespace assay
