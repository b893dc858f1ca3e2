#include "gpu/material.hpp"

#include <algorithm>
#include <limits>

#include "gpu/assets.hpp"

namespace assay::gpu {
namespace {

constexpr int largest_int = std::numeric_limits<int>::max();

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

  void two_map() {
    own_.scalars(keys_, {"threshold", "glow"});
    texture(5, keys_["glow_texture"]);
  }

  void human_eye() {
    own_.vectors(keys_["iris"], 3, {"color"});
    own_.scalars(keys_["iris"], {"radius", "limbus"});
    own_.scalars(keys_["pupil"], {"size", "painted_size"});
    own_.vectors(keys_["pupil"], 2, {"offset"});
    own_.scalars(keys_["cornea"], {"height", "thickness", "index", "humour_index"});
    own_.vectors(keys_["eyelids"], 3, {"mean", "tangent", "bitangent"});
    own_.vectors(keys_["eyelids"], 2, {"sharpness"});
    own_.scalars(keys_["eyelids"], {"amplitude", "power"});
    own_.vectors(keys_, 3, {"vein_color", "glint_color"});
    own_.scalars(keys_, {"vein_strength", "reflectance", "shininess"});
    texture(5, keys_["iris"]["texture"]);
    texture(6, keys_["vein_texture"]);
  }

  void mouth() {
    scenery();
    own_.scalars(keys_, {"full_angle", "least_light"});
    set_feature(material_.features, Feature::variant, keys_.gives("lips"));
    for (std::size_t i = 0; i < 6; ++i) {
      own_.vector(keys_.gives("lips") ? keys_["lips"].items(6, 6)[i].numbers(3)
                                      : std::vector<float>(3));
    }
  }

  void glass() {
    own_.vectors(keys_["axes"], 3, {"right", "up", "forward"});
    own_.vectors(keys_, 3, {"centre"});
    own_.scalars(keys_, {"side"});
    own_.vectors(keys_["sky"], 3, {"zenith", "horizon", "ground"});
    own_.scalars(keys_, {"reflectance"});
    table(5, keys_["refraction"]);
    table(6, keys_["environment"]);
    table(7, keys_["background"]);
    if (!keys_.gives("environment")) return own_.scalar(0);
    const Size size = read_dds(material_.textures[6].file).front().size();
    set_feature(material_.features, Feature::variant, size.width == 6 * size.height);
    own_.scalar(0.5F / static_cast<float>(size.height));
  }

  /// After the type's own function, as it needs the transforms of all slots.
  void shared() {
    const bool character = material_.character;
    texture(color_slot, keys_["color_texture"]);
    texture(emission_slot, keys_["emission_texture"]);
    if (character) {
      texture(shade_slot, keys_["shade_texture"]);
      table(width_slot, keys_["outline"]["width_texture"]);
    }

    mask_layer_slots();

    material_.add_transforms();
    Block& block = material_.shared;
    block.vectors(keys_, 3, {"color"});
    block.scalars(keys_, {"alpha"});
    block.vectors(keys_, 3, {"emission"});
    block.scalars(keys_, {"alpha_cutoff", "fade"});
    mask_layer_keys(block);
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

  void mask_layer_slots() {
    for (std::size_t i = 0; const Value& layer : mask_layers()) {
      texture(first_layer_slot + i++, layer["mask"]);
      texture(first_layer_slot + i++, layer["color_texture"]);
    }
  }

  void mask_layer_keys(Block& block) {
    const std::vector<Value> layers = mask_layers();
    for (std::size_t i = 0; i < 3; ++i) {
      if (i >= layers.size()) {
        for (int half = 0; half < 2; ++half) block.vector(std::array<float, 4>{});
        continue;
      }
      const Value& layer = layers[i];
      const bool absent = layer["mask"].is_null() && layer["color_texture"].is_null() &&
                          layer["color"].numbers(3) == std::vector<float>(3, 1);
      const float by_default = absent ? 0 : 1;
      const float opacity = layer["opacity"].is_null() ? by_default : layer["opacity"].number();
      if (opacity > 0) material_.features[Feature::mask_layers] |= 1U << i;
      block.vectors(layer, 3, {"color"});
      block.scalar(opacity);
      block.word(layer["channel"].choice({"r", "g", "b", "a"}));
      block.boolean(layer["multiply"].boolean());
      block.align();
    }
  }

  [[nodiscard]] std::vector<Value> mask_layers() const {
    return keys_.gives("mask_layers") ? keys_["mask_layers"].items(0, 3) : std::vector<Value>();
  }

  void texture(std::size_t index, const Value& keys) { material_.texture(bundle_, index, keys); }
  void table(std::size_t index, const Value& keys) { material_.table(bundle_, index, keys); }

  const Bundle& bundle_;
  const Value& keys_;
  Material& material_;
  Block& own_;
};

struct MaterialKind {
  std::string_view type;
  void (MaterialReader::*read)();
  bool character;
  bool senses;
};

constexpr auto material_kinds = std::to_array<MaterialKind>({
    {"scenery", &MaterialReader::scenery, false, false},
    {"body", &MaterialReader::body, true, true},
    {"cloth", &MaterialReader::cloth, true, true},
    {"hair", &MaterialReader::hair, true, true},
    {"socks", &MaterialReader::socks, true, false},
    {"face", &MaterialReader::face, true, true},
    {"eye", &MaterialReader::eye, true, true},
    {"two_map", &MaterialReader::two_map, true, false},
    {"human_eye", &MaterialReader::human_eye, false, false},
    {"mouth", &MaterialReader::mouth, false, false},
    {"glass", &MaterialReader::glass, false, false},
});

}  // namespace

Material read_material(const Bundle& bundle, const Value& keys) {
  std::array<std::string_view, material_kinds.size()> types;
  std::ranges::transform(material_kinds, types.begin(), &MaterialKind::type);
  const MaterialKind& kind = material_kinds.at(keys["type"].choice(types));

  Material material{{.type = std::string(kind.type)}, kind.character};
  MaterialReader reader(bundle, keys, material);
  (reader.*kind.read)();
  reader.shared();
  if (kind.senses) material.shared.scalars(keys["sensor"], {"tint", "shade"});
  return material;
}

}  // namespace assay::gpu
