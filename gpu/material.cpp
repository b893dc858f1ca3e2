#include "gpu/material.hpp"

#include <algorithm>
#include <limits>

namespace assay::gpu {
namespace {

constexpr std::uint32_t placement_second_set = 1;
constexpr std::uint32_t placement_transformed = 2;
constexpr int largest_int = std::numeric_limits<int>::max();

VkFilter read_filter(const Value& name) {
  return name.choice({"nearest", "linear"}) == 0 ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
}

VkSamplerAddressMode read_wrap(const Value& name) {
  constexpr std::array modes{VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                             VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
  return modes.at(name.choice({"repeat", "clamp", "mirror"}));
}

/// Each function writes one block or struct of the shaders, and fills the slots that go with it.
class MaterialReader {
 public:
  MaterialReader(const Bundle& bundle, const Value& keys, Material& material)
      : bundle_(bundle), keys_(keys), material_(material), own_(material.own) {}

  void scenery() {
    own_.scalars(keys_, {"normal_strength", "reflectance"});
    texture(5, keys_["light_map"]);
    texture(6, keys_["normal_texture"]);
  }

  void body() {
    control_map();
    split();
    own_.vectors(keys_, 3, {"matcap_color"});
    own_.scalars(keys_, {"normal_strength", "metal_threshold"});
    texture(6, keys_["normal_texture"]);
    table(7, keys_["metal_texture"]);
    table(8, keys_["specular_ramp"]);
    table(9, keys_["matcap_texture"]);
  }

  void cloth() {
    body();
    texture(10, keys_["detail_texture"]);
  }

  void hair() {
    control_map();
    split();
    own_.vectors(keys_["band"], 3, {"color"});
    own_.scalars(keys_["band"], {"height", "width", "softness", "in_shade"});
  }

  void socks() {
    split();
    own_.vectors(keys_, 3, {"skin_color"});
    own_.scalars(keys_, {"sheerness"});
    own_.vectors(keys_, 3, {"sheen_color"});
    own_.scalars(keys_, {"shininess", "ramp_row"});
  }

  void face() {
    control_map();
    own_.word(keys_["mirror"].integer(-1, 1));
    own_.scalars(keys_, {"threshold_offset", "threshold_min", "threshold_max", "steepness",
                         "dark_end", "bright_end"});
    texture(5, keys_["sdf"]);

    const Value secondary = keys_["secondary"];
    set_feature(material_.features, Feature::has_secondary, secondary["enabled"].boolean());
    own_.align();
    own_.vectors(secondary, 2, {"scale", "offset"});
    own_.scalars(secondary, {"boundary", "softness", "level"});
    own_.align();

    const Value expression = keys_["expression"];
    for (const char* side : {"left", "right"}) {
      own_.vectors(expression[side], 2, {"offset", "scale"});
      own_.boolean(expression[side]["mirror"].boolean());
      own_.align();
    }
    own_.word(expression["columns"].integer(1, largest_int));
    own_.word(expression["rows"].integer(1, largest_int));
    own_.word(expression["index"].integer(0, largest_int));
    own_.word(expression["second_index"].integer(-1, largest_int));
    own_.scalars(expression, {"angle", "speed", "opacity", "shadow_behind", "shadow_in_front"});
    table(6, expression["atlas"]);
  }

  void eye() {
    own_.vectors(keys_, 3, {"reference_axis"});
    own_.align();
    own_.vectors(keys_["parallax"], 2, {"centre"});
    own_.scalars(keys_["parallax"], {"radius", "amplitude", "exponent"});
    own_.vectors(keys_["matcap"], 3, {"color"});
    own_.scalars(keys_["matcap"], {"strength", "scale", "normal_blend", "threshold"});
    own_.align();
    table(5, keys_["ramp"]);
    table(6, keys_["matcap"]["texture"]);

    std::size_t slot = 7;
    for (const Value& layer : keys_["layers"].items(3, 3)) {
      own_.vectors(layer, 3, {"color"});
      own_.scalars(layer, {"opacity"});
      own_.vectors(layer, 2, {"scroll", "oscillation"});
      own_.scalars(layer, {"depth", "angle", "speed", "frequency"});
      own_.word(layer["blend"].choice({"add", "multiply", "overlay"}));
      own_.boolean(layer["convert"].boolean());
      own_.align();
      texture(slot++, layer["texture"]);
    }
  }

  /// After the type's own function, as it needs the transforms of all slots.
  void shared() {
    const bool character = material_.type != "scenery";
    texture(color_slot, keys_["color_texture"]);
    texture(emission_slot, keys_["emission_texture"]);
    if (character) {
      texture(shade_slot, keys_["shade_texture"]);
      table(width_slot, keys_["outline"]["width_texture"]);
    }

    Block& block = material_.shared;
    for (const TextureSlot& slot : material_.textures) {
      for (const auto& row : slot.transform) block.vector(row);
    }
    block.vectors(keys_, 3, {"color"});
    block.scalars(keys_, {"alpha"});
    block.vectors(keys_, 3, {"emission"});
    block.scalars(keys_, {"alpha_cutoff", "fade"});
    if (character) shared_by_characters(block);

    Features& features = material_.features;
    const int vertex_color = keys_["vertex_color"].choice({"tint", "control", "unused"});
    const int alpha_mode = keys_["alpha_mode"].choice({"opaque", "mask", "blend", "add"});
    features[Feature::derivatives] = bundle_.derivatives;
    set_feature(features, Feature::vertex_tint, vertex_color == 0);
    set_feature(features, Feature::vertex_control, vertex_color == 1);
    set_feature(features, Feature::alpha_tested, alpha_mode == 1);
    set_feature(features, Feature::dithered, alpha_mode <= 1 && keys_["fade"].number() < 0.95F);
  }

 private:
  void shared_by_characters(Block& block) {
    block.vectors(keys_, 3, {"shade_color"});
    block.scalars(keys_, {"receive_shadow"});

    const std::vector<float> rim_color = keys_["rim"]["color"].numbers(3);
    set_feature(material_.features, Feature::has_rim, rim_color != std::vector<float>(3));
    block.vector(rim_color);
    block.scalars(keys_["rim"], {"power", "lift"});

    const Value outline = keys_["outline"];
    block.vectors(outline, 3, {"color"});
    block.scalars(outline, {"surface_mix", "max_distance", "depth_offset"});
    block.word(outline["unit"].choice({"world", "screen"}));
    block.align();
    if (material_.type != "socks") block.scalars(keys_["sensor"], {"tint", "shade"});
  }

  void control_map() {
    own_.vectors(keys_, 4, {"control", "group_thresholds"});
    for (const char* channel : {"specular", "occlusion", "highlight_size"}) {
      own_.word(keys_["control_channels"][channel].choice({"r", "g", "b", "a"}));
    }
    for (const Value& group : keys_["groups"].items(5, 5)) {
      own_.vectors(group, 3, {"shade_color"});
      own_.scalars(group, {"shininess"});
      own_.vectors(group, 3, {"highlight_color"});
      own_.scalars(group, {"ramp_row"});
      own_.scalar(group["detail"].boolean() ? group["detail_strength"].number() : 0);
    }
    own_.align();
    texture(control_slot, keys_["control_texture"]);
  }

  void split() {
    own_.scalars(keys_, {"shade_threshold", "shade_softness", "ramp_offset"});
    own_.align();
    table(5, keys_["shadow_ramp"]);
  }

  void texture(std::size_t index, const Value& keys) {
    if (keys.is_null()) return;
    TextureSlot& slot = material_.textures.at(index);
    slot.file = bundle_.file(keys["file"]);
    const int mip_filter = keys["mip_filter"].choice({"none", "nearest", "linear"});
    slot.sampling = {.filter = read_filter(keys["filter"]),
                     .min_filter = read_filter(keys["min_filter"]),
                     .mip_filter = mip_filter == 2 ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                   : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                     .mips = mip_filter != 0,
                     .mip_bias = keys["mip_bias"].number(),
                     .wrap_u = read_wrap(keys["wrap"]),
                     .wrap_v = read_wrap(keys["wrap_v"])};

    std::uint32_t placement = keys["uv_set"].integer(0, 1) == 1 ? placement_second_set : 0;
    if (!keys["transform"].is_null()) {
      placement |= placement_transformed;
      const std::vector<Value> rows = keys["transform"].items(2, 2);
      std::ranges::copy(rows[0].numbers(3), slot.transform[0].begin());
      std::ranges::copy(rows[1].numbers(3), slot.transform[1].begin());
    }
    set_feature(material_.features, Feature::has_texture + index, true);
    material_.features.at(Feature::placement + index) = placement;
  }

  /// A slot that is read at level 0. Vulkan would add a sampler's bias even to an explicit level.
  void table(std::size_t index, const Value& keys) {
    texture(index, keys);
    material_.textures.at(index).sampling.mip_bias = 0;
  }

  const Bundle& bundle_;
  const Value& keys_;
  Material& material_;
  Block& own_;
};

}  // namespace

Material read_material(const Bundle& bundle, const Value& keys) {
  constexpr std::array readers{&MaterialReader::scenery, &MaterialReader::body,
                               &MaterialReader::cloth,   &MaterialReader::hair,
                               &MaterialReader::socks,   &MaterialReader::face,
                               &MaterialReader::eye};
  const int type =
      keys["type"].choice({"scenery", "body", "cloth", "hair", "socks", "face", "eye"});

  Material material{.type = keys["type"].text()};
  MaterialReader reader(bundle, keys, material);
  (reader.*readers.at(type))();
  reader.shared();
  return material;
}

}  // namespace assay::gpu
