// A VRM's facing, head bone and expressions. Node constraints stay at rest.

#include <algorithm>

#include "assets/gltf_file.hpp"
#include "core/names.hpp"

namespace assay {
namespace {

struct Rename {
  std::string_view from, to;
};

template <std::size_t Count>
std::optional<std::string> renamed(const std::array<Rename, Count>& table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Rename::from);
  if (found == table.end()) return std::nullopt;
  return std::string(found->to);
}

/// VRM 0.x presets go by their names in 1.0.
constexpr std::array<Rename, 17> presets{{{"a", "aa"},
                                          {"i", "ih"},
                                          {"u", "ou"},
                                          {"e", "ee"},
                                          {"o", "oh"},
                                          {"blink", "blink"},
                                          {"blink_l", "blinkLeft"},
                                          {"blink_r", "blinkRight"},
                                          {"joy", "happy"},
                                          {"angry", "angry"},
                                          {"sorrow", "sad"},
                                          {"fun", "relaxed"},
                                          {"lookup", "lookUp"},
                                          {"lookdown", "lookDown"},
                                          {"lookleft", "lookLeft"},
                                          {"lookright", "lookRight"},
                                          {"neutral", "neutral"}}};

constexpr std::array<Rename, 11> color_keys{{{"color", "/color"},
                                             {"emissionColor", "/emission"},
                                             {"shadeColor", "/shade_color"},
                                             {"matcapColor", "/matcap_color"},
                                             {"rimColor", "/rim/color"},
                                             {"outlineColor", "/outline/color"},
                                             {"_Color", "/color"},
                                             {"_EmissionColor", "/emission"},
                                             {"_ShadeColor", "/shade_color"},
                                             {"_RimColor", "/rim/color"},
                                             {"_OutlineColor", "/outline/color"}}};

void bind_morph(const Model& model, std::size_t node, int target, float weight,
                ModelExpression& expression) {
  expression.morphs.push_back(
      {node, checked_index(model.nodes[node].morph_weights, target, "morph target"), weight});
}

ModelExpression read_expression1(const Model& model, const std::string& name, const Json& json) {
  ModelExpression expression;
  expression.name = name;
  expression.binary = json.value("isBinary", false);
  for (const Json& bind : find(json, "/morphTargetBinds")) {
    bind_morph(model, checked_index(model.nodes, bind.at("node"), "node"), bind.at("index"),
               bind.at("weight"), expression);
  }
  const auto material = [&](const Json& bind) {
    return checked_index(model.material_names, bind.at("material"), "material");
  };
  for (const Json& bind : find(json, "/materialColorBinds")) {
    const std::string type = bind.at("type");
    const std::optional<std::string> key = renamed(color_keys, type);
    if (!key) fail("there is no colour called \"{}\"", type);
    expression.colors.push_back({material(bind), *key, triple(bind, "targetValue", {0, 0, 0})});
  }
  for (const Json& bind : find(json, "/textureTransformBinds")) {
    expression.uvs.push_back(
        {material(bind), pair(bind, "offset", {0, 0}), pair(bind, "scale", {1, 1})});
  }
  constexpr std::array keys{"overrideBlink", "overrideLookAt", "overrideMouth"};
  for (std::size_t family = 0; family < keys.size(); ++family) {
    expression.overrides[family] =
        from_name<ModelExpression::Override>(json.value(keys[family], "none"));
  }
  return expression;
}

std::optional<std::size_t> family_of(std::string_view preset) {
  if (preset.starts_with("blink")) return 0;
  if (preset.starts_with("look")) return 1;
  return preset.size() == 2 ? std::optional<std::size_t>(2) : std::nullopt;
}

ModelExpression read_expression0(const GltfFile& file, const Model& model, const Json& json) {
  ModelExpression expression;
  expression.name = renamed(presets, json.value("presetName", "")).value_or(json.value("name", ""));
  expression.binary = json.value("isBinary", false);
  for (const Json& bind : find(json, "/binds")) {
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
      // Old exporters leave binds to shapes that are gone, as index -1.
      if (file.gltf().nodes[node].mesh != bind.at("mesh").get<int>() || bind.at("index") < 0) {
        continue;
      }
      bind_morph(model, node, bind.at("index"), bind.value("weight", 100.0F) / 100, expression);
    }
  }
  for (const Json& bind : find(json, "/materialValues")) {
    const auto named = std::ranges::find(model.material_names, bind.value("materialName", ""));
    const auto material = static_cast<std::size_t>(named - model.material_names.begin());
    const std::string property = bind.value("propertyName", "");
    const std::optional<std::string> key = renamed(color_keys, property);
    if (named == model.material_names.end() || (!key && property != "_MainTex_ST")) {
      file.warn(fmt::format("the expression \"{}\" cannot change {}", expression.name, property));
    } else if (key) {
      const Vec3f value = triple(bind, "targetValue", {0, 0, 0});
      expression.colors.push_back(
          {material, *key, *key == "/emission" ? value : vrm0_color(value)});
    } else {
      const auto [su, sv, u, v] = bind.at("targetValue").get<std::array<float, 4>>();
      expression.uvs.push_back({material, {u, 1 - v - sv}, {su, sv}});
    }
  }
  return expression;
}

}  // namespace

void read_vrm(const GltfFile& file, Model& model) {
  const Json& current = find(file.json(), "/extensions/VRMC_vrm");
  if (const Json& head = find(current, "/humanoid/humanBones/head"); head.contains("node")) {
    model.head = checked_index(model.nodes, head["node"], "node");
  }
  for (const std::string kind : {"preset", "custom"}) {
    for (const auto& entry : find(current, "/expressions/" + kind).items()) {
      model.expressions.push_back(within(fmt::format("expression \"{}\"", entry.key()), [&] {
        return read_expression1(model, entry.key(), entry.value());
      }));
      if (kind == "preset") model.expressions.back().family = family_of(entry.key());
    }
  }
  if (!current.empty() || !file.is_vrm()) return;

  const Json& old = find(file.json(), "/extensions/VRM");
  model.root = euler_rotation({0, 180, 0});
  for (const Json& bone : find(old, "/humanoid/humanBones")) {
    if (bone.value("bone", "") == "head") {
      model.head = checked_index(model.nodes, bone.at("node"), "node");
    }
  }
  for (const Json& group : find(old, "/blendShapeMaster/blendShapeGroups")) {
    model.expressions.push_back(within(fmt::format("expression \"{}\"", group.value("name", "")),
                                       [&] { return read_expression0(file, model, group); }));
  }
}

}  // namespace assay
