#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/bake.hpp"
#include "assets/glb_writer.hpp"
#include "bake/sequence.hpp"
#include "bake/vat.hpp"
#include "core/dds_file.hpp"
#include "core/files.hpp"
#include "core/float_mode.hpp"
#include "core/image_file.hpp"
#include "core/json.hpp"
#include "core/names.hpp"
#include "core/staged_folder.hpp"

namespace assay {
namespace {

constexpr std::array<const char*, 3> vat_texture_keys{"positions", "rotations", "scales"};

/// Only a bake records its loss, so nothing that was written by hand is replaced.
std::vector<std::filesystem::path> files_of_vat(const std::filesystem::path& folder) {
  const std::filesystem::path index = folder / "vat.json";
  if (!exists(index)) return {};
  const std::string text = read_file(index);
  if (!within(index, [&] { return parse_json(text); }).contains("loss")) return {};
  std::vector<std::filesystem::path> files{"vat.json", "mesh.glb"};
  for (const std::string name : vat_texture_keys) {
    files.insert(files.end(), {name + ".png", name + ".dds"});
  }
  return files;
}

VatSource open_vat_source(const VatBake& bake, VatKind kind, const Options& options,
                          const Warn& warn) {
  if (bake.inputs.size() > 1) {
    if (!bake.object.empty() || options.frames || !options.overrides.empty()) {
      fail("--object, --frame and --set do not apply to a sequence");
    }
    const auto axes = within("--axes", [&] { return from_name<AxisSystem>(bake.axes); });
    return sequence_source(
        {bake.inputs, bake.frame_rate.value_or(30), axes, kind != VatKind::topology}, options.warn);
  }
  if (bake.axes != "gltf") {
    fail("--axes is for a sequence. Use --set /objects/0/axes={}", bake.axes);
  }
  if (bake.frame_rate && !is_model_file(bake.inputs.front())) {
    fail("--fps does not apply to a scene, which has its own frame_rate");
  }
  std::vector<std::string> overrides = options.overrides;
  if (bake.frame_rate) overrides.push_back(fmt::format("/frame_rate={}", *bake.frame_rate));
  Scene scene = read_scene(bake.inputs.front(), overrides, options.warn);
  return within(bake.inputs.front(),
                [&] { return object_source(std::move(scene), bake.object, options.frames, warn); });
}

void warn_of_lost_channels(const VatSource& source, const VatEncoding& encoding, const Warn& warn) {
  const std::vector<Mesh> parts = source.parts(0);
  const bool soup = encoding.kind == VatKind::topology;
  const auto lost = [&](std::string_view what, const auto& has) {
    if (std::ranges::any_of(parts, has)) {
      warn(fmt::format("the baked mesh has no room for {}", what));
    }
  };
  lost("its vertex colours",
       [&](const Mesh& mesh) { return !mesh.colors.empty() && (soup || encoding.takes_colors()); });
  lost("its UVs", [&](const Mesh& mesh) { return soup && !mesh.uvs.empty(); });
  lost("its second UV set", [&](const Mesh& mesh) {
    return std::ranges::any_of(mesh.uvs,
                               [](const Vec4f& uv) { return uv.x != uv.z || uv.y != uv.w; });
  });
  lost("more than one material", [&](const Mesh& /*mesh*/) { return soup && parts.size() > 1; });
}

nlohmann::ordered_json describe_vat(const VatFile& file) {
  const VatEncoding& encoding = file.encoding;
  nlohmann::ordered_json json{{"version", 1},
                              {"kind", name_of(encoding.kind)},
                              {"mesh", "mesh.glb"},
                              {"vertices", file.vertices},
                              {"elements", file.clip.elements},
                              {"frames", file.frames},
                              {"frame_rate", file.frame_rate},
                              {"every", file.every}};
  if (!holds_vertices(encoding.kind)) json["channel"] = name_of(encoding.channel);
  if (encoding.has_pivots() && encoding.takes_colors()) {
    json["pivot_low"] = std::bit_cast<std::array<float, 3>>(encoding.pivot_low);
    json["pivot_high"] = std::bit_cast<std::array<float, 3>>(encoding.pivot_high);
  }
  return json;
}

}  // namespace

VatBakeResult bake_vat(const VatBake& bake, const std::filesystem::path& folder,
                       const Options& options) {
  const DefaultFloatMode float_mode;
  const auto kind = within("--kind", [&] { return from_name<VatKind>(bake.kind); });
  std::optional<VatChannel> channel;
  if (!bake.channel.empty()) {
    channel = within("--channel", [&] { return from_name<VatChannel>(bake.channel); });
  }
  constexpr std::array formats{Format::rgba8, Format::rgba16, Format::rgba32f};
  constexpr std::array<std::string_view, 3> bits{"8", "16", "float"};
  const Format format = formats[within("--bits", [&] { return index_of_name(bake.bits, bits); })];
  if (kind == VatKind::topology && bake.every > 1) {
    fail("--every: changing topology cannot be interpolated, so it needs each row");
  }
  const StagedFolder staged(folder, "baked clip", files_of_vat);

  const Warn warn = [&](const std::string& problem) {
    options.warn(bake.inputs.front().string() + ": " + problem);
  };
  const VatSource source = open_vat_source(bake, kind, options, warn);
  const VatElements elements = find_elements(source, kind, channel);
  const VatFile file = pack_vat(source, elements, {format, bake.every, bake.side});
  const VatLoss loss = measure_loss(source, elements, file);
  warn_of_lost_channels(source, file.encoding, warn);

  const Size size = size_of(file.clip.positions.texture);
  VatBakeResult result{file.frames, file.rows(),   file.clip.elements, {size.width, size.height},
                       {},          loss.greatest, loss.rms,           loss.normal_degrees};
  nlohmann::ordered_json json = describe_vat(file);
  const std::array textures{std::optional(file.clip.positions), file.clip.rotations,
                            file.clip.scales};
  for (std::size_t i = 0; i < textures.size(); ++i) {
    const std::optional<VatTexture>& texture = textures[i];
    if (!texture) continue;
    const std::vector<Image> levels = texture->texture.texture->images();
    const bool png = format == Format::rgba8;
    const std::string& name = result.textures.emplace_back(
        fmt::format("{}.{}", vat_texture_keys[i], png ? "png" : "dds"));
    staged.write(name, png ? encode_image(levels.front()) : encode_dds(levels));
    json[vat_texture_keys[i]] = {{"texture", name},
                                 {"low", std::bit_cast<std::array<float, 4>>(texture->low)},
                                 {"high", std::bit_cast<std::array<float, 4>>(texture->high)}};
  }
  json["loss"] = {
      {"greatest", loss.greatest}, {"rms", loss.rms}, {"normal_degrees", loss.normal_degrees}};
  staged.write("mesh.glb", encode_glb(elements.parts, source.materials));
  staged.write("vat.json", json.dump(1) + "\n");
  staged.commit();
  return result;
}

}  // namespace assay
