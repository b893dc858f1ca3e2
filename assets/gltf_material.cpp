// glTF's materials as ours. Metalness, roughness and occlusion have no counterpart.

#include <charconv>
#include <climits>

#include "assets/gltf_file.hpp"
#include "core/names.hpp"

namespace assay {
namespace {

void read_common(const GltfFile& file, const Json& json, Common& material, NormalMap& normal_map) {
  const Json& pbr = find(json, "/pbrMetallicRoughness");
  const auto [red, green, blue, alpha] =
      pbr.value("baseColorFactor", std::array<float, 4>{1, 1, 1, 1});
  material.color = {red, green, blue};
  material.alpha = alpha;
  material.color_texture = file.texture(find(pbr, "/baseColorTexture"), color_map);
  const std::string mode = json.value("alphaMode", "OPAQUE");
  constexpr std::array<std::string_view, 3> modes{"OPAQUE", "MASK", "BLEND"};
  material.alpha_mode =
      static_cast<AlphaMode>(within("alphaMode", [&] { return index_of_name(mode, modes); }));
  material.alpha_cutoff = json.value("alphaCutoff", 0.5F);
  material.cull = json.value("doubleSided", false) ? Cull::none : Cull::back;
  material.emission =
      triple(json, "emissiveFactor", {0, 0, 0}) *
      find(json, "/extensions/KHR_materials_emissive_strength").value("emissiveStrength", 1.0F);
  material.emission_texture = file.texture(find(json, "/emissiveTexture"), color_map);
  normal_map = {file.texture(find(json, "/normalTexture"), data_map),
                find(json, "/normalTexture").value("scale", 1.0F)};
}

/// Old releases of UniVRM wrote these factors in sRGB, though glTF has them linear.
void decode_univrm_colors(const GltfFile& file, Common& material) {
  constexpr std::string_view prefix = "UniVRM-0.";
  const std::string exporter = find(file.json(), "/extensions/VRM").value("exporterVersion", "");
  if (!exporter.starts_with(prefix)) return;
  int release = INT_MAX;
  std::from_chars(exporter.data() + prefix.size(), exporter.data() + exporter.size(), release);
  if (release < 54) material.color = vrm0_color(material.color);
  if (release < 107) material.emission = vrm0_color(material.emission);
}

}  // namespace

Material read_gltf_material(const GltfFile& file, std::size_t index, bool character) {
  const Json& json = find(file.json(), fmt::format("/materials/{}", index));
  const bool unlit = find(json, "/extensions").contains("KHR_materials_unlit");
  Body body;
  read_common(file, json, body, body.normal_map);
  decode_univrm_colors(file, body);
  // MToon materials claim to be unlit too, for viewers that do not know them.
  if (read_mtoon(file, index, body) || (character && !unlit)) return body;

  Scenery scenery;
  static_cast<Common&>(scenery) = body;
  scenery.normal_map = body.normal_map;
  scenery.unlit = unlit;
  if (unlit) scenery.emission = {0, 0, 0};
  return scenery;
}

}  // namespace assay
