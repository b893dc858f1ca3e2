// The map that gives each texel of a character its region and its controls.
#pragma once

#include "materials/character.hpp"

namespace assay {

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
  /// The region flag that gates the detail normal.
  bool detail = true;
  float detail_strength = 1;

  [[nodiscard]] float detail_response() const { return detail ? detail_strength : 0; }

  void declare(auto& key) {
    key("ramp_row", ramp_row, unit_range);
    key("shade_color", shade_color, unit_range);
    key("highlight_color", highlight_color, radiance_range);
    key("shininess", shininess, Limits{0, 10000});
    key("detail", detail);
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
      map.texture ? map.texture.read(fragment.uvs, uniforms.profile, trace) : as<T>(map.control);
  const Group& first = map.groups[0];
  Control<T> control{channel_of(texel, map.channels.specular),
                     channel_of(texel, map.channels.occlusion),
                     channel_of(texel, map.channels.highlight_size),
                     0.0F,
                     as<T>(first.shade_color),
                     as<T>(first.highlight_color),
                     first.ramp_row,
                     first.shininess,
                     first.detail_response()};
  trace("control_alpha", texel.a);
  for (int index = 1; index < 5; ++index) {
    const auto reached =
        trace.branch("group_threshold", texel.a >= map.group_thresholds[index - 1]);
    if (!any(reached)) continue;
    const Group& group = map.groups[index];
    control.group = select(reached, T(to_float(index)), control.group);
    control.shade_color = select(reached, as<T>(group.shade_color), control.shade_color);
    control.highlight_color =
        select(reached, as<T>(group.highlight_color), control.highlight_color);
    control.ramp_row = select(reached, T(group.ramp_row), control.ramp_row);
    control.shininess = select(reached, T(group.shininess), control.shininess);
    control.detail_strength = select(reached, T(group.detail_response()), control.detail_strength);
  }
  trace("group", control.group);
  return control;
}

/// 1 where the lobe is inside the size that the control map gives, and otherwise 0.
template <Number T>
T hard_highlight(const T& lobe, const Control<T>& control, Tracer<T>& trace) {
  return select(trace.branch("highlight", lobe > 1.03F - control.highlight_size), T(1.0F), T(0.0F));
}

}  // namespace assay
