#include "assets/obj_materials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace assay {
namespace {

namespace fs = std::filesystem;

std::string with_spaces(std::string name) {
  std::ranges::replace(name, name_space, ' ');
  return name;
}

/// Files from Windows have backslashes between folders.
fs::path beside(const fs::path& file, std::string name) {
  std::ranges::replace(name, '\\', '/');
  return (file.parent_path() / name).lexically_normal();
}

/// A backslash before a gap keeps the gap in the name.
std::vector<std::string> library_names(const std::vector<std::string>& words) {
  std::vector<std::string> names;
  for (const std::string& word : words) {
    if (names.empty() || !names.back().ends_with('\\')) {
      names.push_back(word);
    } else {
      names.back().back() = ' ';
      names.back() += word;
    }
  }
  return names;
}

}  // namespace

ObjMaterials::ObjMaterials(fs::path obj, const WavefrontText& text, Loader& loader)
    : obj_(std::move(obj)), loader_(loader), names_{"default"}, libraries_(text.libraries) {
  for (const std::string& name : text.used_materials) names_.push_back(with_spaces(name));
}

void ObjMaterials::read_libraries() {
  for (const std::vector<std::string>& words : std::exchange(libraries_, {})) {
    // Most exporters write one name with its gaps as they are.
    const std::string whole = fmt::format("{}", fmt::join(words, " "));
    std::error_code ignored;
    for (const std::string& name : fs::is_regular_file(beside(obj_, whole), ignored)
                                       ? std::vector{whole}
                                       : library_names(words)) {
      if (fs::exists(beside(obj_, name), ignored)) {
        read_library(beside(obj_, name));
      } else {
        loader_.warn(obj_, fmt::format("the material library \"{}\" is missing", name));
      }
    }
  }
}

void ObjMaterials::read_library(const fs::path& path) {
  const std::string bytes = loader_.read(path);
  std::istringstream text(
      within(path, [&] { return check_wavefront(bytes, WavefrontKind::mtl).text; }));
  std::map<std::string, int> numbers;
  std::vector<tinyobj::material_t> materials;
  std::string notes;
  tinyobj::LoadMtl(&numbers, &materials, &text, &notes, &notes);
  for (const tinyobj::material_t& material : materials) {
    definitions_.insert({with_spaces(material.name), {material, path}});
  }
}

Material ObjMaterials::read(std::size_t index) {
  Scenery scenery;
  // The format does not say which side is the front.
  scenery.cull = Cull::none;
  scenery.color = grey(0.8F);
  if (index == 0) {
    // A file that knows nothing of materials has none to miss.
    if (!libraries_.empty() || names_.size() > 1) {
      loader_.warn(obj_, "some faces follow no \"usemtl\", so they are light grey");
    }
    return scenery;
  }
  read_libraries();
  const auto found = definitions_.find(names_[index]);
  if (found == definitions_.end()) {
    loader_.warn(obj_, fmt::format("no library defines the material \"{}\", so it is light grey",
                                   names_[index]));
    return scenery;
  }

  const tinyobj::material_t& material = found->second.material;
  const fs::path& library = found->second.library;
  const auto slot = [&](const std::string& name, const tinyobj::texture_option_t& options,
                        bool srgb) {
    if (name.empty()) return TextureSlot{};
    Sampler sampler;
    if (options.clamp) sampler.wrap_u = sampler.wrap_v = Wrap::clamp;
    const Vec2f scale{options.scale[0], options.scale[1]};
    // The file's v runs upwards.
    const Vec2f offset{options.origin_offset[0], 1 - scale.y - options.origin_offset[1]};
    TextureSlot result{
        within(fmt::format("{}: material \"{}\"", library.string(), names_[index]),
               [&] { return loader_.texture(beside(library, name), srgb, sampler); })};
    if (scale.x != 1 || scale.y != 1 || offset.x != 0 || offset.y != 0) {
      result.transform = uv_transform(offset, 0, scale);
    }
    return result;
  };
  scenery.color = {material.diffuse[0], material.diffuse[1], material.diffuse[2]};
  scenery.color_texture = slot(material.diffuse_texname, material.diffuse_texopt, true);
  scenery.emission = {material.emission[0], material.emission[1], material.emission[2]};
  scenery.emission_texture = slot(material.emissive_texname, material.emissive_texopt, true);
  scenery.normal_map.texture = slot(material.normal_texname, material.normal_texopt, false);
  scenery.alpha = saturate(material.dissolve);
  if (!material.alpha_texname.empty()) {
    if (material.alpha_texname == material.diffuse_texname) {
      scenery.alpha_mode = AlphaMode::mask;
    } else {
      loader_.warn(
          library,
          fmt::format("material \"{}\": a map_d other than its map_Kd is left out", names_[index]));
    }
  }
  if (scenery.alpha < 1) scenery.alpha_mode = AlphaMode::blend;
  return scenery;
}

}  // namespace assay
