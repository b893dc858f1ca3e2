#include "assets/loader.hpp"

#include "core/files.hpp"
#include "core/hash.hpp"
#include "core/image_file.hpp"
#include "core/srgb.hpp"

namespace assay {
namespace {

/// No 16-bit format decodes on reading, so the texels are decoded here.
void linearize(Image& image) {
  if (image.format() == Format::rgba8) image.reinterpret(Format::rgba8_srgb);
  if (image.format() != Format::rgba16) return;
  std::vector<float> table(65536);
  for (std::size_t code = 0; code < table.size(); ++code) {
    table[code] = static_cast<float>(srgb_to_linear(static_cast<double>(code) / 65535));
  }
  const auto decode = [&](float x) { return table[to_int(round_even(x * 65535))]; };
  for (int y = 0; y < image.size().height; ++y) {
    for (int x = 0; x < image.size().width; ++x) {
      const Rgba<float> texel = image.load(x, y);
      image.store(x, y, with_alpha(each(texel.rgb(), decode), texel.a));
    }
  }
}

}  // namespace

std::string Loader::read(const std::filesystem::path& path) {
  if (given_.contains(path)) return given_.at(path);
  std::string bytes = read_file(path);
  files_[std::filesystem::weakly_canonical(path)] = hash_bytes(bytes);
  return bytes;
}

void Loader::note(const std::filesystem::path& path) {
  files_[std::filesystem::weakly_canonical(path)] = hash_file(path);
}

void Loader::warn(const std::filesystem::path& file, std::string_view problem) {
  const std::string message = fmt::format("{}: {}", file.string(), problem);
  if (warned_.insert(message).second) warn_(message);
}

std::shared_ptr<const Texture> Loader::texture(const std::filesystem::path& name,
                                               const std::function<std::string()>& bytes, bool srgb,
                                               const Sampler& sampler, std::optional<int> part) {
  const std::filesystem::path key = part ? name / std::to_string(*part) : name;
  for (auto [known, end] = textures_.equal_range(key); known != end; ++known) {
    const Entry& entry = known->second;
    if (entry.srgb == srgb && entry.texture->sampler() == sampler) return entry.texture;
  }
  const std::string file = bytes();
  const auto warn_of = [&](const std::string& problem) { warn(name, problem); };
  std::vector<Image> levels =
      within(name, [&] { return decode_texture_levels(file, warn_of, part); });
  if (sampler.mip_filter == MipFilter::none) levels.resize(1);
  for (Image& level : levels) {
    if (srgb) {
      linearize(level);
    } else if (level.format() == Format::rgba8_srgb) {
      warn(name, "its format is sRGB, but it is used as linear data, so its codes are not decoded");
      level.reinterpret(Format::rgba8);
    }
  }
  auto texture = levels.size() > 1
                     ? std::make_shared<const Texture>(levels, sampler)
                     : std::make_shared<const Texture>(std::move(levels.front()), sampler);
  textures_.insert({key, {srgb, texture}});
  return texture;
}

std::shared_ptr<const Texture> Loader::texture(const std::filesystem::path& path, bool srgb,
                                               const Sampler& sampler, std::optional<int> part) {
  return texture(
      path, [&] { return read(path); }, srgb, sampler, part);
}

}  // namespace assay
