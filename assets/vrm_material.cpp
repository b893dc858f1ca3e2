// MToon, of VRM 0.x and 1.0, as `body`.

#include "assets/gltf_file.hpp"
#include "core/names.hpp"
#include "core/srgb.hpp"

namespace assay {
namespace {

/// MToon goes from shade to light between two values of `n_dot_l`.
void set_terminator(Body& body, float low, float high) {
  body.terminator.threshold = 0.4975F * 0.5F * (low + high) + 0.5F;
  body.terminator.softness = 0.4975F * 0.5F * max(high - low, 0.0F);
}

/// In MToon the shade colour does not depend on the lit one, so no texture means white.
TextureSlot or_white(const TextureSlot& slot) {
  if (slot) return slot;
  Image white(Format::rgba8, {1, 1});
  white.store(0, 0, {1, 1, 1, 1});
  return {std::make_shared<const Texture>(std::move(white), Sampler{})};
}

void warn_of_textures(const GltfFile& file, const Json& json,
                      std::initializer_list<const char*> keys) {
  for (const char* const key : keys) {
    if (json.contains(key)) {
      file.warn(fmt::format("MToon's {} is not supported, and is left out", key));
    }
  }
}

void read_mtoon1(const GltfFile& file, const Json& json, Body& body) {
  const auto texture = [&](const std::string& key, const TextureUse& use) {
    return file.texture(find(json, "/" + key), use);
  };
  body.shade_color = triple(json, "shadeColorFactor", {0, 0, 0});
  body.shade_texture = or_white(texture("shadeMultiplyTexture", color_map));
  const float toony = json.value("shadingToonyFactor", 0.9F);
  const float shift = json.value("shadingShiftFactor", 0.0F);
  set_terminator(body, toony - 1 - shift, 1 - toony - shift);
  body.rim = {triple(json, "parametricRimColorFactor", {0, 0, 0}),
              json.value("parametricRimFresnelPowerFactor", 5.0F),
              json.value("parametricRimLiftFactor", 0.0F)};
  body.matcap_texture = texture("matcapTexture", color_table);
  body.matcap_color = triple(json, "matcapFactor", {1, 1, 1});

  constexpr std::array<std::string_view, 3> modes{"none", "worldCoordinates", "screenCoordinates"};
  const std::size_t mode = within("outlineWidthMode", [&] {
    return index_of_name(json.value("outlineWidthMode", "none"), modes);
  });
  Outline& outline = body.outline;
  outline.width = mode == 0 ? 0 : json.value("outlineWidthFactor", 0.0F);
  outline.unit = mode == 2 ? WidthUnit::screen : WidthUnit::world;
  outline.width_texture = texture("outlineWidthMultiplyTexture", data_map);
  outline.color = triple(json, "outlineColorFactor", {0, 0, 0});
  outline.surface_mix = json.value("outlineLightingMixFactor", 1.0F);

  body.order = json.value("renderQueueOffsetNumber", 0) -
               (json.value("transparentWithZWrite", false) ? 100 : 0);
  body.uv_scroll = {json.value("uvAnimationScrollXSpeedFactor", 0.0F),
                    json.value("uvAnimationScrollYSpeedFactor", 0.0F)};
  body.uv_spin = json.value("uvAnimationRotationSpeedFactor", 0.0F) * (180 / pi);
  warn_of_textures(file, json,
                   {"shadingShiftTexture", "rimMultiplyTexture", "uvAnimationMaskTexture"});
}

void read_mtoon0(const GltfFile& file, const Json& json, Body& body) {
  const Json& floats = find(json, "/floatProperties");
  const Json& vectors = find(json, "/vectorProperties");
  const Json& textures = find(json, "/textureProperties");
  const auto number = [&](const char* key, float fallback) { return floats.value(key, fallback); };
  const auto color = [&](const char* key, float fallback) {
    return vrm0_color(triple(vectors, key, grey(fallback)));
  };
  // The main texture's offset and scale serve them all. Unity's v runs upwards.
  const std::array<float, 4> tiling = vectors.value("_MainTex", std::array<float, 4>{0, 0, 1, 1});
  const auto texture = [&](const char* key, const TextureUse& use) {
    TextureSlot slot =
        textures.contains(key) ? file.texture({{"index", textures[key]}}, use) : TextureSlot{};
    if (!use.table && tiling != std::array<float, 4>{0, 0, 1, 1}) {
      slot.transform =
          uv_transform({tiling[0], 1 - tiling[1] - tiling[3]}, 0, {tiling[2], tiling[3]});
    }
    return slot;
  };

  body.color = color("_Color", 1);
  body.alpha = vectors.value("_Color", std::array<float, 4>{1, 1, 1, 1})[3];
  body.color_texture = texture("_MainTex", color_map);
  body.shade_color = color("_ShadeColor", 1);
  // Old exporters often drop the shade texture where it is the main one.
  body.shade_texture = or_white(
      texture(textures.contains("_ShadeTexture") ? "_ShadeTexture" : "_MainTex", color_map));
  body.emission = triple(vectors, "_EmissionColor", {0, 0, 0});
  body.emission_texture = texture("_EmissionMap", color_map);
  body.normal_map = {texture("_BumpMap", data_map), number("_BumpScale", 1)};
  body.matcap_texture = texture("_SphereAdd", color_table);
  body.rim = {color("_RimColor", 0), number("_RimFresnelPower", 1), number("_RimLift", 0)};
  const float shift = number("_ShadeShift", 0);
  set_terminator(body, shift, lerp(1.0F, shift, number("_ShadeToony", 0.9F)));
  body.receive_shadow = saturate(number("_ReceiveShadowRate", 1));

  // 0 is opaque, 1 cut out, 2 blended, and 3 blended with depth, which goes first.
  const float blend = number("_BlendMode", 0);
  body.alpha_mode = static_cast<AlphaMode>(to_int(clamp(blend, 0, 2)));
  body.alpha_cutoff = number("_Cutoff", 0.5F);
  const int queue = json.value("renderQueue", -1);
  body.order = queue < 0 ? (blend == 3 ? -499 : 0) : queue - 3000;
  body.cull =
      std::array{Cull::none, Cull::front, Cull::back}[to_int(clamp(number("_CullMode", 2), 0, 2))];

  // World widths are centimetres. Screen widths are hundredths of half the picture's height.
  Outline& outline = body.outline;
  const float mode = number("_OutlineWidthMode", 0);
  outline.unit = mode == 2 ? WidthUnit::screen : WidthUnit::world;
  outline.width = mode == 0 ? 0 : number("_OutlineWidth", 0.5F) * (mode == 2 ? 0.005F : 0.01F);
  outline.max_distance = number("_OutlineScaledMaxDistance", 1);
  outline.width_texture = texture("_OutlineWidthTexture", data_map);
  outline.color = color("_OutlineColor", 0);
  outline.surface_mix = number("_OutlineColorMode", 0) == 1 ? number("_OutlineLightingMix", 1) : 0;

  body.uv_scroll = {number("_UvAnimScrollX", 0), -number("_UvAnimScrollY", 0)};
  body.uv_spin = number("_UvAnimRotation", 0) * 360;
  warn_of_textures(
      file, textures,
      {"_ReceiveShadowTexture", "_ShadingGradeTexture", "_RimTexture", "_UvAnimMaskTexture"});
}

}  // namespace

Vec3f vrm0_color(const Vec3f& color) {
  return each(color, [](float c) {
    return static_cast<float>(srgb_to_linear(static_cast<double>(clamp(c, 0, 1000))));
  });
}

bool read_mtoon(const GltfFile& file, std::size_t index, Body& body) {
  const Json& old = find(file.json(), fmt::format("/extensions/VRM/materialProperties/{}", index));
  const Json& extensions = find(file.json(), fmt::format("/materials/{}/extensions", index));
  if (old.value("shader", "") == "VRM/MToon") {
    read_mtoon0(file, old, body);
  } else if (extensions.contains("VRMC_materials_mtoon")) {
    read_mtoon1(file, extensions["VRMC_materials_mtoon"], body);
  } else {
    return false;
  }
  body.vertex_color = VertexColor::unused;
  return true;
}

}  // namespace assay
